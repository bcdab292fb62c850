//! Reading the host's messages.

use super::identity::{self, Provenance};
use crate::{
    memory::remember::Said,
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
use serde_json::{Value, json};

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
    api: String,
    #[serde(deserialize_with = "lenient")]
    tool_name: String,
    #[serde(deserialize_with = "name")]
    pub tool_call_id: Option<String>,
    #[serde(deserialize_with = "lenient")]
    pub is_error: bool,
    pub details: Value,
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
    /// Codex's name for its place in the turn.
    #[serde(deserialize_with = "lenient")]
    mirror_identity: String,
}

const MESSAGE_TOOL: &str = "message";
pub const FORGET_TOOL: &str = "memory_forget";
/// The actions of the message tool that say something, and the arguments that may hold the words.
const SENDING: [&str; 6] = ["send", "reply", "thread-reply", "sendWithEffect", "sendAttachment", "upload-file"];
const WORDS: [&str; 5] = ["message", "SendMessage", "content", "text", "caption"];

/// A call of the message tool that says something.
pub struct Sending<'a> {
    pub call: &'a str,
    pub arguments: &'a Value,
    pub text: &'a str,
}

/// A tool's name without that of the MCP server that offers it.
fn bare(tool: &str) -> &str {
    tool.rsplit("__").next().unwrap_or(tool)
}

/// A call and its result, as the host writes them.
pub fn tool_use(id: &str, tool: &str, arguments: &Value, result: &Value, ok: bool) -> [Value; 2] {
    let content = if result.is_object() { &result["content"] } else { result };
    [
        json!({ "role": "assistant", "content": [{ "type": "toolCall", "id": id, "name": tool, "arguments": arguments }] }),
        json!({
            "role": "toolResult", "toolCallId": id, "toolName": tool, "isError": !ok, "content": content,
            "details": result["details"],
        }),
    ]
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

    /// An answer that is known by its words alone, as those of Claude Code are.
    pub fn worded_answer(text: &str, timestamp: Option<Millis>) -> Self {
        Self { role: "assistant".to_owned(), content: text.into(), api: "cli".to_owned(), timestamp, ..Self::default() }
    }

    pub fn time(&self) -> Option<Millis> {
        self.timestamp
    }

    pub fn transport(&self, field: &str) -> Option<&str> {
        self.meta.transport[field].as_str()
    }

    fn blocks(&self, kind: &str) -> impl Iterator<Item = &Value> {
        self.content.as_array().into_iter().flatten().filter(move |block| block["type"] == kind)
    }

    pub fn text(&self) -> String {
        match &self.content {
            Value::String(text) => text.clone(),
            _ => {
                let blocks = self.blocks("text").chain(self.blocks("toolResult"));
                Vec::from_iter(blocks.filter_map(|block| block["text"].as_str().or(block["content"].as_str())))
                    .join("\n")
            }
        }
    }

    /// A CLI runner makes its answer up anew for each hook, each time with another timestamp.
    fn is_from_cli(&self) -> bool {
        self.role == "assistant"
            && (["cli", "responses"].contains(&self.api.as_str()) || self.provider.ends_with("-cli"))
    }

    /// The same in every hook that shows this message, although the host and we rewrite its text,
    /// and a user message's time differs between the turn and the transcript.
    pub fn id(&self, screen: &Screen) -> String {
        let worded = || id::digest(&self.role, &screen.text(&envelope::unwrap(&self.text()).text));
        let time = self.timestamp.unwrap_or_default();
        match (self.role.as_str(), &self.idempotency_key, &self.response_id) {
            ("user", Some(key), _) => key.clone(),
            ("user", None, _) => worded(),
            (_, _, None) if self.is_from_cli() => worded(),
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
        let id = self.id(screen);
        Said {
            former_id: self.timestamp.filter(|_| self.is_from_cli()).map(|time| format!("{id}@{time}")),
            id,
            role: if self.role == "user" { Role::User } else { Role::Assistant },
            speaker: self.meta.sender_name.clone(),
            time: self.timestamp.unwrap_or(now),
            text: self.text(),
            from_tool: false,
        }
    }

    /// What a tool brought in from outside. Our own tools only repeat what was said.
    pub fn tool_output(&self, own_tools: &[&str]) -> Option<String> {
        (self.role == "toolResult" && !own_tools.contains(&bare(&self.tool_name))).then(|| self.text())
    }

    /// The id and the arguments of each call of `tool`, which may go through the host's `tool_call`.
    fn calls(&self, tool: &'static str) -> impl Iterator<Item = (&str, &Value)> {
        self.blocks("toolCall").filter_map(move |call| {
            let (id, arguments) = (call["id"].as_str().unwrap_or_default(), &call["arguments"]);
            match bare(call["name"].as_str()?) == tool {
                true => Some((id, arguments)),
                false => (arguments["id"] == tool).then(|| (id, &arguments["args"])),
            }
        })
    }

    pub fn forgets(&self) -> bool {
        self.calls(FORGET_TOOL).next().is_some()
    }

    pub fn sends(&self) -> impl Iterator<Item = Sending<'_>> {
        self.calls(MESSAGE_TOOL).filter_map(|(call, arguments)| {
            let words = WORDS.iter().filter_map(|field| arguments[field].as_str()).find(|text| !text.trim().is_empty());
            let says = arguments["action"].as_str().is_none_or(|action| SENDING.contains(&action));
            Some(Sending { call, arguments, text: words.filter(|_| says)? })
        })
    }

    pub fn is_answer(&self) -> bool {
        let is_remark = self.blocks("toolCall").next().is_some() || self.meta.mirror_identity.contains(":commentary:");
        // The host writes the replies to commands under its own name.
        self.role == "assistant"
            && self.provider != "openclaw"
            && self.text().trim().len() >= if is_remark { REMARK } else { 1 }
    }
}

/// The ids of the messages that the model can see.
pub fn ids_in_view(messages: &[HostMessage], screen: &Screen) -> Vec<String> {
    let sent =
        messages.iter().flat_map(HostMessage::sends).map(|sent| HostMessage::worded_answer(sent.text, None).id(screen));
    messages.iter().map(|message| message.id(screen)).chain(sent).collect()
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
