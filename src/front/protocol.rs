//! The requests that the gate, or the library, sends to the engine.

use super::{host::HostEvent, rpc::Method, tools::Call};
use crate::{model::scope::Caller, status::problems::Vitals};
use serde::{Deserialize, Serialize};

/// A request comes with a payload, which holds whatever may be large. The gate never reads that.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// Opens the store and gets ready for a turn.
    Ping,
    /// The worker is about to end.
    Close,
    Observe,
    Search,
    Recall,
    /// For `bench/fit.mjs`, and no part of the API.
    Features {
        as_search: bool,
    },
    Facts,
    Profile,
    Agenda,
    Forget,
    Recent,
    Sessions,
    ResumeSession,
    DeleteSession,
    SetWorking,
    GetWorking,
    ListWorking,
    DeleteWorking,
    SetValue,
    GetValue,
    ListValues,
    DeleteValue,
    Import,
    Export,
    Settle,
    Tool(Call),
    /// Over MCP, where the arguments are part of a line that only the gate reads.
    ToolWith(Call, serde_json::Value),
    /// The profile for a model to read.
    ProfileBlock(Caller),
    Command {
        line: String,
        caller: Caller,
        /// The host's key for the chat.
        chat: Option<String>,
        vitals: Vitals,
    },
    Method(Method, Vitals),
    Host(HostEvent),
    Web(crate::front::web::guard::Admitted),
}

impl Request {
    /// Whether it looks for memories, and so may wait for no write.
    pub fn is_search(&self) -> bool {
        match self {
            Self::Search | Self::Recall | Self::Host(HostEvent::Recall { .. } | HostEvent::Supplement(_)) => true,
            Self::Tool(call) | Self::ToolWith(call, _) => call.is_search(),
            _ => false,
        }
    }
}
