//! Messages and memories alike: what can be found, shown and forgotten.

use super::Db;
use crate::{
    Error, Result,
    model::{id::Id, records::item::Item, scope::ScopeId},
};

impl Db<'_> {
    /// Reads an id as we print it, or as the remote service does.
    pub async fn read_id(self, scopes: &[ScopeId], text: &str) -> Result<Option<Id>> {
        match Id::parse(text) {
            Some(id) => Ok(Some(id)),
            None => self.local_id(scopes, text.trim().trim_matches(['[', ']'])).await,
        }
    }

    /// The item that `text` is the id of.
    pub async fn item(self, scopes: &[ScopeId], text: &str) -> Result<Item> {
        let id = self.read_id(scopes, text).await?;
        self.items(scopes, id.as_slice()).await?.pop().ok_or_else(|| Error::no_such("memory", text))
    }

    /// Those of `ids` that exist in `scopes`, in no order.
    pub async fn items(self, scopes: &[ScopeId], ids: &[Id]) -> Result<Vec<Item>> {
        let messages = self.messages(scopes, &ids.iter().filter_map(|id| id.message()).collect::<Vec<_>>()).await?;
        let memories = self.memories(scopes, &ids.iter().filter_map(|id| id.memory()).collect::<Vec<_>>()).await?;
        Ok(messages.into_iter().map(Item::Message).chain(memories.into_iter().map(Item::Memory)).collect())
    }

    pub async fn erase(self, item: &Item) -> Result<()> {
        self.erase_injected(item.id()).await?;
        match item {
            Item::Message(message) => self.erase_message(message).await,
            Item::Memory(memory) => self.erase_memory(memory).await,
        }
    }
}
