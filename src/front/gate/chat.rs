//! What the gate knows of one chat: who wrote its latest messages, and the turn that is running.

use super::hooks::Hook;
use crate::{
    exchange::transcripts::{history::Witnessed, identity::is_local, message::is_command},
    memory::remember::Said,
    model::{
        authorship, id,
        scope::{Caller, Mode},
    },
};
use serde_json::Value;
use std::collections::VecDeque;

/// How many of a chat's latest user messages are kept.
const ARRIVALS: usize = 32;
/// How much of a turn's prompt and tool output is kept, to recognise text that a tool call quotes from them.
const TURN_BYTES: usize = 200_000;

/// Enough of a prompt to know a copy of it by.
const OPENING_BYTES: usize = 2_000;
const CALLS: usize = 100;

/// A user message that the host wrote to its transcript.
struct Arrival {
    id: String,
    caller: Caller,
    /// Until its turn begins. Only then does the host say whether a person sent it.
    waiting: Option<Said>,
}

struct Prompt {
    id: String,
    /// Its sender's own words, and what came with them.
    text: String,
    foreign: String,
    /// As it was written.
    opening: String,
}

impl Prompt {
    fn of(said: &Said) -> Self {
        let split = authorship::split(&said.text);
        Self {
            id: said.id.clone(),
            text: head(&split.own, TURN_BYTES).to_owned(),
            foreign: head(&split.foreign_text(), TURN_BYTES).to_owned(),
            opening: head(authorship::unforwarded(&said.text), OPENING_BYTES).to_owned(),
        }
    }
}

#[derive(Default)]
pub struct Chat {
    arrivals: VecDeque<Arrival>,
    turn: Option<Caller>,
    prompt: Option<Prompt>,
    tool_output: String,
    /// The calls that bear on what is stored of the turn, as the host's messages.
    calls: Vec<Value>,
    /// Whether that turn has yet to end.
    pub running: bool,
    /// For a subagent, whom it works for.
    pub requester: Option<Caller>,
    /// The hook that began the running turn, and a digest of its prompt.
    opened_by: Option<(Hook, String)>,
}

fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

impl Chat {
    /// Whose turn is running, or ran last.
    pub fn speaker(&self) -> Option<Caller> {
        self.turn.clone()
    }

    pub fn prompt_id(&self) -> Option<String> {
        self.prompt.as_ref().map(|prompt| prompt.id.clone())
    }

    pub fn prompt_text(&self) -> Option<String> {
        self.prompt.as_ref().map(|prompt| prompt.text.clone())
    }

    pub fn foreign(&self) -> &str {
        self.prompt.as_ref().map_or("", |prompt| &prompt.foreign)
    }

    /// What some runners leave out of the messages of the turn.
    pub fn witnessed(&self) -> Witnessed {
        Witnessed {
            prompt: self.prompt.as_ref().map(|prompt| (prompt.id.clone(), prompt.opening.clone())),
            calls: self.calls.clone(),
            outside: format!("{}\n{}", self.foreign(), self.tool_output),
        }
    }

    pub fn add_arrival(&mut self, caller: Caller, said: Said) {
        if self.arrivals.iter().all(|arrival| arrival.id != said.id) {
            if self.arrivals.len() == ARRIVALS {
                self.arrivals.pop_front();
            }
            self.arrivals.push_back(Arrival { id: said.id.clone(), caller, waiting: Some(said) });
        }
    }

    pub fn has_call(&self, id: &str) -> bool {
        self.calls.iter().any(|message| message["toolCallId"] == id)
    }

    pub fn add_call(&mut self, messages: [Value; 2]) {
        if self.calls.len() < 2 * CALLS {
            self.calls.extend(messages);
        }
    }

    /// Who wrote the latest user messages, by id.
    pub fn known(&self) -> Vec<(String, Caller)> {
        self.arrivals.iter().map(|arrival| (arrival.id.clone(), arrival.caller.clone())).collect()
    }

    pub fn waiting(&self) -> Vec<Said> {
        self.arrivals.iter().filter_map(|arrival| arrival.waiting.clone()).collect()
    }

    /// Whether another hook has already begun the turn for this prompt.
    pub fn is_second_hook(&mut self, hook: Hook, prompt: &str) -> bool {
        let digest = id::digest("", prompt);
        let second = self.opened_by.take().is_some_and(|(first, same)| first != hook && same == digest);
        self.opened_by = (!second).then_some((hook, digest));
        second
    }

    /// What the turn's tools have returned so far.
    pub fn tool_output(&self) -> &str {
        &self.tool_output
    }

    pub fn add_tool_output(&mut self, text: &str) {
        let room = TURN_BYTES.saturating_sub(self.tool_output.len());
        // Two hooks may bring the same output.
        if room > 0 && !self.tool_output.contains(text) {
            self.tool_output.extend([head(text, room), "\n"]);
        }
    }

    /// Starts `caller`'s turn, and hands over what they wrote since their last.
    pub fn begin_turn(&mut self, caller: &Caller, prompt: &str) -> Vec<Said> {
        let same = |other: &Caller| {
            other.owner == caller.owner && (other.sender == caller.sender || is_local(other.channel.as_deref()))
        };
        let prompted = |said: &Said| {
            let text = authorship::unforwarded(&said.text).trim();
            !text.is_empty() && prompt.contains(text)
        };
        // Other people's messages may be queued in the same session, and must stay theirs.
        let belongs = |arrival: &Arrival, said: &Said| match (caller.mode, arrival.caller.mode) {
            (Mode::Automatic, Mode::Person) => arrival.caller.sender.is_none() && prompted(said),
            // Where a group shares the session, what its member wrote may have been meant for their direct chat.
            (Mode::Person | Mode::Excluded, mode) => {
                let is_here = caller.group.is_none() || arrival.caller.group.is_some() || prompted(said);
                mode == Mode::Person && same(&arrival.caller) && is_here
            }
            _ => true,
        };
        let mut said = Vec::new();
        for arrival in &mut self.arrivals {
            if arrival.waiting.as_ref().is_some_and(|said| belongs(arrival, said)) {
                arrival.caller = caller.clone();
                // A slash command is written like a message, but no turn follows it.
                said.extend(arrival.waiting.take().filter(|said| !is_command(&said.text) || prompted(said)));
            }
        }
        if !said.is_empty() || self.turn.as_ref() != Some(caller) {
            self.prompt = said.last().map(Prompt::of);
        }
        self.turn = Some(caller.clone());
        (self.tool_output, self.calls) = Default::default();
        self.running = true;
        said
    }
}
