//! The config in force, together with what the shim knows of the host and the machine.

use super::{Config, Ignored, SubagentPolicy, Tier, slot};
use crate::{
    Result, config,
    model::{
        json,
        links::Links,
        ports::Millis,
        scope::{Access, Caller, Policy},
        time::MINUTE,
    },
};
use jiff::tz::TimeZone;
use screen::Patterns;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;

/// What the shim tells a new gate or engine.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Setup {
    #[serde(default)]
    config: Value,
    /// The variables of MemoryRelay, Hugging Face and libpq.
    #[serde(default)]
    environment: BTreeMap<String, String>,
    /// The package's.
    #[serde(default)]
    version: String,
    /// The parts of the host's own config that concern us. Absent outside a host.
    host: Option<Value>,
    system_zone: Option<String>,
    #[serde(default)]
    dir: String,
    #[serde(default)]
    has_language_model: bool,
    command_line: Option<CommandLine>,
}

/// A command line. It leaves to the gateway the work that takes the network, a model or a schedule.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum CommandLine {
    Standalone,
    /// Run by OpenClaw, so it can read the transcripts.
    Hosted,
}

pub struct Settings {
    pub config: Config,
    pub ignored: Ignored,
    pub policy: Policy,
    /// The names of Keepsake's tools, which the front declares.
    pub own_tools: Vec<&'static str>,
    /// `saliency.noisePatterns`
    pub noise: Patterns,
    pub version: String,
    pub zone: TimeZone,
    pub dir: String,
    pub has_language_model: bool,
    pub host: Option<HostSettings>,
    pub command_line: Option<CommandLine>,
}

pub struct HostSettings {
    pub conversation_access: bool,
    pub prompt_injection: bool,
    /// `commands.ownerAllowFrom`
    pub owners: Vec<String>,
    /// The `provider` and `model` of `memory.search`.
    pub search: Value,
    pub has_memory_core: bool,
    /// Whether `session.groupScope`, or that of a binding, lets groups into the main session.
    pub groups_in_main: bool,
}

impl HostSettings {
    pub fn read(host: &Value) -> Self {
        let owners = host["owners"].as_array().into_iter().flatten();
        Self {
            conversation_access: host["hooks"]["allowConversationAccess"] == true,
            search: host["search"].clone(),
            groups_in_main: host["groupScopes"].as_array().into_iter().flatten().any(|scope| scope == "main"),
            has_memory_core: slot::has_memory_core(&host["plugins"]),
            prompt_injection: host["hooks"]["allowPromptInjection"] != false,
            owners: owners.map(|owner| owner.as_str().map_or_else(|| owner.to_string(), str::to_owned)).collect(),
        }
    }
}

impl Settings {
    pub fn read(setup: &str, own_tools: Vec<&'static str>) -> Result<Self> {
        let Setup { config, environment, version, host, system_zone, dir, has_language_model, command_line } =
            json::read(setup)?;
        let (config, ignored) = config::read(config, &environment)?;
        let names = [config.time_zone.as_deref(), host.as_ref().and_then(|host| host["zone"].as_str())];
        let known = |name: &Option<&str>| TimeZone::get((*name)?).ok();
        let zone = names.iter().find_map(known).or_else(|| known(&system_zone.as_deref())).unwrap_or(TimeZone::UTC);
        let links = host.as_ref().map(|host| Links::read(&host["identityLinks"])).unwrap_or_default();
        let (noise, host) = (Patterns::new(&config.saliency.noise_patterns), host.as_ref().map(HostSettings::read));
        let policy = Policy {
            excluded: config.exclude_channels.clone(),
            subagents_inherit: config.namespace.subagent_policy == SubagentPolicy::Inherit,
            agents: config.agents.clone(),
            links,
        };
        Ok(Self {
            config,
            ignored,
            policy,
            own_tools,
            noise,
            version,
            zone,
            dir,
            has_language_model,
            host,
            command_line,
        })
    }

    pub fn access(&self, caller: Caller) -> Result<Access> {
        Access::of(caller, &self.policy)
    }

    pub fn groups_in_main(&self) -> bool {
        self.host.as_ref().is_some_and(|host| host.groups_in_main)
    }

    /// Whether the store is a SQLite file in `dir`.
    pub fn has_store_file(&self) -> bool {
        !self.dir.is_empty() && !self.config.storage.is_server()
    }

    /// The silence after which a conversation is over.
    pub fn pause(&self) -> Millis {
        self.config.session_timeout_minutes * MINUTE
    }

    pub fn captures(&self) -> bool {
        self.config.auto_capture.enabled && self.config.auto_capture.tier != Tier::Off
    }

    /// Some hooks show messages without the permission, as do transcripts, but we must not gather what is withheld.
    pub fn sees_conversations(&self) -> bool {
        self.host.as_ref().is_none_or(|host| host.conversation_access)
    }

    /// A `timeZone` that names no zone. It is reported rather than refused, as the host's schema check cannot catch it.
    pub fn unknown_zone(&self) -> Option<&str> {
        self.config.time_zone.as_deref().filter(|name| TimeZone::get(name).is_err())
    }
}
