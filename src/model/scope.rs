//! Who sees what. The store reads and writes content only through a [`Scope`], and only
//! [`Access::of`] makes one from a caller.

use super::{
    json, limits,
    links::{Address, Links},
    ports::Cell,
    row::FromCell,
};
use crate::{Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Who is speaking, as the host reports it.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(default)]
pub struct Caller {
    /// The agent whose memory this is; `main` if left out.
    #[serde(deserialize_with = "json::name")]
    pub agent: Option<String>,
    #[serde(deserialize_with = "json::name")]
    pub channel: Option<String>,
    /// The channel's id for the person.
    #[serde(deserialize_with = "json::name")]
    #[schemars(extend("type" = ["string", "number"]))]
    pub sender: Option<String>,
    pub owner: bool,
    /// The channel's id for the group, if this is one.
    #[serde(deserialize_with = "group", serialize_with = "write_group")]
    #[schemars(extend("type" = ["string", "number", "boolean"]))]
    pub group: Option<String>,
    #[schemars(skip)]
    pub mode: Mode,
}

/// `false` says "no group". `true` names none, so it gets an empty id, which has no access.
fn group<'de, D: serde::Deserializer<'de>>(from: D) -> std::result::Result<Option<String>, D::Error> {
    Ok(match serde_json::Value::deserialize(from)? {
        serde_json::Value::Bool(in_group) => in_group.then(String::new),
        other => json::name(other).map_err(serde::de::Error::custom)?,
    })
}

/// An empty id would be read back as no group at all.
fn write_group<S: serde::Serializer>(group: &Option<String>, to: S) -> std::result::Result<S::Ok, S::Error> {
    if group.as_deref() == Some("") { to.serialize_bool(true) } else { group.serialize(to) }
}

/// What kind of turn the caller is in.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Person,
    /// Works for the caller: reads as they would, writes nothing.
    Subagent,
    /// Heartbeat, cron and other turns that the host starts.
    Automatic,
    Incognito,
    /// In a chat that `excludeChannels` names.
    Excluded,
}

impl Caller {
    pub fn owner() -> Self {
        Self { owner: true, ..Self::default() }
    }

    /// The one whose memory has this label or key. The owner stands for a group.
    pub fn of_scope(name: &str) -> Option<Self> {
        let label = Scope::named(name).map_or_else(|| name.to_owned(), |scope| scope.label());
        let (agent, rest) = label.split_once('/').filter(|(agent, _)| !agent.contains(':')).unzip();
        let (owner, rest) = (Self { agent: agent.map(str::to_owned), ..Self::owner() }, rest.unwrap_or(&label));
        if rest == "owner" {
            return Some(owner);
        }
        let (channel, id) = rest.split_once(':').filter(|(channel, id)| !channel.is_empty() && !id.is_empty())?;
        let channel = Some(channel.to_owned());
        Some(match id.strip_prefix("group:") {
            Some(group) => Self { channel, group: Some(group.to_owned()), ..owner },
            None => Self { channel, sender: Some(id.to_owned()), owner: false, ..owner },
        })
    }

    /// Whom "I" is when this caller speaks; see `Memory::about`.
    pub fn person(&self) -> &str {
        person(self.group.is_some(), self.sender.as_deref(), None)
    }

    /// The owner, where nobody else reads along.
    pub fn is_owner_alone(&self) -> bool {
        self.owner && self.group.is_none()
    }
}

/// One body of memory: the owner's, a person's, a group's, or an agent's shared one.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Scope(String);

impl Scope {
    fn new(parts: &[&str]) -> Self {
        let escaped = parts.iter().map(|part| part.replace('%', "%25").replace('/', "%2F"));
        Self(escaped.collect::<Vec<_>>().join("/"))
    }

    /// For the store alone, to give back a scope that it holds.
    pub fn stored(key: String) -> Self {
        Self(key)
    }

    /// The agent, the kind, and then the channel and an id where it has them.
    fn parts(&self) -> Vec<String> {
        self.0.split('/').map(|part| part.replace("%2F", "/").replace("%25", "%")).collect()
    }

    pub fn owner(agent: &str) -> Self {
        Self::new(&[&agent.to_lowercase(), "owner"])
    }

    /// The scope with this key, if it has the form of one.
    pub fn named(key: &str) -> Option<Self> {
        let parts: Vec<&str> = key.split('/').collect();
        let formed = matches!(parts[..], [_, "owner" | "shared"] | [_, "person" | "group", _, _]);
        (formed && key.len() <= 10 * limits::NAME.most).then(|| Self(key.to_owned()))
    }

    pub fn is_group(&self) -> bool {
        self.0.split('/').nth(1) == Some("group")
    }

    pub fn is_shared(&self) -> bool {
        *self == self.shared()
    }

    /// The shared scope of the same agent.
    pub fn shared(&self) -> Self {
        Self(format!("{}/shared", self.0.split('/').next().unwrap_or_default()))
    }

    pub fn address(&self) -> Option<Address> {
        let [_, _, channel, id] = <[String; 4]>::try_from(self.parts()).ok()?;
        Some(Address { channel, id })
    }

    /// A short name, such as `owner`, `telegram:101` or `work/telegram:group:-5`. It may hold anyone's text.
    pub fn label(&self) -> String {
        let parts = self.parts();
        let name = match self.address() {
            Some(Address { channel, id }) => format!("{channel}:{}{id}", if self.is_group() { "group:" } else { "" }),
            None => parts[1..].concat(),
        };
        if parts[0] == "main" { name } else { format!("{}/{name}", parts[0]) }
    }

    /// Whether `name` is its label or its key, or the key's first parts.
    pub fn is_named(&self, name: &str) -> bool {
        self.label() == name || format!("{}/", self.0).starts_with(&format!("{}/", name.trim_end_matches('/')))
    }

    pub fn key(&self) -> &str {
        &self.0
    }
}

/// Why a turn was not stored. Status counts these.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Skip {
    CaptureOff,
    Paused,
    Automatic,
    Subagent,
    Incognito,
    Excluded,
    AgentOff,
    Unidentified,
    Empty,
    Echo,
    TooLarge,
    Noise,
    Category,
}

impl Skip {
    pub fn label(self) -> &'static str {
        match self {
            Self::CaptureOff => "capture off",
            Self::Paused => "paused",
            Self::Automatic => "heartbeat, cron or system",
            Self::Subagent => "subagent",
            Self::Incognito => "incognito",
            Self::Excluded => "excluded channel",
            Self::AgentOff => "not in the list of agents",
            Self::Unidentified => "unidentified sender",
            Self::Empty => "empty",
            Self::Echo => "echo of recall",
            Self::TooLarge => "too large",
            Self::Noise => "noise, by saliency",
            Self::Category => "category off",
        }
    }
}

/// The settings that decide who has a memory.
pub struct Policy {
    /// `excludeChannels`
    pub excluded: Vec<String>,
    /// Whether a subagent reads its requester's memory.
    pub subagents_inherit: bool,
    /// `agents`
    pub agents: Vec<String>,
    pub links: Links,
}

impl Policy {
    /// Whether Keepsake is on for a caller's agent. The owner's own commands name none.
    pub fn serves(&self, agent: Option<&str>) -> bool {
        let is_listed = |agent: &str| self.agents.iter().any(|listed| listed.trim().eq_ignore_ascii_case(agent));
        self.agents.is_empty() || agent.is_none_or(is_listed)
    }

    /// Whether `excludeChannels` names the caller's channel or chat.
    pub fn excludes(&self, caller: &Caller) -> bool {
        [&caller.channel, &caller.group].into_iter().flatten().any(|name| is_excluded(self, name))
            || is_excluded_address(self, caller)
    }

    /// The same for a caller in a thread of `parent`. A thread whose channel is not known may be in an excluded one.
    pub fn excludes_thread(&self, caller: &Caller, parent: Option<&str>) -> bool {
        self.excludes(caller) || (parent.is_none() && !self.excluded.is_empty())
    }
}

pub fn is_excluded(policy: &Policy, name: &str) -> bool {
    let name = name.to_lowercase();
    policy.excluded.iter().any(|entry| !entry.trim().is_empty() && name.contains(&entry.trim().to_lowercase()))
}

/// Whether an entry such as `telegram:456` or `telegram:group:-100501` names the caller's chat.
fn is_excluded_address(policy: &Policy, caller: &Caller) -> bool {
    let Some(channel) = &caller.channel else { return false };
    let addresses = match (&caller.group, &caller.sender) {
        (Some(group), _) => [":", ":group:", ":channel:"].map(|joint| format!("{channel}{joint}{group}")).to_vec(),
        (None, sender) => sender.iter().map(|sender| format!("{channel}:{sender}")).collect(),
    };
    let named = |entry: &String| addresses.iter().any(|at| at.to_lowercase().contains(&entry.trim().to_lowercase()));
    policy.excluded.iter().filter(|entry| entry.contains(':')).any(named)
}

/// What one caller may read and write.
#[derive(Clone, Debug)]
pub struct Access {
    pub caller: Caller,
    home: std::result::Result<Scope, Skip>,
    /// What the same person may have said on other channels before those were linked.
    linked: Vec<Scope>,
    shared: Scope,
}

impl Access {
    pub fn of(caller: Caller, policy: &Policy) -> Result<Self> {
        let names = [&caller.agent, &caller.channel, &caller.sender, &caller.group];
        names.into_iter().flatten().try_for_each(|name| limits::NAME.check(name.len()))?;
        let agent = caller.agent.as_deref().unwrap_or("main").to_lowercase();
        let channel = caller.channel.as_deref().unwrap_or_default().to_lowercase();
        let mut linked = Vec::new();
        let home = match (caller.mode, caller.group.as_deref(), caller.sender.as_deref()) {
            _ if !policy.serves(caller.agent.as_deref()) => Err(Skip::AgentOff),
            (Mode::Incognito, ..) => Err(Skip::Incognito),
            (mode, ..) if mode == Mode::Excluded || policy.excludes(&caller) => Err(Skip::Excluded),
            (Mode::Subagent, ..) if !policy.subagents_inherit => Err(Skip::Subagent),
            (_, Some(""), _) => Err(Skip::Unidentified),
            (_, _, None) if !caller.owner => Err(Skip::Unidentified),
            (_, Some(group), _) => Ok(Scope::new(&[&agent, "group", &channel, group])),
            (_, None, Some(sender)) if !caller.owner => {
                let scope = |at: Address| Scope::new(&[&agent, "person", &at.channel, &at.id]);
                linked.extend(policy.links.addresses(&channel, sender).into_iter().map(scope));
                Ok(linked.remove(0))
            }
            (_, None, _) => Ok(Scope::new(&[&agent, "owner"])),
        };
        Ok(Self { home, linked, shared: Scope::new(&[&agent, "shared"]), caller })
    }

    /// The owner at work on any one scope, from the command line or the web page. Only they may be given this.
    pub fn over(scope: Scope) -> Self {
        Self { shared: scope.shared(), home: Ok(scope), linked: Vec::new(), caller: Caller::owner() }
    }

    pub fn reads(&self) -> Vec<&Scope> {
        self.home.iter().flat_map(|home| [home, &self.shared].into_iter().chain(&self.linked)).collect()
    }

    /// The caller's own scope, even where they may only read it.
    pub fn home(&self) -> Option<&Scope> {
        self.home.as_ref().ok()
    }

    /// That, and those of the same person's other channels.
    pub fn own(&self) -> impl Iterator<Item = &Scope> {
        self.home.iter().chain(&self.linked)
    }

    /// Whether a prompt gets a recall block without anybody asking.
    pub fn recalls(&self) -> bool {
        self.home.is_ok() && self.caller.mode != Mode::Automatic
    }

    /// Where this caller's turns are stored.
    pub fn captures(&self) -> std::result::Result<&Scope, Skip> {
        match self.caller.mode {
            Mode::Automatic => Err(Skip::Automatic),
            Mode::Subagent => Err(Skip::Subagent),
            _ => self.home.as_ref().map_err(|skip| *skip),
        }
    }

    /// Where a tool or command writes.
    pub fn writes(&self) -> Result<&Scope> {
        let skip = match &self.home {
            Ok(_) if self.caller.mode == Mode::Subagent => Skip::Subagent,
            Ok(home) => return Ok(home),
            Err(skip) => *skip,
        };
        Err(Error::forbidden(format!("memory cannot be changed from here ({})", skip.label())))
    }

    /// For what anyone may do in their own direct chat.
    pub fn require_owner_in_groups(&self) -> Result<()> {
        let allowed = self.caller.owner || self.caller.group.is_none();
        if allowed { Ok(()) } else { Err(Error::forbidden("in a group, only the owner can do this")) }
    }

    /// The scopes whose items this caller may change or erase.
    pub fn edits(&self) -> Result<Vec<&Scope>> {
        Ok([self.writes()?].into_iter().chain(self.caller.owner.then_some(&self.shared)).chain(&self.linked).collect())
    }
}

/// A scope's row. Outside the store it can only be had from a [`Scope`], or from a row read with one.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq, serde::Serialize)]
pub struct ScopeId(i64);

impl ScopeId {
    /// For bookkeeping that belongs to no scope. It holds no content.
    pub const NONE: Self = Self(0);

    pub fn row(self) -> i64 {
        self.0
    }
}

impl From<ScopeId> for Cell {
    fn from(scope: ScopeId) -> Self {
        Cell::Int(scope.0)
    }
}

impl FromCell for ScopeId {
    fn from_cell(cell: Cell) -> Option<Self> {
        i64::from_cell(cell).map(Self)
    }
}

/// Whom "I" is in a message. A direct chat has one person, whatever they are called on each channel.
pub fn person<'a>(in_group: bool, sender: Option<&'a str>, speaker: Option<&'a str>) -> &'a str {
    match sender {
        Some(sender) if in_group => sender,
        Some(_) => "",
        None => speaker.unwrap_or_default(),
    }
}
