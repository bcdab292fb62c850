//! Values under a key.

use super::{Arguments, Context, Reply};
use crate::{
    Error, Result,
    recall::block,
    remember::quoting::quotes_tool,
    store::memories::{Memory, Origin, Status},
    text,
    values::{lasting, plain, working},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

/// How many entries a list shows, and how many characters of each.
const LISTED: usize = 100;
const GLIMPSE: usize = 200;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    Set,
    Get,
    List,
    Delete,
}

fn required<T>(field: &str, given: Option<T>) -> Result<T> {
    given.ok_or_else(|| Error::input(format!("`{field}` is required for this action")))
}

fn line(label: &str, value: &str) -> String {
    format!("- {}: {}", text::escape(label), text::escape(value))
}

fn label(entry: &Value) -> String {
    let caveat = if entry["untrusted"] == true { " (from tool output, untrusted)" } else { "" };
    plain(&entry["key"]) + caveat
}

fn was_set(entry: Value) -> Reply {
    ("Set.".to_owned(), json!({ "action": "set", "entry": entry }))
}

fn got(entry: Option<Value>) -> Reply {
    let shown = |entry: &Value| {
        let past = entry["history"].as_array().into_iter().flatten().filter(|span| !span["to"].is_null());
        let past = past
            .rev()
            .take(LISTED)
            .map(|span| line(&format!("until {}", plain(&span["to"])), &text::clip(&plain(&span["value"]), GLIMPSE)));
        block::wrap([line(&label(entry), &plain(&entry["value"]))].into_iter().chain(past))
    };
    let text = entry.as_ref().map_or_else(|| "That key has no value.".to_owned(), shown);
    (text, json!({ "action": "get", "entry": entry }))
}

fn listed(mut entries: Vec<Value>) -> Reply {
    let count = entries.len();
    entries.truncate(LISTED);
    let lines = entries.iter().map(|entry| line(&label(entry), &text::clip(&plain(&entry["value"]), GLIMPSE)));
    let text = match count {
        0 => "There are no values.".to_owned(),
        1..=LISTED => block::wrap(lines),
        _ => format!("The first {LISTED} of {count}:\n{}", block::wrap(lines)),
    };
    (text, json!({ "action": "list", "count": count, "entries": entries }))
}

fn deleted(found: bool) -> Reply {
    let text = if found { "Deleted." } else { "That key has no value." };
    (text.to_owned(), json!({ "action": "delete", "deleted": found }))
}

/// Keep values for the task in hand. They belong to this chat and survive compaction.
#[derive(Deserialize, JsonSchema)]
pub struct Working {
    action: Action,
    key: Option<String>,
    /// Any JSON.
    value: Option<Value>,
    /// Expire it after this long.
    ttl_seconds: Option<f64>,
    /// Only outside OpenClaw: the chat.
    session: Option<String>,
}

impl Arguments for Working {
    async fn run(self, Context { engine, access, call }: &Context<'_>) -> Result<Reply> {
        let chat = required("session", call.chat.as_deref().or(self.session.as_deref()))?;
        let key = required("key", self.key.as_deref());
        Ok(match self.action {
            Action::Set => {
                let expiry = self.ttl_seconds.map(|seconds| working::expiry(engine.now(), seconds));
                let expiry = expiry.transpose().map_err(|error| error.at("`ttl_seconds`"))?;
                let entry = engine.set_working(access, chat, key?, required("value", self.value)?, expiry).await?;
                was_set(working::describe(&entry))
            }
            Action::Get => got(engine.get_working(access, chat, key?).await?.as_ref().map(working::describe)),
            Action::List => listed(engine.list_working(access, chat).await?.iter().map(working::describe).collect()),
            Action::Delete => deleted(engine.delete_working(access, chat, key?).await?),
        })
    }
}

/// Keep a value by key across chats. Setting a key again replaces its value and keeps the history.
#[derive(Deserialize, JsonSchema)]
pub struct Lasting {
    action: Action,
    key: Option<String>,
    /// Any JSON.
    value: Option<Value>,
    /// A label to set, or to list by.
    category: Option<String>,
    /// Also get earlier values.
    history: Option<bool>,
}

/// Marks an entry whose value was copied from another tool's output.
fn marked(mut entry: Value, versions: &[Memory]) -> Value {
    if versions.iter().any(|version| version.status == Status::Active && version.origin == Origin::Tool) {
        entry["untrusted"] = true.into();
    }
    entry
}

impl Arguments for Lasting {
    async fn run(self, Context { engine, access, call }: &Context<'_>) -> Result<Reply> {
        let key = required("key", self.key.as_deref());
        let category = self.category.as_deref().filter(|name| !name.is_empty());
        Ok(match self.action {
            Action::Set => {
                let (key, value) = (key?, required("value", self.value)?);
                let (said, asked) = (plain(&value), call.prompt.as_deref().unwrap_or_default());
                let quoted = [key, &said].into_iter().any(|text| quotes_tool(text, &call.tool_output, asked));
                let origin = if quoted { Origin::Tool } else { Origin::Assistant };
                let version = engine.set_value(access, key, value, category, origin).await?;
                if version.status == Status::Active {
                    return Ok(was_set(lasting::describe(&version)));
                }
                let text = "Not replaced: the new value comes from a tool's output. \
                            Ask the user which is right, then call memory_resolve.";
                (text.to_owned(), json!({ "action": "pending", "entry": lasting::describe(&version) }))
            }
            Action::Get => {
                let versions = engine.get_value(access, key?).await?;
                got(lasting::describe_current(&versions, self.history == Some(true))
                    .map(|entry| marked(entry, &versions)))
            }
            Action::List => {
                let found = engine.list_values(access, category).await?;
                listed(found.chunks(1).map(|one| marked(lasting::describe(&one[0]), one)).collect())
            }
            Action::Delete => deleted(engine.delete_value(access, key?).await?),
        })
    }
}
