//! Whether the store and its index are sound, and what mends the index.

use super::{Db, db::params, index::Passage};
use crate::{
    Result,
    model::{id::Id, row::Record, scope::ScopeId},
};

/// How many passages, spread over the store, are looked up by their terms.
const SAMPLE: i64 = 200;

impl Db<'_> {
    /// The first fault that the database finds in itself.
    pub async fn damage(self) -> Result<Option<String>> {
        // A server checks its pages as it reads them.
        if self.is_server() {
            return Ok(None);
        }
        Ok(self.first("PRAGMA integrity_check(1)", &[]).await?.filter(|verdict: &String| verdict != "ok"))
    }

    /// Items that search should find and has no passage of. Rescued answers and earlier wordings are not indexed.
    pub async fn unindexed(self, limit: usize) -> Result<Vec<(ScopeId, Id)>> {
        let sql = "SELECT scope, id * 4 FROM message m WHERE role <> 'system' AND text <> ''
                     AND NOT EXISTS (SELECT 1 FROM passage p WHERE p.scope = m.scope AND p.item = m.id * 4)
                   UNION ALL
                   SELECT scope, id * 4 + 1 FROM memory m WHERE status <> 'revised' AND (kind <> 'note' OR stored = 1)
                     AND NOT EXISTS (SELECT 1 FROM passage p WHERE p.scope = m.scope AND p.item = m.id * 4 + 1)
                   LIMIT ?";
        self.all(sql, params![limit]).await
    }

    pub async fn passages_after(self, id: i64, limit: usize) -> Result<Vec<Passage>> {
        let sql = format!("SELECT {} FROM passage p WHERE id > ? ORDER BY id LIMIT ?", Passage::columns("p"));
        self.all(&sql, params![id, limit]).await
    }

    pub async fn postings_are_sound(self) -> Result<bool> {
        let newest = self.newest_passage().await?;
        for after in (0..newest).step_by((newest / SAMPLE).max(1) as usize) {
            for passage in self.passages_after(after, 1).await? {
                if !self.is_posted(&passage).await? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
