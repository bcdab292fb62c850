//! Where a chat's past is kept, and what has been seen of it.

use super::{Db, db::params};
use crate::{
    Result,
    model::{records::session::past_key, scope::ScopeId},
};
use std::collections::HashSet;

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
        let scopes = self.scope_ids(sql, params![own, key, past_key(key)]).await?;
        for scope in scopes.into_iter().chain([ScopeId::NONE]) {
            known.extend(self.known_digests(scope, digests).await?);
        }
        Ok(known)
    }
}
