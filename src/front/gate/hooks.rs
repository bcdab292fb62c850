//! The host's hooks that Keepsake registers.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

macro_rules! hooks {
    ($($variant:ident = $name:literal),* $(,)?) => {
        #[derive(Clone, Copy, Deserialize, Eq, PartialEq, Serialize)]
        pub enum Hook { $(#[serde(rename = $name)] $variant),* }

        impl Hook {
            pub const ALL: &[Hook] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }
    };
}

hooks! {
    MessageWrite = "before_message_write",
    ToolResult = "tool_result_persist",
    MessageSending = "message_sending",
    MessageReceived = "message_received",
    Dispatch = "reply_dispatch",
    PromptBuild = "before_prompt_build",
    AgentStart = "before_agent_start",
    Heartbeat = "heartbeat_prompt_contribution",
    AgentEnd = "agent_end",
    BeforeToolCall = "before_tool_call",
    AfterToolCall = "after_tool_call",
    SessionStart = "session_start",
    SessionEnd = "session_end",
    Compaction = "before_compaction",
    Reset = "before_reset",
    SubagentSpawned = "subagent_spawned",
    SubagentEnded = "subagent_ended",
}

/// The first release known to refuse `before_agent_start`, with a warning in the user's log.
const WITHOUT_AGENT_START: [u32; 3] = [2026, 9, 6];

impl Hook {
    /// The host takes no promise from these, only a changed message.
    pub fn rewrites(self) -> bool {
        matches!(self, Self::MessageWrite | Self::ToolResult)
    }

    pub fn exists_in(self, host_version: &str) -> bool {
        let version: Vec<u32> = host_version.split(['.', '-']).map_while(|part| part.parse().ok()).collect();
        self != Self::AgentStart || version[..] < WITHOUT_AGENT_START[..]
    }
}

/// The reply to `message_sending` for a text that could not be screened.
pub fn withheld() -> Value {
    json!({ "content": screen::UNSCREENED })
}
