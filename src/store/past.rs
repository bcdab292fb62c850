//! Where a chat's past is kept, and what has been seen of it.

use super::{Db, db::params, scopes::ScopeId};
use crate::Result;
use std::collections::HashSet;

/// The key of the sessions that hold a chat's past. Whatever looks for its current session passes them by.
pub fn past_key(key: &str) -> String {
    format!("past:{key}")
}

impl Db<'_> {
    /// Those of `digests` that are stored, or were, in `own` or in any scope that took part in the chat.
    /// History says less about a turn than its hooks did, so where they put it, or did not, stands.
    pub async fn known_in_chat(self, own: Option<ScopeId>, key: &str, digests: &[String]) -> Result<HashSet<String>> {
        let mut known = HashSet::new();
        if digests.is_empty() {
            return Ok(known);
        }
        let sql = "SELECT id FROM scope
                   WHERE id = ? OR EXISTS (SELECT 1 FROM session WHERE scope = scope.id AND key IN (?, ?))";
        let scopes: Vec<ScopeId> = self.all(sql, params![own, key, past_key(key)]).await?;
        for scope in scopes.into_iter().chain([ScopeId::NONE]) {
            known.extend(self.known_digests(scope, digests).await?);
        }
        Ok(known)
    }
}
