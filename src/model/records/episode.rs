//! One conversation: the messages of a session that no long pause divides.

use super::message::Message;
use crate::model::{ports::Millis, row::record, scope::ScopeId};
use std::ops::Range;

record! {
    Episode {
        id: i64,
        scope: ScopeId,
        session: i64,
        first_turn: i64,
        last_turn: i64,
        /// When its first and its last message were said.
        began_at: Millis,
        ended_at: Millis,
        awaits_model: bool,
        /// The language model's. Without them, its own sentences stand in.
        title: Option<String>,
        summary: Option<String>,
    }
}

impl Episode {
    /// Not yet stored.
    pub fn starting_with(message: &Message) -> Self {
        Self {
            id: 0,
            scope: message.scope,
            session: message.session,
            first_turn: message.turn,
            last_turn: message.turn,
            began_at: message.said_at,
            ended_at: message.said_at,
            awaits_model: false,
            title: None,
            summary: None,
        }
    }

    pub fn turns(&self) -> Range<i64> {
        self.first_turn..self.last_turn + 1
    }
}
