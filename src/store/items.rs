//! Messages and memories alike: what can be found, shown and forgotten.

use super::{
    Db,
    memories::{Memory, Origin},
    messages::Message,
    scopes::ScopeId,
};
use crate::{Error, Result, id::Id, ports::Millis, text::cues::Cues};

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a few hundred are alive at most, and never for long")]
pub enum Item {
    Message(Message),
    Memory(Memory),
}

impl Item {
    pub fn id(&self) -> Id {
        match self {
            Self::Message(message) => Id::Message(message.id),
            Self::Memory(memory) => Id::Memory(memory.id),
        }
    }

    pub fn scope(&self) -> ScopeId {
        match self {
            Self::Message(message) => message.scope,
            Self::Memory(memory) => memory.scope,
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Message(message) => &message.text,
            Self::Memory(memory) => &memory.text,
        }
    }

    pub fn time(&self) -> Millis {
        match self {
            Self::Message(message) => message.said_at,
            Self::Memory(memory) => memory.last_seen,
        }
    }

    pub fn memory(&self) -> Option<&Memory> {
        if let Self::Memory(memory) = self { Some(memory) } else { None }
    }

    pub fn message(&self) -> Option<&Message> {
        if let Self::Message(message) = self { Some(message) } else { None }
    }

    /// Who said it, where that is known.
    pub fn person(&self) -> Option<&str> {
        let (sender, speaker) = match self {
            Self::Message(message) => (&message.sender, &message.speaker),
            Self::Memory(memory) => (&memory.sender, &memory.speaker),
        };
        speaker.as_ref().and(sender.as_deref().or(speaker.as_deref()))
    }

    pub fn is_rescued(&self) -> bool {
        self.memory().is_some_and(Memory::is_rescued)
    }

    pub fn is_outdated(&self) -> bool {
        match self {
            Self::Message(message) => Cues(message.cues).is_outdated(),
            Self::Memory(memory) => memory.is_outdated(),
        }
    }

    pub fn is_from_tool(&self) -> bool {
        match self {
            Self::Message(message) => message.from_tool,
            Self::Memory(memory) => memory.origin == Origin::Tool,
        }
    }
}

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
