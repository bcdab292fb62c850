//! Reading who speaks, and where, out of the host's session keys and contexts.

use crate::model::{
    json::{lenient, name},
    scope::{Caller, Mode},
};
use serde::Deserialize;

/// The fields that we read from the contexts of hooks, tools and commands. Each has some of them.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Context {
    #[serde(deserialize_with = "name")]
    pub agent_id: Option<String>,
    #[serde(deserialize_with = "name")]
    pub session_key: Option<String>,
    #[serde(deserialize_with = "name")]
    session_id: Option<String>,
    #[serde(deserialize_with = "name")]
    pub run_id: Option<String>,
    #[serde(deserialize_with = "name")]
    channel: Option<String>,
    #[serde(deserialize_with = "name")]
    message_channel: Option<String>,
    #[serde(deserialize_with = "name")]
    message_provider: Option<String>,
    /// The provider in message hooks, but the chat in turn hooks.
    #[serde(deserialize_with = "name")]
    channel_id: Option<String>,
    #[serde(deserialize_with = "name")]
    chat_id: Option<String>,
    #[serde(deserialize_with = "name")]
    native_channel_id: Option<String>,
    /// In a command, an address such as `telegram:group:-100501`.
    #[serde(deserialize_with = "name")]
    pub from: Option<String>,
    /// In a command, where the reply goes.
    #[serde(deserialize_with = "name")]
    pub to: Option<String>,
    /// In a command, the channel of the thread that it is given in.
    #[serde(deserialize_with = "name", alias = "parentConversationId")]
    pub thread_parent_id: Option<String>,
    #[serde(deserialize_with = "name")]
    sender_id: Option<String>,
    #[serde(deserialize_with = "name")]
    requester_sender_id: Option<String>,
    #[serde(deserialize_with = "lenient")]
    sender_is_owner: Option<bool>,
    #[serde(deserialize_with = "lenient")]
    gateway_client_scopes: Option<Vec<String>>,
    #[serde(deserialize_with = "lenient")]
    pub is_authorized_sender: Option<bool>,
    #[serde(deserialize_with = "name")]
    trigger: Option<String>,
    #[serde(deserialize_with = "lenient")]
    input_provenance: Provenance,
    #[serde(deserialize_with = "name")]
    pub requester_session_key: Option<String>,
    #[serde(deserialize_with = "name")]
    pub child_session_key: Option<String>,
}

#[derive(Clone, Default, Deserialize)]
pub struct Provenance {
    kind: Option<String>,
}

impl Provenance {
    pub fn is_person(&self) -> bool {
        self.kind.as_deref().is_none_or(|kind| kind == "external_user")
    }
}

/// The gateway's own clients. Their sender id names the program, not the person.
pub fn is_local(channel: Option<&str>) -> bool {
    channel.is_none_or(|channel| ["webchat", "cli", "tui", "internal"].contains(&channel))
}

/// Whether what a heartbeat says on `channel` reaches nobody but the gateway's own clients.
pub fn is_undelivered(channel: Option<&str>) -> bool {
    is_local(channel) || channel == Some("heartbeat")
}

impl Context {
    /// The context of a message hook, in the form of a turn's.
    pub fn of_message(&self, event: &serde_json::Value) -> Self {
        let field = |key: &str| event[key].as_str().or(event["metadata"][key].as_str()).map(str::to_owned);
        Self {
            session_key: self.session_key.clone().or_else(|| field("sessionKey")),
            sender_id: self.sender_id.clone().or_else(|| field("senderId")),
            channel: self.channel_id.clone(),
            from: field("from"),
            to: field("originatingTo").or_else(|| field("to")),
            thread_parent_id: self.thread_parent_id.clone().or_else(|| field("threadParentId")),
            ..Self::default()
        }
    }

    pub fn key(&self) -> &str {
        self.session_key.as_deref().or(self.session_id.as_deref()).unwrap_or_default()
    }

    pub fn channel(&self) -> Option<&str> {
        [&self.channel, &self.message_channel, &self.message_provider].into_iter().find_map(Option::as_deref)
    }

    pub fn chat(&self) -> Option<&str> {
        let named = [&self.chat_id, &self.native_channel_id, &self.channel_id].into_iter().find_map(Option::as_deref);
        named.filter(|chat| Some(*chat) != self.channel())
    }

    pub fn sender(&self) -> Option<&str> {
        self.sender_id.as_deref().or(self.requester_sender_id.as_deref())
    }

    /// Whether the sender is the owner, if this context says.
    pub fn owner(&self) -> Option<bool> {
        let admin =
            self.gateway_client_scopes.as_ref().map(|scopes| scopes.iter().any(|scope| scope == "operator.admin"));
        self.sender_is_owner.or(admin.filter(|_| is_local(self.channel())))
    }

    pub fn is_automatic(&self) -> bool {
        self.trigger.as_deref().is_some_and(|trigger| !["user", "manual"].contains(&trigger))
            || !self.input_provenance.is_person()
    }
}

/// The channel and group in an address such as `telegram:group:-100501:topic:7`. Topics and threads
/// have the members of their group, so they share its memory.
pub fn group_in(address: &str) -> Option<(String, String)> {
    let parts: Vec<&str> = address.split(':').collect();
    let marker = parts.iter().skip(1).position(|part| ["group", "channel", "room", "direct", "dm"].contains(part))? + 1;
    let id: Vec<&str> =
        parts[marker + 1..].iter().copied().take_while(|part| !["topic", "thread"].contains(part)).collect();
    (!["direct", "dm"].contains(&parts[marker])).then(|| (parts[0].to_owned(), id.join(":")))
}

/// The person whom a session key names, if it is that of one direct chat.
pub fn peer(key: &str) -> Option<&str> {
    key.split(':').skip_while(|part| !["direct", "dm"].contains(part)).nth(1)
}

/// What a session key says of whoever speaks in it: the agent, the group and the kind of turn.
pub fn place(key: &str, agent: Option<&str>) -> Caller {
    let (named, rest) = key.strip_prefix("agent:").and_then(|rest| rest.split_once(':')).unzip();
    let rest = rest.unwrap_or(key);
    let lower = rest.to_lowercase();
    let has = |word: &str| lower.split(':').any(|part| part == word);
    let mode = match lower.split(':').next() {
        _ if lower.split(':').any(|part| part.starts_with("incognito-")) => Mode::Incognito,
        _ if has("subagent") => Mode::Subagent,
        Some("cron" | "hook" | "boot" | "internal-session-effects") => Mode::Automatic,
        _ if lower.ends_with(":heartbeat") => Mode::Automatic,
        _ => Mode::Person,
    };
    let (channel, group) = group_in(rest).unzip();
    Caller { agent: agent.or(named).map(str::to_owned), channel, group, mode, sender: None, owner: false }
}

/// `place` with a speaker in it. A group keeps its own channel, whatever client is used to write to it.
pub fn speaking(place: &Caller, channel: Option<&str>, sender: Option<&str>, owner: bool) -> Caller {
    let channel = place.channel.clone().or_else(|| Some(channel.unwrap_or("webchat").to_owned()));
    Caller { channel, sender: sender.map(str::to_owned), owner, ..place.clone() }
}

/// Whether `commands.ownerAllowFrom` names a sender.
pub fn is_listed(owners: &[String], channel: &str, sender: &str) -> bool {
    owners.iter().map(|entry| entry.trim()).any(|entry| {
        entry == sender
            || entry.split_once(':').is_some_and(|(of, id)| of.eq_ignore_ascii_case(channel) && id == sender)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_session_key_tells_the_place() {
        for (key, group, mode) in [
            ("agent:main:main", None, Mode::Person),
            ("agent:main:telegram:group:-100501:topic:7", Some("-100501"), Mode::Person),
            ("agent:main:slack:channel:C1:thread:17.5", Some("C1"), Mode::Person),
            ("agent:main:matrix:channel:!room:example.org", Some("!room:example.org"), Mode::Person),
            ("agent:main:telegram:direct:group:1", None, Mode::Person),
            ("agent:main:cron:7d:run:62", None, Mode::Automatic),
            ("agent:main:subagent:7d", None, Mode::Subagent),
            ("agent:main:subagent:incognito-7d", None, Mode::Incognito),
        ] {
            let place = place(key, None);
            assert_eq!(
                (place.agent.as_deref(), place.group.as_deref(), place.mode),
                (Some("main"), group, mode),
                "{key}"
            );
        }
    }
}
