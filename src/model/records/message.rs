//! A message: what somebody said.

use crate::model::{
    ports::Millis,
    row::{Json, record, word_enum},
    scope::ScopeId,
    screened::Screened,
};
use language::cues::Cues;
use serde::{Deserialize, Serialize};
use serde_json::Value;

word_enum! { Role { User = "user", Assistant = "assistant", System = "system", Tool = "tool" } }

#[derive(Clone, Debug, Deserialize, schemars::JsonSchema, Serialize)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    /// Any JSON.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub arguments: Value,
}

record! {
    Message {
        id: i64,
        scope: ScopeId,
        session: i64,
        /// Its place in the session.
        turn: i64,
        digest: String,
        /// The id that it was given to us with.
        source: String,
        role: Role,
        /// A tool's output, what came with a person's own words, or an answer that quotes either. Never injected.
        from_tool: bool,
        /// The bits of `Cues`.
        cues: i64,
        speaker: Option<String>,
        sender: Option<String>,
        said_at: Millis,
        /// The call that it is the result of.
        tool_call_id: Option<String>,
        tool_calls: Option<Json<Vec<ToolCall>>>,
        /// Empty only in a tool call or a result.
        text: Screened,
    }
}

impl Message {
    /// A person's own words.
    pub fn is_own(&self) -> bool {
        self.role == Role::User && !self.from_tool
    }

    /// A file, a picture or the like that a person sent; see [`crate::model::authorship`].
    pub fn is_foreign(&self) -> bool {
        self.role == Role::User && self.from_tool
    }

    /// A person's own words, and not part of a role play.
    pub fn is_in_earnest(&self) -> bool {
        self.is_own() && !Cues(self.cues).has(Cues::IN_PLAY)
    }

    pub fn calls(&self) -> &[ToolCall] {
        self.tool_calls.as_ref().map_or(&[], |calls| &calls.0)
    }
}
