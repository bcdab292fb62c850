//! Screens JSON values and the host's transcript messages.

use crate::{
    blocklist::Blocklist,
    finding::{is_marker, marker},
    label::Label,
    list::{Words, words},
    text,
};
use serde::Serialize;
use serde_json::{Map, Value};
use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};

/// The largest message of the host, and the deepest JSON, that are screened.
pub const MAX_MESSAGE_CHARS: usize = 32_000_000;
pub const MAX_NESTING: usize = 100;

/// Takes the place of what could not be screened. js/values.js has it too.
pub const UNSCREENED: &str = "[REDACTED:unscreened]";

/// One value to replace in a message.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Patch {
    /// Keys from the message down to the value, with array indices in decimal.
    pub path: Vec<String>,
    pub value: String,
}

/// Fields of a message or a block that the host or the provider needs back unchanged.
const BOOKKEEPING: Words = words!(
    "__openclaw api customtype id idempotencykey model name provider responseid responsemodel role stopreason
    timestamp toolcallid toolname tool_call_id tool_use_id type usage encrypted_content",
);
/// Blocks that are replayed under a signature, which an edit would break.
const SIGNED_BLOCKS: Words = words!("thinking redacted_thinking reasoning");
const MEDIA_BLOCKS: Words = words!("image audio video file document base64 buffer");
const MEDIA_TYPE_FIELDS: [&str; 3] = ["mimeType", "mime_type", "media_type"];
const PAYLOAD_FIELDS: Words = words!("data blob base64 bytes");
/// As the last step of a patch's path, it stands for the key of the field before it. js/values.js has it too.
const OWN_KEY: &str = "\0key";
/// What js/values.js puts for a branch that is too deep to send. It reaches us within the text of a flattened one.
const TOO_DEEP: &str = "\u{fdd0}bottomless\u{fdd0}";

/// The screened form of a string or a number, if it differs. `label` is what the value's key names.
fn leaf(blocklist: &Blocklist, value: &Value, label: Option<Label>) -> Option<String> {
    let text = match value {
        Value::String(text) => Cow::Borrowed(text.as_str()),
        Value::Number(number) if label.is_some_and(|label| label.is_evident(&number.to_string())) => {
            Cow::Owned(number.to_string())
        }
        _ => return None,
    };
    let screened = text::screen(blocklist, &text);
    // Judged after screening too, as a second pass would see it.
    let is_secret = |label: &Label| !is_marker(&screened) && (label.is_string(&text) || label.is_string(&screened));
    match (label.filter(is_secret), &screened) {
        (Some(label), _) => Some(marker(label.kind)),
        (None, Cow::Owned(_)) => Some(screened.into_owned()),
        (None, Cow::Borrowed(_)) => None,
    }
}

/// The label that a sibling gives to `value`, as in `{"name": "API_KEY", "value": "…"}`.
fn named_by_sibling(fields: &Map<String, Value>) -> Option<Label> {
    ["name", "key", "Name", "Key"].iter().find_map(|field| Label::of(fields.get(*field)?.as_str()?))
}

fn label_of(key: &str, sibling: Option<Label>) -> Option<Label> {
    if key.eq_ignore_ascii_case("value") { sibling } else { Label::of_key(key) }
}

/// The new name of each key that holds a secret. Keys that would become the same are numbered, so that no value is lost.
fn new_keys(blocklist: &Blocklist, fields: &Map<String, Value>) -> BTreeMap<String, String> {
    let (mut taken, mut number) = (BTreeSet::new(), 1);
    let rename = |key: &String| {
        let screened = Some(text::screen(blocklist, key)).filter(|screened| screened != key)?;
        let mut name = screened.to_string();
        while fields.contains_key(&name) || !taken.insert(name.clone()) {
            number += 1;
            name = format!("{screened} ({number})");
        }
        Some((key.clone(), name))
    };
    fields.keys().filter_map(rename).collect()
}

pub fn rewrite(blocklist: &Blocklist, value: &mut Value) {
    let mut pending = vec![(value, None)];
    while let Some((value, label)) = pending.pop() {
        match value {
            Value::Array(items) => pending.extend(items.iter_mut().map(|item| (item, label))),
            Value::Object(fields) => {
                for (key, name) in new_keys(blocklist, fields) {
                    let value = fields.remove(&key).unwrap_or_default();
                    fields.insert(name, value);
                }
                let sibling = named_by_sibling(fields);
                pending.extend(fields.iter_mut().map(|(key, value)| (value, label_of(key, sibling))));
            }
            _ => {
                if let Some(screened) = leaf(blocklist, value, label) {
                    *value = Value::String(screened);
                }
            }
        }
    }
}

/// Whose fields an object has.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Message,
    Block,
    /// A tool's or the user's: a field called `id` or `name` here is content like any other.
    Data,
}

pub fn patches(blocklist: &Blocklist, message: &Value) -> Option<Vec<Patch>> {
    let mut walk = Walk { blocklist, path: Vec::new(), patches: Some(Vec::new()), path_bytes: 0 };
    walk.visit(message, Place::Message, None);
    walk.patches
}

struct Walk<'a> {
    blocklist: &'a Blocklist,
    path: Vec<String>,
    patches: Option<Vec<Patch>>,
    /// Each patch repeats its path, so many secrets under one long key would outgrow any memory.
    path_bytes: usize,
}

impl Walk<'_> {
    fn patch(&mut self, further: &[&str], value: String) {
        let path = self.path.iter().map(String::as_str).chain(further.iter().copied());
        self.path_bytes =
            path.clone().fold(self.path_bytes, |sum, step| sum.saturating_add(size_of::<String>() + step.len()));
        self.patches.take_if(|_| self.path_bytes > MAX_MESSAGE_CHARS);
        if let Some(patches) = &mut self.patches {
            patches.push(Patch { path: path.map(str::to_owned).collect(), value });
        }
    }

    fn visit(&mut self, value: &Value, place: Place, label: Option<Label>) {
        match value {
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.enter(index.to_string(), item, place, label);
                }
            }
            Value::Object(fields) => self.visit_fields(fields, place),
            Value::String(text) if is_data_url(text) => {}
            Value::String(text) if self.path.len() > MAX_NESTING / 2 && text.contains(TOO_DEEP) => {
                self.patch(&[], UNSCREENED.to_owned());
            }
            _ => {
                if let Some(screened) = leaf(self.blocklist, value, label) {
                    self.patch(&[], screened);
                }
            }
        }
    }

    fn visit_fields(&mut self, fields: &Map<String, Value>, place: Place) {
        let kind = fields.get("type").and_then(Value::as_str).unwrap_or_default();
        if place == Place::Block && SIGNED_BLOCKS.has(kind) {
            return;
        }
        let is_media = MEDIA_BLOCKS.has(kind) || MEDIA_TYPE_FIELDS.iter().any(|field| fields.contains_key(*field));
        let (sibling, mut renamed) = (named_by_sibling(fields), new_keys(self.blocklist, fields));
        for (key, value) in fields {
            let name = renamed.remove(key);
            let is_kept = place != Place::Data && (BOOKKEEPING.has(key) || key.ends_with("ignature"));
            let is_binary = is_media && PAYLOAD_FIELDS.has(key) && value.as_str().is_some_and(is_encoded);
            if !is_kept && !is_binary {
                let inner = if key == "content" && place != Place::Data { Place::Block } else { Place::Data };
                self.enter(key.clone(), value, inner, label_of(name.as_ref().unwrap_or(key), sibling));
            }
            // After the patches within the field, whose paths use its old key.
            if let Some(name) = name {
                self.patch(&[key, OWN_KEY], name);
            }
        }
    }

    fn enter(&mut self, step: String, value: &Value, place: Place, label: Option<Label>) {
        self.path.push(step);
        self.visit(value, place, label);
        self.path.pop();
    }
}

fn is_encoded(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=-_\r\n".contains(&byte))
}

fn is_data_url(text: &str) -> bool {
    text.starts_with("data:")
        && text.split_once(";base64,").is_some_and(|(kind, data)| !kind.contains(' ') && is_encoded(data))
}
