//! Whether a chat is a direct one or a group, and which group, where its session key does not say.

use super::inbound::Inbound;
use crate::{
    config::settings::Settings,
    exchange::transcripts::identity::{self, Context, is_local},
    model::{
        limits::CHATS,
        scope::{Caller, Mode},
    },
};
use lru::LruCache;

#[derive(Clone, Debug, PartialEq)]
enum Room {
    Direct,
    Group(String),
}

/// A channel, and one of its ids or addresses.
type Key = (String, String);

fn key(channel: &str, id: &str) -> Key {
    (channel.to_lowercase(), id.to_lowercase())
}

/// What the form of a chat's id shows.
fn by_id(channel: &str, chat: &str, sender: Option<&str>) -> Option<Room> {
    let is_senders = sender.map(|sender| sender.trim_start_matches("uuid:") == chat.trim_start_matches("uuid:"));
    let is_group = match channel {
        _ if is_senders == Some(true) => false,
        _ if chat.ends_with("@g.us") || chat.starts_with("group:") => true,
        "whatsapp" | "signal" if chat.starts_with('+') => false,
        "whatsapp" if chat.ends_with("@s.whatsapp.net") || chat.ends_with("@lid") => false,
        "signal" if is_senders == Some(false) => true,
        "telegram" if chat.starts_with('-') => true,
        "telegram" if chat.parse::<u64>().is_ok() => false,
        "slack" if chat.starts_with(['C', 'G', 'D']) => !chat.starts_with('D'),
        _ => return None,
    };
    Some(if is_group { Room::Group(chat.trim_start_matches("group:").to_owned()) } else { Room::Direct })
}

/// What the addresses of a message or a command show.
fn by_address(channel: &str, from: &str, to: Option<&str>, sender: Option<&str>) -> Option<Room> {
    let chat = from.strip_prefix(channel).and_then(|rest| rest.strip_prefix(':')).unwrap_or(from);
    match identity::group_in(&format!("{channel}:{chat}")) {
        Some((_, group)) => Some(Room::Group(group)),
        // These two name the sender in a group too.
        None if ["feishu", "googlechat"].contains(&channel) => to?.starts_with("user:").then_some(Room::Direct),
        None => by_id(channel, chat, sender),
    }
}

pub struct Rooms {
    /// By the chat's id.
    chats: LruCache<Key, Room>,
    /// By the address that a message came from, which is all that a command has.
    addresses: LruCache<Key, Room>,
    /// Where each sender last wrote.
    senders: LruCache<Key, Room>,
    /// The channel of each thread that passes for a channel of its own, as on Discord, if that is known.
    threads: LruCache<Key, Option<String>>,
    /// Who first wrote a forwarded message, by its sender and id.
    forwards: LruCache<(Key, String), String>,
}

impl Rooms {
    pub fn new() -> Self {
        Self {
            chats: LruCache::new(CHATS),
            addresses: LruCache::new(CHATS),
            senders: LruCache::new(CHATS),
            threads: LruCache::new(CHATS),
            forwards: LruCache::new(CHATS),
        }
    }

    pub fn note_inbound(&mut self, inbound: &Inbound) {
        let Some(channel) = inbound.channel().filter(|channel| !is_local(Some(channel))) else { return };
        let message = inbound.message_sid_full.as_ref().or(inbound.message_sid.as_ref());
        if let Some((from, message)) = inbound.forwarded_from.as_ref().zip(message) {
            let sender = key(channel, inbound.sender_id.as_deref().unwrap_or_default());
            self.forwards.put((sender, message.clone()), from.clone());
        }
        let chat = inbound.native_channel_id.as_ref().or(inbound.chat_id.as_ref());
        let group = inbound.from.as_deref().and_then(identity::group_in).map(|(_, group)| group);
        if let Some(thread) =
            inbound.message_thread_id.as_ref().filter(|&id| [group.as_ref(), chat].contains(&Some(id)))
        {
            self.note_thread(channel, thread, inbound.thread_parent_id.as_deref());
        }
        let room = match inbound.chat_type.as_deref() {
            None => return,
            Some("direct") => Room::Direct,
            Some(_) => Room::Group(group.or(chat.cloned()).unwrap_or_default()),
        };
        for (table, id) in [(&mut self.chats, chat), (&mut self.addresses, inbound.from.as_ref())] {
            if let Some(id) = id {
                table.put(key(channel, id), room.clone());
            }
        }
    }

    /// `context` is that of a message hook.
    pub fn note_received(&mut self, context: &Context, thread: Option<&str>) {
        let (Some(channel), Some(from)) = (context.channel(), &context.from) else { return };
        let room = by_address(channel, from, context.to.as_deref(), context.sender());
        if let Some(Room::Group(group)) = &room {
            self.chats.get_or_insert(key(channel, group), || Room::Group(group.clone()));
            if thread == Some(group) || context.thread_parent_id.is_some() {
                self.note_thread(channel, group, context.thread_parent_id.as_deref());
            }
        }
        let sender = key(channel, context.sender().unwrap_or_default());
        self.senders.put(sender, room.unwrap_or(Room::Group(String::new())));
    }

    fn note_thread(&mut self, channel: &str, thread: &str, parent: Option<&str>) {
        let known = self.threads.get_or_insert_mut(key(channel, thread), || None);
        *known = parent.map(str::to_owned).or(known.take());
    }

    pub fn forwarded_from(&mut self, channel: &str, sender: &str, message: &str) -> Option<String> {
        self.forwards.get(&(key(channel, sender), message.to_owned())).cloned()
    }

    fn room(&mut self, channel: &str, context: &Context) -> Option<Room> {
        if let Some(from) = &context.from {
            let noted = self.addresses.get(&key(channel, from)).cloned();
            return noted.or_else(|| by_address(channel, from, context.to.as_deref(), context.sender()));
        }
        let chat = context.chat()?;
        let noted = self.chats.get(&key(channel, chat)).cloned();
        noted.or_else(|| by_id(channel, chat, context.sender())).or_else(|| {
            self.senders.get(&key(channel, context.sender()?)).filter(|room| **room == Room::Direct).cloned()
        })
    }

    /// The place of a session key, with the group that `context` shows it to be in.
    pub fn locate(&mut self, mut place: Caller, context: &Context, settings: &Settings) -> Caller {
        let is_open = place.group.is_none() && identity::peer(context.key()).is_none();
        if let Some(channel) = context.channel().filter(|channel| is_open && !identity::is_undelivered(Some(channel))) {
            // Taken for a direct chat, a group would be told what is private.
            let in_doubt = || Room::Group(context.chat().unwrap_or_default().to_owned());
            let room = self.room(channel, context).or_else(|| settings.groups_in_main().then(in_doubt));
            if let Some(Room::Group(group)) = room {
                (place.channel, place.group) = (Some(channel.to_owned()), Some(group));
            }
        }
        let Some((channel, group)) = place.channel.as_deref().zip(place.group.as_deref()) else { return place };
        let named = context.thread_parent_id.clone().filter(|_| channel == "discord");
        let Some(parent) = named.map(Some).or_else(|| self.threads.get(&key(channel, group)).cloned()) else {
            return place;
        };
        if settings.policy.excludes_thread(&place, parent.as_deref()) {
            place.mode = Mode::Excluded;
        }
        Caller { group: parent.or(place.group.clone()), ..place }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn group(id: &str) -> Option<Room> {
        Some(Room::Group(id.to_owned()))
    }

    #[test]
    fn some_channels_ids_tell_a_group_from_a_direct_chat() {
        for (channel, chat, sender, room) in [
            ("whatsapp", "120363001@g.us", "+15550001", group("120363001@g.us")),
            ("whatsapp", "+15550001", "77@lid", Some(Room::Direct)),
            ("signal", "AbC+/=", "+15550001", group("AbC+/=")),
            ("signal", "7d-1", "uuid:7d-1", Some(Room::Direct)),
            ("telegram", "-100501", "42", group("-100501")),
            ("telegram", "43", "42", Some(Room::Direct)),
            ("slack", "D1", "U1", Some(Room::Direct)),
            ("slack", "G1", "U1", group("G1")),
            ("discord", "900", "111", None),
        ] {
            assert_eq!(by_id(channel, chat, Some(sender)), room, "{channel} {chat}");
        }
    }

    #[test]
    fn so_do_most_addresses() {
        for (channel, from, to, room) in [
            ("whatsapp", "120363001@g.us", "+15550000", group("120363001@g.us")),
            ("signal", "group:AbC+/=", "group:AbC+/=", group("AbC+/=")),
            ("discord", "discord:channel:500", "channel:500", group("500")),
            ("discord", "discord:ines", "user:ines", Some(Room::Direct)),
            ("feishu", "feishu:ines", "user:ines", Some(Room::Direct)),
            ("feishu", "feishu:ines", "chat:oc_1", None),
            ("other", "other:lobby", "lobby", None),
        ] {
            assert_eq!(by_address(channel, from, Some(to), Some("ines")), room, "{from}");
        }
    }
}
