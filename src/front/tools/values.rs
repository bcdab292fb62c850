//! Values under a key.

use super::{Arguments, Context, Reply};
use crate::{
    Error, Result,
    front::api::values::{describe_version, describe_working},
    memory::{
        recall::block,
        values::{
            lasting::{self, Version},
            plain, working,
        },
    },
    model::{records, time},
};
use language::text;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

/// How many entries a list shows, and how many characters of each.
const LISTED: usize = 100;
const PREVIEW_CHARS: usize = 200;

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

/// A working or a long-term value, ready to be shown.
struct Shown {
    label: String,
    value: String,
    /// The lines of its earlier values, latest first.
    past: Vec<String>,
    json: Value,
}

impl Shown {
    fn working(entry: &records::working::Working) -> Self {
        Self { label: entry.key.clone(), value: plain(&entry.value.0), past: Vec::new(), json: describe_working(entry) }
    }

    fn lasting(version: &Version) -> Self {
        let (mut label, mut json) = (version.key.clone(), describe_version(version));
        if version.is_untrusted {
            label += " (from tool output, untrusted)";
            json["untrusted"] = true.into();
        }
        let past = version.history.iter().flatten().rev().filter_map(|period| {
            let until = format!("until {}", time::iso(period.to?));
            Some(line(&until, &text::clip(&plain(&period.value), PREVIEW_CHARS)))
        });
        Self { label, value: plain(&version.value), past: past.take(LISTED).collect(), json }
    }
}

fn was_set(entry: Value) -> Reply {
    Reply::new("Set.", json!({ "action": "set", "entry": entry }))
}

fn got(entry: Option<Shown>) -> Reply {
    let Some(Shown { label, value, past, json }) = entry else {
        return Reply::new("That key has no value.", json!({ "action": "get", "entry": null }));
    };
    Reply::new(block::wrap([line(&label, &value)].into_iter().chain(past)), json!({ "action": "get", "entry": json }))
}

fn listed(mut entries: Vec<Shown>) -> Reply {
    let count = entries.len();
    entries.truncate(LISTED);
    let lines = entries.iter().map(|entry| line(&entry.label, &text::clip(&entry.value, PREVIEW_CHARS)));
    let text = match count {
        0 => "There are no values.".to_owned(),
        1..=LISTED => block::wrap(lines),
        _ => format!("The first {LISTED} of {count}:\n{}", block::wrap(lines)),
    };
    let entries: Value = entries.into_iter().map(|entry| entry.json).collect();
    Reply::new(text, json!({ "action": "list", "count": count, "entries": entries }))
}

fn deleted(found: bool) -> Reply {
    let text = if found { "Deleted." } else { "That key has no value." };
    Reply::new(text, json!({ "action": "delete", "deleted": found }))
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
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let (values, access) = (context.engine.values(), context.asker.access);
        let chat = required("session", context.asker.chat.or(self.session.as_deref()))?;
        let key = required("key", self.key.as_deref());
        Ok(match self.action {
            Action::Set => {
                let expiry = self.ttl_seconds.map(|seconds| working::expiry(context.engine.now(), seconds));
                let expiry = expiry.transpose().map_err(|error| error.at("`ttl_seconds`"))?;
                let entry = values.set_working(access, chat, key?, required("value", self.value)?, expiry).await?;
                was_set(describe_working(&entry))
            }
            Action::Get => got(values.get_working(access, chat, key?).await?.as_ref().map(Shown::working)),
            Action::List => listed(values.list_working(access, chat).await?.iter().map(Shown::working).collect()),
            Action::Delete => deleted(values.delete_working(access, chat, key?).await?),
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

impl Arguments for Lasting {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let (values, access) = (context.engine.values(), context.asker.access);
        let key = required("key", self.key.as_deref());
        let category = self.category.as_deref().filter(|name| !name.is_empty());
        Ok(match self.action {
            Action::Set => {
                let (key, value) = (key?, required("value", self.value)?);
                let origin = lasting::origin(&context.asker, key, &value);
                let version = values.set_value(access, key, value, category, origin).await?;
                if version.is_active {
                    return Ok(was_set(describe_version(&version)));
                }
                let text = "Not replaced: the new value comes from a tool's output. \
                            Ask the user which is right, then call memory_resolve.";
                Reply::new(text, json!({ "action": "pending", "entry": describe_version(&version) }))
            }
            Action::Get => {
                got(values.get_value(access, key?, self.history == Some(true)).await?.as_ref().map(Shown::lasting))
            }
            Action::List => listed(values.list_values(access, category).await?.iter().map(Shown::lasting).collect()),
            Action::Delete => deleted(values.delete_value(access, key?).await?),
        })
    }
}
