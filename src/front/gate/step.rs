//! What the gate tells the shim to do.

use super::hooks::Hook;
use crate::{
    front::{protocol::Request, rpc::Method},
    model::{ports::Millis, scope::Caller, visible},
};
use screen::Patch;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Comes back with the outcome of a request. It stands alone, so it outlives a rebuilt gate.
#[derive(Deserialize, Serialize)]
pub struct Ticket {
    pub purpose: Purpose,
    pub since: f64,
}

#[derive(Deserialize, Serialize)]
pub enum Purpose {
    Hook(Hook),
    Supplement,
    Tool {
        name: String,
        /// Whom to count the call for, unless the host's tool hooks will count it.
        uncounted: Option<Caller>,
    },
    Command {
        line: String,
        owner: bool,
    },
    Method(Method),
    /// Each with the id of the client's request.
    McpTool(Value),
    McpResource(Value),
    Web {
        in_tab: bool,
    },
}

/// What the shim is to do.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    /// The answer, if there is no request.
    #[serde(skip_serializing_if = "Value::is_null")]
    pub reply: Value,
    /// Changes to the event's message.
    pub patches: Vec<Patch>,
    /// The event's message could not be screened, so its text must go.
    pub masks: bool,
    /// To send to the engine. Its outcome goes back to the gate with the ticket.
    pub request: Option<Request>,
    pub ticket: Option<Ticket>,
    pub deadline_ms: Option<Millis>,
    /// The host's language model may be called within this request. No turn waits for it.
    pub lends_model: bool,
    /// A request to send after it, which nobody waits for.
    pub background: Option<Request>,
    /// A line for the host's log.
    pub warning: Option<String>,
    /// The same, of no concern unless `debug` is on.
    pub info: Option<String>,
}

impl Step {
    /// An answer of the gate's own. It may quote what was typed or logged.
    pub fn reply(reply: Value) -> Self {
        Self { reply: visible::json(reply), ..Self::default() }
    }

    pub fn ask(request: Request, purpose: Purpose, since: f64) -> Self {
        Self { request: Some(request), ticket: Some(Ticket { purpose, since }), ..Self::default() }
    }
}
