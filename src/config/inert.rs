//! MemoryRelay's keys that mean nothing here. They are accepted with any value, and status names those that are set.

use serde_json::{Value, json};

const KEPT_WHOLE: &str = "Messages are kept whole; recall quotes the relevant passage.";
const SESSIONS: &str = "Sessions end by `sessionTimeoutMinutes`, and are kept.";
const QUOTA: &str = "The local store has no quota.";
const RANKING: &str = "Ranking has weights of its own.";
const NO_CACHE: &str = "The local store is the original and not a cache; see `retention`.";
const VECTORS: &str = "See `embeddings.provider`.";

/// Each key, and why it has no effect.
pub const KEYS: &[(&str, &str)] = &[
    ("verbose", "What was said is never logged."),
    ("logFile", "With `debug`, log lines go to the host's log."),
    ("autoSessions", "Every chat has a session."),
    ("maxSessionAgeHours", SESSIONS),
    ("idleTimeoutMinutes", SESSIONS),
    ("maxSessions", SESSIONS),
    ("warnAtPercent", QUOTA),
    ("criticalAtPercent", QUOTA),
    ("autoCapture.maxMessageLength", KEPT_WHOLE),
    ("autoCapture.stripLargeCodeBlocks", KEPT_WHOLE),
    ("namespace.isolateAgents", "Each agent always has a memory of its own."),
    ("ranking.freshnessBoost", RANKING),
    ("ranking.freshnessWindowHours", RANKING),
    ("ranking.importanceBoost", RANKING),
    ("ranking.tierBoost", RANKING),
    ("localCache.enabled", NO_CACHE),
    ("localCache.maxLocalMemories", NO_CACHE),
    ("localCache.ttl.hot", NO_CACHE),
    ("localCache.ttl.warm", NO_CACHE),
    ("localCache.ttl.cold", NO_CACHE),
    ("localCache.dbPath", "The store is in the host's state folder."),
    ("localCache.vectorSearch.enabled", VECTORS),
    ("localCache.vectorSearch.provider", VECTORS),
];

/// Removes the value at `path`, and each object that this leaves empty.
fn remove(config: &mut Value, path: &str) -> Option<Value> {
    let fields = config.as_object_mut()?;
    let Some((parent, rest)) = path.split_once('.') else { return fields.shift_remove(path) };
    let removed = remove(fields.get_mut(parent)?, rest);
    if fields[parent] == json!({}) {
        fields.shift_remove(parent);
    }
    removed
}

/// Takes them out of `config`, and names those that were set.
pub fn take(config: &mut Value) -> Vec<String> {
    let set = KEYS.iter().filter(|(path, _)| remove(config, path).is_some_and(|value| !value.is_null()));
    set.map(|(path, _)| (*path).to_owned()).collect()
}

/// Adds them to the config's schema. They get no default: the host would fill it in, and they would seem set.
pub fn declare(schema: &mut Value) {
    for (path, why) in KEYS {
        let field = path.split('.').fold(&mut *schema, |parent, key| {
            if parent["type"].is_null() {
                parent["type"] = "object".into();
            }
            &mut parent["properties"][key]
        });
        *field = json!({ "description": format!("No effect. {why}"), "deprecated": true });
    }
}
