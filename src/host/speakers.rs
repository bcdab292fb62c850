//! Who is speaking in each chat. No one hook says it all, so the gate pieces it together.

use super::{
    hooks::Hook,
    identity::{self, Context, is_local},
    transcript::is_command,
};
use crate::{
    engine::CHATS,
    id, limits,
    remember::Said,
    scope::{self, Caller, Mode},
    settings::Settings,
};
use lru::LruCache;
use std::collections::VecDeque;

const ARRIVALS: usize = 32;
/// How much of a turn's prompt and tool output is kept to tell a quotation by.
const TURN_BYTES: usize = 200_000;

/// A user message that the host wrote to its transcript.
struct Arrival {
    id: String,
    caller: Caller,
    /// Until its turn begins. Only then does the host say whether a person sent it.
    waiting: Option<Said>,
}

#[derive(Default)]
pub struct Chat {
    arrivals: VecDeque<Arrival>,
    /// Whose turn is running, or ran last.
    pub turn: Option<Caller>,
    /// The id and text of that turn's prompt.
    pub prompt: Option<(String, String)>,
    pub tool_output: String,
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
            self.prompt = said.last().map(|said| (said.id.clone(), head(&said.text, TURN_BYTES).to_owned()));
        }
        self.turn = Some(caller.clone());
        self.tool_output = String::new();
        self.running = true;
        said
    }
}

pub struct Speakers {
    chats: LruCache<String, Chat>,
    /// What the host last said of a sender, by [`sender_key`].
    senders: LruCache<String, (bool, Option<String>)>,
    /// Chats known to be groups. With `session.groupScope: "main"` their session key does not show it.
    groups: LruCache<(String, String), ()>,
    /// Who last had a turn in each chat of a channel. A subagent can start before we hear whose it is.
    last_in: LruCache<String, Caller>,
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
        Self { chats, senders, groups: LruCache::new(CHATS), last_in: LruCache::new(CHATS), runs: LruCache::new(CHATS) }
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
            self.senders.get_or_insert_mut(key, Default::default).0 = owner;
        }
    }

    /// The host may write one message twice.
    pub fn note_arrival(&mut self, key: &str, channel: Option<&str>, caller: Caller, mut said: Said) {
        // No more is held than it takes to be refused.
        said.text.truncate(said.text.ceil_char_boundary(limits::MESSAGE.most + 1));
        said.text.shrink_to_fit();
        if caller.mode != Mode::Automatic {
            self.senders.put(sender_key(key, channel, caller.sender.as_deref()), (caller.owner, caller.sender.clone()));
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
            self.last_in.put(key, caller.clone());
        }
    }

    /// Whose turn has ended.
    pub fn end_turn(&mut self, context: &Context, settings: &Settings) -> Caller {
        let begun = context.run_id.clone().and_then(|run| self.runs.pop(&(context.key().to_owned(), run)));
        let caller = begun.unwrap_or_else(|| self.identify(context, settings));
        let overtaken = self.runs.iter().any(|((key, _), other)| key == context.key() && *other != caller);
        self.chat(context.key()).running &= overtaken;
        // An owner flag that names nobody must not pass to the next turn that names nobody.
        let key = sender_key(context.key(), context.channel(), None);
        if self.senders.peek(&key).is_some_and(|(owner, _)| *owner) {
            self.senders.pop(&key);
        }
        caller
    }

    pub fn identify(&mut self, context: &Context, settings: &Settings) -> Caller {
        let mut place = identity::place(context.key(), context.agent_id.as_deref());
        if place.mode == Mode::Subagent {
            return self.requester(context, place);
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
        if [channel, context.chat()].into_iter().flatten().any(|name| scope::is_excluded(&settings.config, name)) {
            place.mode = Mode::Excluded;
        }
        let (flag, named) = self.senders.get(&sender_key(context.key(), channel, context.sender())).cloned().unzip();
        let owners = settings.host.as_ref().map_or(&[][..], |host| &host.owners);
        let owner = context.owner().or(flag).unwrap_or_else(|| match (channel, context.sender()) {
            // Only the gateway's token opens web chat.
            (Some(channel), Some(sender)) => is_local(Some(channel)) || identity::is_listed(owners, channel, sender),
            _ => false,
        });
        let sender = if is_local(channel) && !owner { named.flatten() } else { context.sender().map(str::to_owned) };
        identity::speaking(&place, channel, sender.as_deref(), owner)
    }

    /// A subagent stands in for its requester. If we cannot tell who that is, it gets nothing.
    fn requester(&mut self, context: &Context, place: Caller) -> Caller {
        let linked = self.chat(context.key()).requester.clone();
        let requester = linked.or_else(|| self.last_in.get(&chat_key(&place, context)?).cloned());
        match requester {
            Some(caller) if matches!(caller.mode, Mode::Person | Mode::Subagent) => {
                Caller { mode: Mode::Subagent, ..caller }
            }
            Some(caller) => caller,
            None => place,
        }
    }
}
