//! What a turn was given from memory.

use crate::{
    Result,
    model::{
        id::Id,
        ports::Millis,
        row::{FromRow, Json, Row, record, word_enum},
        scope::ScopeId,
        screened::Screened,
    },
};

word_enum! {
    /// Why a prompt called for nothing. It may still have been given what opens a session.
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
        /// How many entries its block had, forgotten ones included.
        size: usize,
        /// The start of it. `None` if capture would not have stored it, or once it is forgotten.
        prompt: Option<Screened>,
        /// The block's last line, if that is no entry.
        closing: Option<String>,
    }
}

/// One entry of a recall block.
#[derive(Clone, Debug)]
pub struct Injected {
    pub item: Id,
    pub score: f64,
    pub reasons: Vec<String>,
    /// As it was sent. `None` once any of its words are forgotten.
    pub line: Option<String>,
}

impl FromRow for Injected {
    fn from_row(row: &mut Row) -> Result<Self> {
        Ok(Self { item: row.take()?, score: row.take()?, reasons: row.take::<Json<_>>()?.0, line: row.take()? })
    }
}
