//! Screening a line. The file may have been edited, or written under a shorter blocklist than this store's.

use super::line::Row;
use crate::{
    memory::{facts::normalised, remember::tool_use::ToolUse},
    model::{records::memory::Memory, row::Json, screened::Screened},
};
use language::{claim::SUBJECT_CHARS, text};
use screen::Screen;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use std::borrow::Cow;

/// Says whether anything was masked.
fn words(screen: &Screen, text: &mut String) -> bool {
    let Cow::Owned(screened) = screen.text(text) else { return false };
    *text = screened;
    true
}

fn each<'a>(screen: &Screen, texts: impl IntoIterator<Item = &'a mut Option<String>>) {
    for text in texts.into_iter().flatten() {
        words(screen, text);
    }
}

/// `None` if masking leaves it without its shape.
fn tree<T: Serialize + DeserializeOwned>(screen: &Screen, fields: &T) -> Option<T> {
    let mut value = json!(fields);
    screen.json(&mut value);
    serde_json::from_value(value).ok()
}

fn object(screen: &Screen, json: &mut String) {
    let fields: serde_json::Map<_, _> = serde_json::from_str(json).unwrap_or_default();
    let mut value: Value = fields.into_iter().map(|(key, value)| (screen.text(&key).into_owned(), value)).collect();
    screen.json(&mut value);
    *json = value.to_string();
}

/// A key such as `password` is all that gives some secrets away.
fn under_key(screen: &Screen, key: &str, value: Value) -> Value {
    let mut entry = json!({ key: value });
    screen.json(&mut entry);
    entry[key].take()
}

fn memory(screen: &Screen, memory: &mut Memory, text: &str) {
    memory.text = Screened::new(screen, text);
    let masked = *memory.text != *text;
    if let Some(json) = memory.value.as_deref().filter(|_| memory.is_value()) {
        let value = serde_json::from_str(json).unwrap_or_else(|_| Value::from(json));
        memory.value = Some(under_key(screen, &memory.subject, value).to_string());
    } else if masked {
        // These repeat parts of the text, without the words around them that show a secret for one.
        (memory.subject, memory.value) = (text::clip(&normalised(&memory.text), SUBJECT_CHARS), None);
        memory.keys.clear();
    } else {
        each(screen, [&mut memory.value]);
    }
    // A subject that is the text in lower case has just been screened, and its masks must not be masked again.
    if !normalised(&memory.text).starts_with(memory.subject.trim_end_matches('…')) {
        words(screen, &mut memory.subject);
    }
    words(screen, &mut memory.keys);
    each(screen, [&mut memory.category, &mut memory.project, &mut memory.speaker, &mut memory.event_date]);
    object(screen, &mut memory.metadata);
    memory.plan = memory.plan.as_ref().and_then(|plan| tree(screen, plan));
    memory.detail = memory.detail.as_ref().and_then(|detail| tree(screen, detail));
}

impl Row {
    pub fn screened(mut self, screen: &Screen) -> Self {
        match &mut self {
            Self::Session { session, .. } => {
                each(screen, [&mut session.title, &mut session.project, &mut session.summary, &mut session.end_reason]);
                session.metadata.iter_mut().for_each(|json| object(screen, json));
            }
            Self::Message { message, unscreened, episode, .. } => {
                for text in episode.iter_mut().flat_map(|episode| [&mut episode.title, &mut episode.summary]) {
                    words(screen, text);
                }
                message.text = Screened::new(screen, unscreened);
                each(screen, [&mut message.speaker]);
                let calls = message.tool_calls.take().map(|calls| ToolUse::Calls(calls.0));
                for tool_use in calls.into_iter().chain(message.tool_call_id.take().map(ToolUse::ResultOf)) {
                    match tool_use.screened(screen) {
                        ToolUse::Calls(calls) => message.tool_calls = Some(Json(calls)),
                        ToolUse::ResultOf(call) => message.tool_call_id = Some(call),
                    }
                }
            }
            Self::Memory { memory: row, unscreened, .. } => memory(screen, row, unscreened),
            Self::Node { node } => {
                if words(screen, &mut node.name) | words(screen, &mut node.key) {
                    node.key = node.class.key(&node.name);
                }
                node.detail.0 = tree(screen, &node.detail.0).unwrap_or_default();
            }
            Self::Link(link) => {
                words(screen, &mut link.kind);
                link.metadata = link.metadata.as_ref().and_then(|metadata| tree(screen, metadata));
            }
            Self::Working { entry, .. } => {
                entry.value.0 = under_key(screen, &entry.key, entry.value.0.take());
                words(screen, &mut entry.key);
            }
            // A turn is screened as it is taken in.
            Self::Turn(_) | Self::Scope | Self::Mapping { .. } | Self::Tombstone { .. } | Self::State { .. } => {}
        }
        self
    }
}
