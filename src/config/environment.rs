//! Environment variables. Each stands in for a config key that is not set.

use serde_json::Value;
use std::collections::BTreeMap;

/// Where models are fetched from, and the variable by which Hugging Face's own clients are given a mirror.
pub const HUB: &str = "https://huggingface.co";
pub const HUB_VARIABLE: (&str, &str) = ("HF_ENDPOINT", "embeddings.baseUrl");

/// Each of MemoryRelay's variables, and its key.
pub const VARIABLES: [(&str, &str); 4] = [
    ("MEMORYRELAY_API_KEY", "apiKey"),
    ("MEMORYRELAY_API_URL", "apiUrl"),
    ("MEMORYRELAY_AGENT_ID", "agentId"),
    ("MEMORYRELAY_DEFAULT_PROJECT", "defaultProject"),
];

/// Fills in the keys that `config` lacks, and names the variables that stand for no key.
pub fn apply(config: &mut Value, environment: &BTreeMap<String, String>) -> Vec<String> {
    let mut given: BTreeMap<&str, &str> =
        environment.iter().map(|(name, value)| (name.as_str(), value.trim())).collect();
    given.retain(|_, value| !value.is_empty());
    for (name, key) in VARIABLES {
        let variable = given.remove(name);
        match &config[key] {
            Value::String(own) if !own.trim().is_empty() => config[key] = own.trim().into(),
            Value::String(_) | Value::Null => config[key] = variable.into(),
            _ => {}
        }
    }
    // The host fills in defaults, so the default counts as not set.
    if let Some(hub) = given.remove(HUB_VARIABLE.0)
        && (config["embeddings"].is_null() || config["embeddings"].is_object())
        && (config["embeddings"]["baseUrl"].is_null() || config["embeddings"]["baseUrl"] == HUB)
    {
        config["embeddings"]["baseUrl"] = hub.into();
    }
    given.into_keys().filter(|name| !name.starts_with("PG")).map(str::to_owned).collect()
}

/// Whether a value is a reference to a secret, which the host replaces if it can.
pub fn is_reference(value: &Value) -> bool {
    value.is_object() || value.as_str().is_some_and(|text| text.starts_with("${") && text.ends_with('}'))
}
