//! Records for tests.

use super::{
    memory::{Memory, Origin},
    message::{Message, Role},
};
use crate::model::{ports::Millis, scope::ScopeId, screened::Screened};
use language::claim::Kind;
use screen::Screen;

/// A fact on the user's word.
pub fn memory(id: i64, text: &str, at: Millis) -> Memory {
    let text = Screened::new(&Screen::default(), text);
    Memory { id, fingerprint: id.to_string(), ..Memory::new(ScopeId::NONE, Kind::Fact, Origin::User, text, at) }
}

pub fn message(id: i64, role: Role, text: &str) -> Message {
    Message {
        id,
        scope: ScopeId::NONE,
        session: 1,
        turn: id,
        digest: id.to_string(),
        source: format!("m{id}"),
        role,
        from_tool: false,
        cues: 0,
        speaker: None,
        sender: None,
        said_at: 0,
        tool_call_id: None,
        tool_calls: None,
        text: Screened::new(&Screen::default(), text),
    }
}
