//! Who is speaking in each chat. No one hook says it all, so the gate pieces it together.

use super::{chat::Chat, rooms::Rooms};
use crate::{
    config::settings::Settings,
    exchange::transcripts::identity::{self, Context, is_local},
    memory::remember::Said,
    model::{
        limits::{self, CHATS},
        scope::{self, Caller, Mode},
    },
};
use lru::LruCache;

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
    pub rooms: Rooms,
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
        Self { chats, senders, rooms: Rooms::new(), last_speaker: LruCache::new(CHATS), runs: LruCache::new(CHATS) }
    }

    pub fn chat(&mut self, key: &str) -> &mut Chat {
        self.chats.get_or_insert_mut(key.to_owned(), Chat::default)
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
        self.chat(key).add_arrival(caller, said);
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
        place = self.rooms.locate(place, context, settings);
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
        self.chat(child).requester = self.chat(parent).speaker();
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
