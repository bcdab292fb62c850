//! Reading the host's messages, and grouping them into turns.

use super::identity::{self, Provenance};
use crate::{
    memory::remember::{Said, quoting::ToolOutput},
    model::{
        envelope, id,
        json::{lenient, name},
        ports::Millis,
        records::message::Role,
        scope::{Caller, Mode},
    },
};
use screen::Screen;
use serde::Deserialize;
use serde_json::Value;
use std::cell::OnceCell;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct HostMessage {
    #[serde(deserialize_with = "lenient")]
    pub role: String,
    content: Value,
    #[serde(deserialize_with = "lenient")]
    timestamp: Option<Millis>,
    #[serde(deserialize_with = "name")]
    pub idempotency_key: Option<String>,
    #[serde(deserialize_with = "name")]
    response_id: Option<String>,
    #[serde(deserialize_with = "lenient")]
    provider: String,
    #[serde(deserialize_with = "lenient")]
    tool_name: String,
    #[serde(deserialize_with = "lenient")]
    provenance: Provenance,
    #[serde(rename = "__openclaw", deserialize_with = "lenient")]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    sender_is_owner: Option<bool>,
    #[serde(deserialize_with = "name")]
    sender_id: Option<String>,
    #[serde(deserialize_with = "name")]
    sender_name: Option<String>,
    transport: Value,
}

/// Remarks on the way to a tool call are dropped unless they have this many bytes.
const REMARK: usize = 200;

/// Reads a list of messages. One that cannot be read is left out, and the others are kept.
pub fn read(payload: &str) -> Vec<HostMessage> {
    let raw: Vec<Box<serde_json::value::RawValue>> = crate::model::json::read(payload).unwrap_or_default();
    raw.iter().filter_map(|message| crate::model::json::read(message.get()).ok()).collect()
}

impl HostMessage {
    /// An empty prompt that names no sender.
    pub fn anonymous() -> Self {
        Self { role: "user".to_owned(), ..Self::default() }
    }

    fn blocks(&self, kind: &str) -> impl Iterator<Item = &Value> {
        self.content.as_array().into_iter().flatten().filter(move |block| block["type"] == kind)
    }

    pub fn text(&self) -> String {
        match &self.content {
            Value::String(text) => text.clone(),
            _ => self.blocks("text").filter_map(|block| block["text"].as_str()).collect::<Vec<_>>().join("\n"),
        }
    }

    /// The same in every hook that shows this message, although the host and we rewrite its text,
    /// and a user message's time differs between the turn and the transcript.
    pub fn id(&self, screen: &Screen) -> String {
        let worded = || id::digest(&self.role, &screen.text(&envelope::unwrap(&self.text()).text));
        let time = self.timestamp.unwrap_or_default();
        match (self.role.as_str(), &self.idempotency_key, &self.response_id) {
            ("user", Some(key), _) => key.clone(),
            ("user", None, _) => worded(),
            (_, _, Some(response)) => format!("{response}@{time}"),
            _ => format!("{}@{time}", worded()),
        }
    }

    /// Who wrote this user message, if it says.
    pub fn caller(&self, place: &Caller) -> Option<Caller> {
        let Meta { sender_is_owner, sender_id, transport, .. } = &self.meta;
        let mut caller = identity::speaking(
            place,
            transport["channel"].as_str(),
            sender_id.as_deref(),
            *sender_is_owner == Some(true),
        );
        if !self.provenance.is_person() || envelope::is_host_prompt(self.content.as_str().unwrap_or_default()) {
            caller.mode = if place.mode == Mode::Person { Mode::Automatic } else { place.mode };
        } else if sender_is_owner.is_none() && sender_id.is_none() {
            return None;
        }
        Some(caller)
    }

    pub fn said(&self, screen: &Screen, now: Millis) -> Said {
        Said {
            id: self.id(screen),
            role: if self.role == "user" { Role::User } else { Role::Assistant },
            speaker: self.meta.sender_name.clone(),
            time: self.timestamp.unwrap_or(now),
            text: self.text(),
            from_tool: false,
        }
    }

    /// What a tool brought in from outside. Our own tools only repeat what was said.
    pub fn tool_output(&self, own_tools: &[&str]) -> Option<String> {
        (self.role == "toolResult" && !own_tools.contains(&self.tool_name.as_str())).then(|| self.text())
    }

    fn calls(&self, tool: &str) -> bool {
        self.blocks("toolCall").any(|call| call["name"] == tool || call["arguments"]["id"] == tool)
    }

    fn is_answer(&self) -> bool {
        // The host writes the replies to commands under its own name.
        let least = if self.blocks("toolCall").next().is_some() { REMARK } else { 1 };
        self.role == "assistant" && self.provider != "openclaw" && self.text().trim().len() >= least
    }
}

/// A user message and what followed it.
pub struct Turn<'a> {
    pub prompt: &'a HostMessage,
    rest: &'a [HostMessage],
    output: OnceCell<ToolOutput>,
}

pub fn turns(messages: &[HostMessage]) -> Vec<Turn<'_>> {
    let runs = messages.chunk_by(|_, next| next.role != "user").filter_map(<[_]>::split_first);
    runs.filter(|(first, _)| first.role == "user")
        .map(|(prompt, rest)| Turn { prompt, rest, output: OnceCell::new() })
        .collect()
}

/// The recall blocks that the model can still see: those that a prompt has kept, and the latest from our own tools.
pub fn blocks_in_view(messages: &[HostMessage]) -> String {
    // The host may trim the results of tools, but not those after this many of the last answers.
    const NEVER_TRIMMED: usize = 3;
    let answers = messages.iter().enumerate().filter(|(_, message)| message.role == "assistant");
    let recent = answers.rev().nth(NEVER_TRIMMED - 1).map_or(0, |(place, _)| place);
    let stays = |(place, message): &(usize, &HostMessage)| {
        message.role == "user" || (message.role == "toolResult" && *place >= recent)
    };
    let texts = messages.iter().enumerate().filter(stays).map(|(_, message)| message.text());
    texts.filter(|text| text.contains(envelope::TAG)).map(|text| envelope::unwrap(&text).recalled + "\n").collect()
}

/// Web chat keeps slash commands in the transcript.
pub fn is_command(text: &str) -> bool {
    let name = text.split_whitespace().next().and_then(|word| word.strip_prefix('/')).unwrap_or_default();
    name.starts_with(|c: char| c.is_ascii_lowercase()) && !name.contains(['/', '.'])
}

impl Turn<'_> {
    /// The assistant's answers. A turn that forgets something has none, as they might repeat it.
    pub fn answers(&self) -> impl Iterator<Item = &HostMessage> {
        let forgets = self.rest.iter().any(|message| message.calls("memory_forget"));
        self.rest.iter().filter(move |message| !forgets && message.is_answer())
    }

    pub fn quotes_tool(&self, answer: &str, own_tools: &[&str]) -> bool {
        let read = || {
            let output: Vec<String> = self.rest.iter().filter_map(|message| message.tool_output(own_tools)).collect();
            ToolOutput::new(&output.join("\n"), &self.prompt.text())
        };
        self.output.get_or_init(read).is_quoted_in(answer)
    }
}
