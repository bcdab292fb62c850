//! Tool calls and their results, which are kept so that a conversation can be replayed to a model.

use crate::model::{id, records::message::ToolCall};
use screen::Screen;
use serde_json::Value;

#[derive(serde::Deserialize, serde::Serialize)]
pub enum ToolUse {
    Calls(Vec<ToolCall>),
    /// The id of the call that the message answers.
    ResultOf(String),
}

/// A marker would make two ids the same, so one that looks like a secret becomes its digest.
fn screened_id(screen: &Screen, call: &str) -> String {
    if screen.text(call) == call { call.to_owned() } else { id::digest("call", call) }
}

/// Some providers give the arguments as a string of JSON, which must still be JSON afterwards.
fn screened_arguments(screen: &Screen, arguments: &Value) -> Value {
    let inner = arguments.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    let is_text = inner.is_some();
    let mut screened = inner.unwrap_or_else(|| arguments.clone());
    screen.json(&mut screened);
    if is_text { screened.to_string().into() } else { screened }
}

impl ToolUse {
    pub fn bytes(&self) -> usize {
        match self {
            Self::Calls(calls) => serde_json::to_string(calls).map_or(0, |json| json.len()),
            Self::ResultOf(call) => call.len(),
        }
    }

    pub fn screened(&self, screen: &Screen) -> Self {
        let screened = |call: &ToolCall| ToolCall {
            id: screened_id(screen, &call.id),
            name: screen.text(&call.name).into_owned(),
            arguments: screened_arguments(screen, &call.arguments),
        };
        match self {
            Self::Calls(calls) => Self::Calls(calls.iter().map(screened).collect()),
            Self::ResultOf(call) => Self::ResultOf(screened_id(screen, call)),
        }
    }
}
