//! Taking in messages.

use super::access_or_owner;
use crate::{
    Engine, Error, Result,
    memory::remember::{Captured, Said, tool_use::ToolUse},
    model::{
        json, limits,
        ports::Millis,
        records::message::{Role, ToolCall},
        scope::Caller,
        time,
    },
};
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashSet;

#[derive(Deserialize, JsonSchema)]
pub struct Observe {
    /// Any name for the chat.
    session: String,
    caller: Option<Caller>,
    messages: Vec<Observed>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Observed {
    /// Unique within the session. The same id again changes nothing.
    #[serde(deserialize_with = "json::name")]
    #[schemars(with = "String", extend("type" = ["string", "number"]))]
    id: Option<String>,
    role: Role,
    /// A display name.
    speaker: Option<String>,
    /// ISO 8601. The default is now.
    #[schemars(extend("type" = ["string", "number"]))]
    time: Option<Value>,
    /// Required, except in a tool call or its result.
    text: Option<String>,
    /// The tools that an assistant's message calls.
    tool_calls: Option<Vec<ToolCall>>,
    /// The call that a tool's message answers.
    tool_call_id: Option<String>,
    /// Leave no trace of it.
    ephemeral: Option<bool>,
}

/// Turns the spellings of model providers into ours, so that their messages can be passed as they are.
fn respell(message: &mut Value) {
    let Some(fields) = message.as_object_mut() else { return };
    for (theirs, ours) in [("content", "text"), ("tool_calls", "toolCalls"), ("tool_call_id", "toolCallId")] {
        if let Some(value) = fields.remove(theirs) {
            fields.entry(ours).or_insert(value);
        }
    }
    if let Some(role) = fields.get_mut("role").filter(|role| **role == "toolResult") {
        *role = Role::Tool.word().into();
    }
    let calls = fields.get_mut("toolCalls").and_then(Value::as_array_mut).into_iter().flatten();
    for call in calls.filter_map(Value::as_object_mut) {
        if let Some(Value::Object(function)) = call.remove("function") {
            call.extend(function);
        }
    }
}

fn check_name(field: &str, name: &str) -> Result<()> {
    if name.trim().is_empty() {
        return Err(Error::input(format!("{field} is empty")));
    }
    limits::NAME.check(name.len()).map_err(|error| error.at(field))
}

fn tool_use(role: Role, calls: Vec<ToolCall>, answers: Option<String>) -> Result<Option<ToolUse>> {
    if !calls.is_empty() && role != Role::Assistant {
        return Err(Error::input("only the role \"assistant\" can have `toolCalls`"));
    }
    if let Some(call) = answers {
        if role != Role::Tool {
            return Err(Error::input("only the role \"tool\" can have a `toolCallId`"));
        }
        check_name("`toolCallId`", &call)?;
        return Ok(Some(ToolUse::ResultOf(call)));
    }
    let mut ids = HashSet::new();
    for call in &calls {
        check_name("the `id` of a tool call", &call.id)?;
        check_name("the `name` of a tool call", &call.name)?;
        if !ids.insert(call.id.clone()) {
            return Err(Error::input("two tool calls have the same `id`"));
        }
    }
    let calls = (!calls.is_empty()).then_some(ToolUse::Calls(calls));
    limits::TOOL_CALLS.check(calls.as_ref().map_or(0, ToolUse::bytes))?;
    Ok(calls)
}

impl Observed {
    fn read(self, default_time: Millis, zone: &TimeZone) -> Result<(Said, Option<ToolUse>)> {
        let id = self.id.unwrap_or_default();
        check_name("`id`", &id)?;
        let tool_use = tool_use(self.role, self.tool_calls.unwrap_or_default(), self.tool_call_id)?;
        let text = self.text.or(tool_use.as_ref().map(|_| String::new()));
        let text = text.ok_or_else(|| Error::input("`text` is required"))?;
        limits::MESSAGE.check(text.len())?;
        let time = self.time.map_or(Ok(default_time), |time| time::parse(&time, zone))?;
        Ok((
            Said { id, role: self.role, speaker: self.speaker, time, text, from_tool: false, former_id: None },
            tool_use,
        ))
    }
}

pub async fn observe(engine: &Engine, mut input: Value) -> Result<Value> {
    input.get_mut("messages").and_then(Value::as_array_mut).into_iter().flatten().for_each(respell);
    let input: Observe = json::arguments(input)?;
    limits::BATCH.check(input.messages.len())?;
    limits::NAME.check(input.session.len()).map_err(|error| error.at("`session`"))?;
    let (now, count) = (engine.now(), input.messages.len());
    let read = |(n, message): (usize, Observed)| {
        // Messages without a time keep their order, which decides what supersedes what.
        let default_time = now - (count - n - 1) as Millis;
        message.read(default_time, &engine.settings().zone).map_err(|error| error.at(format!("`messages[{n}]`")))
    };
    let lasting = input.messages.into_iter().enumerate().filter(|(_, message)| message.ephemeral != Some(true));
    let messages = lasting.map(read).collect::<Result<Vec<_>>>()?;
    let stored =
        engine.remember().capture(&access_or_owner(engine, input.caller)?, &input.session, &messages).await?.stored;
    Ok(json!(Captured { stored, skipped: count - stored }))
}
