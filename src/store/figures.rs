//! Counts of active memories, for the status screens.

use super::{
    Db,
    db::{IN_LIST, list, params},
};
use crate::{
    Result,
    model::{ports::Millis, scope::ScopeId},
};

impl Db<'_> {
    pub async fn count_memories_since(self, scopes: &[ScopeId], since: Millis) -> Result<i64> {
        let sql =
            format!("SELECT count(*) FROM memory WHERE scope {IN_LIST} AND status = 'active' AND first_seen >= ?");
        self.one(&sql, params![list(scopes), since]).await
    }

    pub async fn count_tiers(self, scopes: &[ScopeId]) -> Result<Vec<(String, i64)>> {
        let sql = format!(
            "SELECT coalesce(tier, 'warm'), count(*) FROM memory WHERE scope {IN_LIST} AND status = 'active' GROUP BY 1"
        );
        self.all(&sql, &[list(scopes)]).await
    }
}
