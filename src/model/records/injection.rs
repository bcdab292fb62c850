//! What a turn was given from memory.

use crate::{
    Result,
    model::{
        id::Id,
        ports::Millis,
        row::{FromRow, Json, Row, record, word_enum},
        scope::ScopeId,
    },
};

word_enum! {
    /// Why a turn was given nothing.
    Silence {
        NotNeeded = "not-needed",
        NoMatch = "no-match",
        TooWeak = "too-weak",
        Late = "late",
    }
}

impl Silence {
    pub fn explanation(self) -> &'static str {
        match self {
            Self::NotNeeded => "the message needed no memory",
            Self::NoMatch => "nothing remembered matched it, apart from what the chat already held",
            Self::TooWeak => "what matched was too weak (recallThreshold)",
            Self::Late => "recall missed its deadline (recall.deadlineMs)",
        }
    }
}

record! {
    Injection {
        id: i64,
        scope: ScopeId,
        /// The host's key for the chat, or empty.
        chat: String,
        given_at: Millis,
        silence: Option<Silence>,
    }
}

/// One entry of a recall block.
#[derive(Clone, Debug)]
pub struct Injected {
    pub item: Id,
    pub score: f64,
    pub reasons: Vec<String>,
}

impl FromRow for Injected {
    fn from_row(row: &mut Row) -> Result<Self> {
        Ok(Self { item: row.take()?, score: row.take()?, reasons: row.take::<Json<_>>()?.0 })
    }
}
