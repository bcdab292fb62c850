//! Reading Claude Code's transcript as a list of the host's messages.

use crate::{
    Result,
    model::{envelope, json, ports::Files},
};
use serde_json::{Value, json};
use std::collections::HashMap;

/// How much of a transcript's end is read, in bytes.
const TAIL: u64 = 8_000_000;

/// Whether `text` is one of the elements that Claude Code writes in the user's role, such as `<task-notification>`.
pub fn is_machines(text: &str) -> bool {
    let text = text.trim();
    let tag = text.strip_prefix('<').and_then(|rest| rest.split_once('>')).map(|(tag, _)| tag);
    let is_named =
        |tag: &str| tag.contains(['-', '_']) && tag.chars().all(|c| c.is_ascii_lowercase() || "-_".contains(c));
    tag.is_some_and(is_named) && text.ends_with('>')
}

pub fn prompt(text: &str, id: Option<&str>) -> Value {
    json!({ "role": "user", "content": [{ "type": "text", "text": text }], "idempotencyKey": id })
}

pub fn answer(content: Value) -> Value {
    json!({ "role": "assistant", "api": "cli", "content": content })
}

fn blocks<'a>(entry: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    entry["message"]["content"].as_array().into_iter().flatten().filter(move |block| block["type"] == kind)
}

#[derive(Default)]
struct Reader {
    messages: Vec<Value>,
    /// By the id of the call.
    tools: HashMap<String, Value>,
}

impl Reader {
    fn add_users(&mut self, entry: &Value) {
        for result in blocks(entry, "tool_result") {
            let id = &result["tool_use_id"];
            let tool = id.as_str().and_then(|id| self.tools.get(id));
            self.messages.push(
                json!({ "role": "toolResult", "toolCallId": id, "toolName": tool, "content": result["content"] }),
            );
        }
        let texts = blocks(entry, "text").filter_map(|block| block["text"].as_str());
        let texts = Vec::from_iter(texts.chain(entry["message"]["content"].as_str()));
        if texts.is_empty() || entry["isMeta"] == true || blocks(entry, "tool_result").next().is_some() {
            return;
        }
        let is_persons =
            entry["isCompactSummary"] != true && entry["origin"]["kind"].as_str().is_none_or(|kind| kind == "human");
        let is_own = |text: &&str| is_persons && !is_machines(text) && !text.starts_with("[Request interrupted");
        let own = Vec::from_iter(texts.into_iter().filter(is_own));
        let mut message = prompt(&own.join("\n"), entry["promptId"].as_str());
        if own.is_empty() {
            message["provenance"] = json!({ "kind": "internal_system" });
        }
        self.messages.push(message);
    }

    fn add_assistants(&mut self, entry: &Value) {
        let mut content = Vec::from_iter(blocks(entry, "text").cloned());
        for call in blocks(entry, "tool_use") {
            self.tools.insert(call["id"].as_str().unwrap_or_default().to_owned(), call["name"].clone());
            content.push(json!({ "type": "toolCall", "id": call["id"], "name": call["name"] }));
        }
        // Each block of one reply has a line of its own, and a remark is told by the call beside it.
        match self
            .messages
            .last_mut()
            .filter(|last| last["role"] == "assistant")
            .and_then(|last| last["content"].as_array_mut())
        {
            Some(earlier) if blocks(entry, "tool_use").next().is_some() => earlier.extend(content),
            _ => self.messages.push(answer(content.into())),
        }
    }

    /// What a hook has added to the last prompt stays in the model's view.
    fn add_context(&mut self, context: &Value) {
        let last = self.messages.iter_mut().rfind(|message| message["role"] == "user");
        let Some(content) = last.and_then(|last| last["content"].as_array_mut()) else { return };
        let texts = context.as_array().into_iter().flatten().filter_map(Value::as_str);
        content.extend(
            texts.filter(|text| text.contains(envelope::TAG)).map(|text| json!({ "type": "text", "text": text })),
        );
    }

    fn add(&mut self, entry: &Value) {
        match entry["type"].as_str() {
            _ if entry["isSidechain"] == true || entry["isApiErrorMessage"] == true => {}
            Some("user") => self.add_users(entry),
            Some("assistant") => self.add_assistants(entry),
            Some("attachment") => self.add_context(&entry["attachment"]["content"]),
            Some("system") if entry["subtype"] == "compact_boundary" => self.messages.clear(),
            _ => {}
        }
    }
}

/// What the model can still see. A transcript that is not there yet is empty, and a line that is cut off is left out.
pub fn read(files: &dyn Files, path: &str) -> Result<Vec<Value>> {
    let Some(file) = files.stat(path)?.filter(|file| !file.folder) else { return Ok(Vec::new()) };
    let bytes = files.read(path, file.size.saturating_sub(TAIL), file.size.min(TAIL) as usize)?;
    let mut reader = Reader::default();
    encoding_rs::UTF_8
        .decode(&bytes)
        .0
        .lines()
        .filter_map(|line| json::read(line).ok())
        .for_each(|entry| reader.add(&entry));
    Ok(reader.messages)
}
