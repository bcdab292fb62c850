//! The shared copy of a memory. It has its original's fingerprint, which ties the two in any store.

use super::{
    Db,
    db::{IN_LIST, list, params},
    memories::select,
};
use crate::{
    Result,
    model::{
        records::{item::Item, memory::Memory},
        scope::ScopeId,
    },
};

const SHARED: &str = "SELECT id FROM scope WHERE key LIKE '%/shared' AND key NOT LIKE '%/%/%'";

/// The condition that the memory `m` is no copy of one in some scopes, whose list it takes.
pub(super) fn is_no_copy() -> String {
    format!(
        "NOT (m.scope IN ({SHARED}) AND EXISTS
           (SELECT 1 FROM memory o INDEXED BY memory_fingerprint
            WHERE o.scope {IN_LIST} AND o.fingerprint = m.fingerprint AND o.id <> m.id AND o.session_only = 0))"
    )
}

impl Db<'_> {
    /// The rows of those of `memories` that have a shared copy, or are one.
    pub async fn shared_among(self, memories: &[i64]) -> Result<Vec<i64>> {
        let sql = format!(
            "SELECT m.id FROM memory m WHERE m.id {IN_LIST} AND EXISTS
               (SELECT 1 FROM memory c INDEXED BY memory_fingerprint WHERE c.fingerprint = m.fingerprint
                  AND c.scope IN ({SHARED}))"
        );
        self.all(&sql, &[list(memories)]).await
    }

    pub async fn shared_copy(self, original: &Memory) -> Result<Option<Memory>> {
        match self.find_scope(&self.scope(original.scope).await?.shared()).await? {
            Some(shared) if shared != original.scope => self.memory_by_fingerprint(shared, &original.fingerprint).await,
            _ => Ok(None),
        }
    }

    /// Says whether there was one.
    pub async fn withdraw_copy(self, original: &Memory) -> Result<bool> {
        let Some(copy) = self.shared_copy(original).await? else { return Ok(false) };
        Box::pin(self.erase(&Item::Memory(copy))).await.map(|()| true)
    }

    /// The item itself or, if it is a shared copy whose original lies in `scopes`, that one.
    pub async fn original(self, scopes: &[ScopeId], item: Item) -> Result<Item> {
        let Some(copy) = item.memory() else { return Ok(item) };
        if !self.scope(copy.scope).await?.is_shared() {
            return Ok(item);
        }
        let sql = select(&format!("scope {IN_LIST} AND fingerprint = ? AND id <> ?"));
        Ok(self.first(&sql, params![list(scopes), &copy.fingerprint, copy.id]).await?.map_or(item, Item::Memory))
    }
}
