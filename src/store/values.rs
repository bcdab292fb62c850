//! Long-term values, which are rows of the `memory` table.

use super::{Db, db::params};
use crate::{
    Result,
    model::{records::memory::Memory, row::Record, scope::ScopeId},
};

impl Db<'_> {
    /// The value that each of the subjects under `about` has now, by subject.
    pub async fn current_values(self, scope: ScopeId, about: &str, category: Option<&str>) -> Result<Vec<Memory>> {
        let sql = format!(
            "SELECT {} FROM memory m WHERE scope = ? AND about = ? AND value IS NOT NULL AND +status = 'active'
               AND category IS NOT DISTINCT FROM coalesce(?, category) ORDER BY subject",
            Memory::columns("m")
        );
        self.all(&sql, params![scope, about, category]).await
    }
}
