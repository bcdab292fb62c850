//! Grouping the host's messages into turns, and finding what the assistant answered in each.

use super::message::{HostMessage, Sending};
use crate::{
    memory::remember::{Said, quoting::ToolOutput},
    model::{authorship, ports::Millis, scope::Caller},
};
use screen::Screen;
use serde_json::Value;
use std::cell::OnceCell;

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

/// Whether a call's arguments name no other chat than the one that `asker` wrote in.
fn is_addressed_to(asker: &Caller, arguments: &Value) -> bool {
    let given = |field: &str| Some(&arguments[field]).filter(|value| !value.is_null() && **value != "");
    let is_here = |target: &Value| {
        let target = target.as_str().map_or_else(|| target.to_string(), str::to_owned);
        asker
            .group
            .as_ref()
            .or(asker.sender.as_ref())
            .is_some_and(|id| format!(":{target}").ends_with(&format!(":{id}")))
    };
    given("channel").is_none_or(|channel| channel.as_str() == asker.channel.as_deref())
        && ["target", "to", "channelId"].into_iter().filter_map(given).all(is_here)
        && arguments["targets"].as_array().is_none_or(|targets| targets.iter().all(is_here))
}

/// Whether what was sent reached the chat that `asker` wrote in.
fn reached(asker: &Caller, sent: &Sending, result: &HostMessage) -> bool {
    // The host's `tool_call` wraps the result.
    let details = result.details.pointer("/result/details").unwrap_or(&result.details);
    let delivery = &details["messageDelivery"];
    let has_failed = result.is_error
        || sent.arguments["dryRun"] == true
        || details["ok"] == false
        || delivery["status"].as_str().is_some_and(|status| status != "settled");
    let is_marked = delivery["sourceReplyDelivered"] == true
        || details["sourceReplyRoute"] == "current-source"
        || details["sourceReplySink"] == "internal-ui";
    !has_failed && (is_marked || is_addressed_to(asker, sent.arguments))
}

impl Turn<'_> {
    /// Then its answers might repeat what was forgotten.
    pub fn forgets(&self) -> bool {
        self.rest.iter().any(HostMessage::forgets)
    }

    fn result_of(&self, sent: &Sending) -> Option<&HostMessage> {
        self.rest.iter().find(|message| message.tool_call_id.as_deref() == Some(sent.call))
    }

    /// What the assistant told `asker`, in its reply or through the message tool.
    pub fn answers(&self, asker: &Caller, screen: &Screen, now: Millis) -> Vec<Said> {
        let mut answers = Vec::new();
        for message in self.rest {
            answers.extend(message.is_answer().then(|| message.said(screen, now)));
            let arrived = |sent: &Sending| self.result_of(sent).is_some_and(|result| reached(asker, sent, result));
            let said = |sent: Sending| HostMessage::worded_answer(sent.text, message.time()).said(screen, now);
            answers.extend(message.sends().filter(arrived).map(said));
        }
        answers
    }

    /// Whether `answer` is taken from a tool's output, or from what came with the prompt.
    pub fn quotes_outside(&self, answer: &str, own_tools: &[&str]) -> bool {
        let read = || {
            // A receipt only repeats what the assistant sent.
            let sent = Vec::from_iter(self.rest.iter().flat_map(HostMessage::sends).map(|sent| sent.call));
            let is_receipt =
                |message: &&HostMessage| message.tool_call_id.as_deref().is_some_and(|id| sent.contains(&id));
            let results = self.rest.iter().filter(|message| !is_receipt(message));
            let prompt = authorship::split(&self.prompt.text());
            let output = results.filter_map(|message| message.tool_output(own_tools)).chain([prompt.foreign_text()]);
            ToolOutput::new(Vec::from_iter(output).join("\n").trim(), &prompt.own)
        };
        self.output.get_or_init(read).is_quoted_in(answer)
    }
}
