//! Sessions, and chats as they are listed.

use super::message::Role;
use crate::model::{id, ports::Millis, row::record, scope::ScopeId};

record! {
    Session {
        id: i64,
        /// `NONE` from `session_start`, which names no speaker, until the first turn.
        scope: ScopeId,
        key: String,
        started_at: Millis,
        active_at: Millis,
        ended_at: Option<Millis>,
        /// The host's reason, `idle`, or a subagent's outcome.
        end_reason: Option<String>,
        /// The next turn needs reminding of the task in hand.
        compacted: bool,
        /// For a subagent, its requester's session.
        parent: Option<i64>,
        /// These four are given by the session tools.
        title: Option<String>,
        project: Option<String>,
        summary: Option<String>,
        /// A JSON object.
        metadata: Option<String>,
    }
}

impl Session {
    /// One that is over, of which only the start is known.
    pub fn past(scope: ScopeId, key: &str, at: Millis) -> Self {
        Self {
            id: 0,
            scope,
            key: key.to_owned(),
            started_at: at,
            active_at: at,
            ended_at: Some(at),
            end_reason: Some("past".to_owned()),
            compacted: false,
            parent: None,
            title: None,
            project: None,
            summary: None,
            metadata: None,
        }
    }
}

record! {
    Summary {
        key: String,
        messages: i64,
        user_messages: i64,
        first_at: Millis,
        last_at: Millis,
        /// The start of the first message, a user's if there is one.
        opening: String,
    }
}

record! {
    /// A message without its content.
    Outline { id: i64, role: Role, said_at: Millis, bytes: usize }
}

/// How the keys of the working sessions that were started from a chat begin.
pub fn work_prefix(chat: Option<&str>) -> String {
    format!("work:{}:", id::digest("", chat.unwrap_or_default()))
}

/// The key of the sessions that hold a chat's past. Whatever looks for its current session passes them by.
pub fn past_key(key: &str) -> String {
    format!("past:{key}")
}
