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

impl Db<'_> {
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
