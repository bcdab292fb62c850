//! The config in force, together with what the shim knows of the host and the machine.

use crate::{
    Code, Error, Result,
    config::{Config, Tier},
    json,
};
use jiff::tz::TimeZone;
use serde::Deserialize;
use serde_json::{Value, json};

/// What the shim tells a new gate or engine.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Setup {
    #[serde(default)]
    config: Value,
    /// The parts of the host's own config that concern us. Absent outside a host.
    host: Option<Value>,
    system_zone: Option<String>,
    #[serde(default)]
    dir: String,
    #[serde(default)]
    has_language_model: bool,
}

pub struct Settings {
    pub config: Config,
    pub unknown_keys: Vec<String>,
    pub zone: TimeZone,
    pub dir: String,
    pub has_language_model: bool,
    pub host: Option<HostSettings>,
}

pub struct HostSettings {
    pub conversation_access: bool,
    pub prompt_injection: bool,
    /// `commands.ownerAllowFrom`
    pub owners: Vec<String>,
    /// The `provider` and `model` of `memory.search`.
    pub search: Value,
}

impl HostSettings {
    fn read(host: &Value) -> Self {
        let owners = host["owners"].as_array().into_iter().flatten();
        Self {
            conversation_access: host["hooks"]["allowConversationAccess"] == true,
            search: host["search"].clone(),
            prompt_injection: host["hooks"]["allowPromptInjection"] != false,
            owners: owners.map(|owner| owner.as_str().map_or_else(|| owner.to_string(), str::to_owned)).collect(),
        }
    }
}

impl Settings {
    pub fn read(setup: &str) -> Result<Self> {
        let Setup { mut config, host, system_zone, dir, has_language_model } = json::read(setup)?;
        if let Some(enabled) = config["autoCapture"].as_bool() {
            config["autoCapture"] = json!({ "enabled": enabled });
        }
        let invalid = |message: String| Error::new(Code::InvalidConfig, format!("config: {message}"));
        let (config, unknown_keys) = json::convert::<Config>(config).map_err(|error| invalid(error.message))?;
        let names = [config.time_zone.as_deref(), host.as_ref().and_then(|host| host["zone"].as_str())];
        let known = |name: &Option<&str>| TimeZone::get((*name)?).ok();
        let zone = names.iter().find_map(known).or_else(|| known(&system_zone.as_deref())).unwrap_or(TimeZone::UTC);
        Ok(Self { config, unknown_keys, zone, dir, has_language_model, host: host.as_ref().map(HostSettings::read) })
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
