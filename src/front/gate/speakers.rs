//! Who is speaking in each chat. No one hook says it all, so the gate pieces it together.

use super::hooks::Hook;
use crate::{
    config::settings::Settings,
    exchange::transcripts::{
        identity::{self, Context, is_local},
        message::is_command,
    },
    memory::remember::Said,
    model::{
        id,
        limits::{self, CHATS},
        scope::{self, Caller, Mode},
    },
};
use lru::LruCache;
use std::collections::VecDeque;

/// How many of a chat's latest user messages are kept.
const ARRIVALS: usize = 32;
/// How much of a turn's prompt and tool output is kept, to recognise text that a tool call quotes from them.
const TURN_BYTES: usize = 200_000;

/// A user message that the host wrote to its transcript.
struct Arrival {
    id: String,
    caller: Caller,
    /// Until its turn begins. Only then does the host say whether a person sent it.
    waiting: Option<Said>,
}

struct Prompt {
    id: String,
    text: String,
}

#[derive(Default)]
pub struct Chat {
    arrivals: VecDeque<Arrival>,
    turn: Option<Caller>,
    prompt: Option<Prompt>,
    tool_output: String,
    running: bool,
    /// For a subagent, whom it works for.
    requester: Option<Caller>,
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

    /// Whether that turn has yet to end.
    pub fn is_running(&self) -> bool {
        self.running
    }

    pub fn prompt_id(&self) -> Option<String> {
        self.prompt.as_ref().map(|prompt| prompt.id.clone())
    }

    pub fn prompt_text(&self) -> Option<String> {
        self.prompt.as_ref().map(|prompt| prompt.text.clone())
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
        if room > 0 {
            self.tool_output.extend([head(text, room), "\n"]);
        }
    }

    /// Starts `caller`'s turn, and hands over what they wrote since their last.
    pub fn begin_turn(&mut self, caller: &Caller, prompt: &str) -> Vec<Said> {
        let same = |other: &Caller| {
            other.owner == caller.owner && (other.sender == caller.sender || is_local(other.channel.as_deref()))
        };
        let prompted = |said: &Said| !said.text.trim().is_empty() && prompt.contains(said.text.trim());
        // Other people's messages may be queued in the same session, and must stay theirs.
        let belongs = |arrival: &Arrival, said: &Said| match (caller.mode, arrival.caller.mode) {
            (Mode::Automatic, Mode::Person) => arrival.caller.sender.is_none() && prompted(said),
            (Mode::Person | Mode::Excluded, mode) => mode == Mode::Person && same(&arrival.caller),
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
            self.prompt =
                said.last().map(|said| Prompt { id: said.id.clone(), text: head(&said.text, TURN_BYTES).to_owned() });
        }
        self.turn = Some(caller.clone());
        self.tool_output = String::new();
        self.running = true;
        said
    }
}

/// What the host last said of a sender.
#[derive(Clone, Default)]
struct Sender {
    owner: bool,
    id: Option<String>,
}

pub struct Speakers {
    chats: LruCache<String, Chat>,
    /// By [`sender_key`].
    senders: LruCache<String, Sender>,
    /// Chats known to be groups. With `session.groupScope: "main"` their session key does not show it.
    groups: LruCache<(String, String), ()>,
    /// Who last had a turn in each chat of a channel. A subagent can start before we hear whose it is.
    last_speaker: LruCache<String, Caller>,
    /// Whose each running turn is. By its end, someone else may have written to the session.
    runs: LruCache<(String, String), Caller>,
}

fn sender_key(session: &str, channel: Option<&str>, sender: Option<&str>) -> String {
    match sender {
        _ if is_local(channel) => session.to_owned(),
        Some(sender) => format!("{channel:?}{sender}"),
        None => format!("{session}{channel:?}"),
    }
}

fn chat_key(place: &Caller, context: &Context) -> Option<String> {
    Some(format!("{:?}", (&place.agent, context.channel(), context.chat()?)))
}

impl Speakers {
    pub fn new() -> Self {
        let (chats, senders) = (LruCache::new(CHATS), LruCache::new(CHATS));
        Self {
            chats,
            senders,
            groups: LruCache::new(CHATS),
            last_speaker: LruCache::new(CHATS),
            runs: LruCache::new(CHATS),
        }
    }

    pub fn chat(&mut self, key: &str) -> &mut Chat {
        self.chats.get_or_insert_mut(key.to_owned(), Chat::default)
    }

    pub fn note_address(&mut self, address: &str) {
        if let Some(group) = identity::group_in(address) {
            self.groups.put(group, ());
        }
    }

    /// Notes the owner flag of a context that has one.
    pub fn note_context(&mut self, context: &Context) {
        if let Some(owner) = context.owner() {
            let key = sender_key(context.key(), context.channel(), context.sender());
            self.senders.get_or_insert_mut(key, Sender::default).owner = owner;
        }
    }

    /// The host may write one message twice.
    pub fn note_arrival(&mut self, key: &str, channel: Option<&str>, caller: Caller, mut said: Said) {
        // One byte past the limit is enough for the engine to refuse it.
        said.text.truncate(said.text.ceil_char_boundary(limits::MESSAGE.most + 1));
        said.text.shrink_to_fit();
        if caller.mode != Mode::Automatic {
            let sender = Sender { owner: caller.owner, id: caller.sender.clone() };
            self.senders.put(sender_key(key, channel, caller.sender.as_deref()), sender);
        }
        let arrivals = &mut self.chat(key).arrivals;
        if arrivals.iter().all(|arrival| arrival.id != said.id) {
            if arrivals.len() == ARRIVALS {
                arrivals.pop_front();
            }
            arrivals.push_back(Arrival { id: said.id.clone(), caller, waiting: Some(said) });
        }
    }

    pub fn note_turn(&mut self, context: &Context, caller: &Caller) {
        if let Some(run) = &context.run_id {
            self.runs.put((context.key().to_owned(), run.clone()), caller.clone());
        }
        if let Some(key) =
            chat_key(caller, context).filter(|_| !matches!(caller.mode, Mode::Subagent | Mode::Automatic))
        {
            self.last_speaker.put(key, caller.clone());
        }
    }

    /// Whose turn has ended.
    pub fn end_turn(&mut self, context: &Context, settings: &Settings) -> Caller {
        let begun = context.run_id.clone().and_then(|run| self.runs.pop(&(context.key().to_owned(), run)));
        let caller = begun.unwrap_or_else(|| self.identify(context, settings));
        let other_turn_runs = self.runs.iter().any(|((key, _), other)| key == context.key() && *other != caller);
        self.chat(context.key()).running &= other_turn_runs;
        // An owner flag that names nobody must not pass to the next turn that names nobody.
        let key = sender_key(context.key(), context.channel(), None);
        if self.senders.peek(&key).is_some_and(|sender| sender.owner) {
            self.senders.pop(&key);
        }
        caller
    }

    pub fn identify(&mut self, context: &Context, settings: &Settings) -> Caller {
        let mut place = identity::place(context.key(), context.agent_id.as_deref());
        if place.mode == Mode::Subagent {
            return self.identify_subagent(context, place);
        }
        let channel = context.channel();
        let chat = channel.zip(context.chat()).map(|(channel, chat)| (channel.to_owned(), chat.to_owned()));
        let group =
            context.from.as_deref().and_then(identity::group_in).or(chat.filter(|chat| self.groups.contains(chat)));
        if place.group.is_none() {
            (place.channel, place.group) = group.unzip();
        }
        if place.mode == Mode::Person && context.is_automatic() {
            place.mode = Mode::Automatic;
        }
        if [channel, context.chat()].into_iter().flatten().any(|name| scope::is_excluded(&settings.policy, name)) {
            place.mode = Mode::Excluded;
        }
        let known = self.senders.get(&sender_key(context.key(), channel, context.sender())).cloned();
        let owners = settings.host.as_ref().map_or(&[][..], |host| &host.owners);
        let owner = context.owner().or(known.as_ref().map(|known| known.owner)).unwrap_or_else(|| {
            match (channel, context.sender()) {
                // Only the gateway's token opens web chat.
                (Some(channel), Some(sender)) => {
                    is_local(Some(channel)) || identity::is_listed(owners, channel, sender)
                }
                _ => false,
            }
        });
        let sender = if is_local(channel) && !owner {
            known.and_then(|known| known.id)
        } else {
            context.sender().map(str::to_owned)
        };
        identity::speaking(&place, channel, sender.as_deref(), owner)
    }

    /// Has the subagent `child` work for whoever has the turn in `parent`.
    pub fn note_subagent(&mut self, child: &str, parent: &str) {
        self.chat(child).requester = self.chat(parent).turn.clone();
    }

    pub fn requester_of(&mut self, child: &str) -> Option<Caller> {
        self.chat(child).requester.clone()
    }

    /// A subagent stands in for its requester. If we cannot tell who that is, it gets nothing.
    fn identify_subagent(&mut self, context: &Context, place: Caller) -> Caller {
        let linked = self.requester_of(context.key());
        let requester = linked.or_else(|| self.last_speaker.get(&chat_key(&place, context)?).cloned());
        match requester {
            Some(caller) if matches!(caller.mode, Mode::Person | Mode::Subagent) => {
                Caller { mode: Mode::Subagent, ..caller }
            }
            Some(caller) => caller,
            None => place,
        }
    }
}
