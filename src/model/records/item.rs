//! Messages and memories alike: what can be found, shown and forgotten.

use super::{
    memory::{Memory, Origin},
    message::Message,
};
use crate::model::{id::Id, ports::Millis, scope::ScopeId};
use language::cues::Cues;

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

    pub fn speaker(&self) -> Option<&str> {
        match self {
            Self::Message(message) => message.speaker.as_deref(),
            Self::Memory(memory) => memory.speaker.as_deref(),
        }
    }

    /// Who said it, where that is known.
    pub fn person(&self) -> Option<&str> {
        let (sender, speaker) = match self {
            Self::Message(message) => (&message.sender, &message.speaker),
            Self::Memory(memory) => (&memory.sender, &memory.speaker),
        };
        speaker.as_ref().and(sender.as_deref().or(speaker.as_deref()))
    }

    /// Whether it is not private to a session, or private to one of `sessions`.
    pub fn is_seen_from(&self, sessions: &[i64]) -> bool {
        self.memory()
            .is_none_or(|memory| !memory.session_only || memory.session.is_some_and(|own| sessions.contains(&own)))
    }

    pub fn is_rescued(&self) -> bool {
        self.memory().is_some_and(Memory::is_rescued)
    }

    /// See [`Memory::at`].
    pub fn at(self, time: Millis) -> Self {
        match self {
            Self::Memory(memory) => Self::Memory(memory.at(time)),
            message => message,
        }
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

/// How many items a scope or a sender has.
#[derive(Clone, Copy, Default, PartialEq, serde::Serialize)]
pub struct Held {
    pub messages: usize,
    pub memories: usize,
}
