//! From the config as it was written to the one in force.

use super::{Config, environment, inert};
use crate::{Code, Error, Result, model::json};
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// What was written but is not in force.
#[derive(Default)]
pub struct Ignored {
    pub unknown: Vec<String>,
    /// MemoryRelay's keys and variables that have no effect.
    pub inert: Vec<String>,
    /// `apiKey` refers to a secret that the host could not read.
    pub unresolved_key: bool,
}

/// For a count that MemoryRelay let be any number.
pub fn whole<'de, D: Deserializer<'de>, T: TryFrom<i64>>(from: D) -> std::result::Result<T, D::Error> {
    T::try_from(f64::deserialize(from)?.round() as i64).map_err(|_| serde::de::Error::custom("out of range"))
}

/// The schema that the host checks a config against, and fills its defaults in from.
pub fn schema() -> Value {
    let mut schema = json::schema::<Config>();
    inert::declare(&mut schema);
    // Filled in, this default would win over `localCache.syncIntervalMinutes`.
    if let Some(Value::Object(interval)) = schema.pointer_mut("/properties/sync/properties/intervalMinutes")
        && let Some(default) = interval.shift_remove("default").and_then(|default| default.as_f64())
    {
        let meaning = interval.get("description").and_then(Value::as_str).unwrap_or_default();
        interval.insert("description".into(), format!("{meaning} The default is {default}.").into());
    }
    schema
}

pub fn read(mut written: Value, variables: &BTreeMap<String, String>) -> Result<(Config, Ignored)> {
    let mut ignored = Ignored::default();
    if written.is_null() || written.is_object() {
        if let Some(enabled) = written["autoCapture"].as_bool() {
            written["autoCapture"] = json!({ "enabled": enabled });
        }
        ignored.inert = inert::take(&mut written);
        ignored.inert.extend(environment::apply(&mut written, variables));
        // The environment's key is not tried in its place: it may be another account's.
        if environment::is_reference(&written["apiKey"]) {
            (written["apiKey"], ignored.unresolved_key) = (Value::Null, true);
        }
    }
    let unresolved = environment::is_reference(&written["storage"]["url"]);
    if unresolved {
        written["storage"]["url"] = Value::Null;
    }
    let own_interval = !written["sync"]["intervalMinutes"].is_null();
    let invalid = |error: Error| Error::new(Code::InvalidConfig, format!("config: {error}"));
    let json::Checked { value: mut config, unknown } = json::convert::<Config>(written).map_err(invalid)?;
    if let Some(minutes) = config.local_cache.sync_interval_minutes {
        match own_interval {
            true => ignored.inert.push("localCache.syncIntervalMinutes".to_owned()),
            false => config.sync.interval_minutes = minutes,
        }
    }
    config.storage.unresolved = unresolved;
    config.storage.variables = variables
        .iter()
        .filter(|(name, _)| name.starts_with("PG"))
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect();
    config.storage.check().map_err(invalid)?;
    config.auto_capture.blocklist.key = config.api_key.clone();
    Ok((config, Ignored { unknown, ..ignored }))
}
