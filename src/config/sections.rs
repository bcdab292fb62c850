//! How the host's settings page groups the keys.

use serde_json::{Value, json};

const SECTIONS: [(&str, &str, &[&str]); 5] = [
    ("privacy", "Who is remembered", &["agents", "excludeChannels", "namespace", "redaction"]),
    ("capture", "What is kept", &["autoCapture", "saliency", "extraction", "agenda", "dream", "retention", "timeZone"]),
    ("recall", "Recall", &["autoRecall", "recallLimit", "recallThreshold", "recall", "embeddings"]),
    ("storage", "Storage", &["storage", "backups"]),
    ("sync", "Sync with MemoryRelay", &["apiKey", "apiUrl", "agentId", "sync", "localCache"]),
];

/// The manifest's `configGroups`. Every key of `schema` is in one.
pub fn sections(schema: &Value) -> Value {
    let keys = schema["properties"].as_object().into_iter().flatten();
    let others = keys.filter(|(key, _)| SECTIONS.iter().all(|(.., own)| !own.contains(&key.as_str())));
    let (inert, rest): (Vec<_>, Vec<_>) = others.partition(|(_, field)| is_inert(field));
    let names = |fields: Vec<(&String, &Value)>| json!(Vec::from_iter(fields.into_iter().map(|(key, _)| key)));
    let last = [("other", "Tools, sessions and logs", names(rest)), ("inert", "Without effect", names(inert))];
    let all = SECTIONS.iter().map(|(id, title, keys)| (*id, *title, json!(keys))).chain(last);
    all.map(|(id, title, keys)| json!({ "id": id, "title": title, "properties": keys })).collect()
}

fn is_inert(field: &Value) -> bool {
    field["deprecated"] == true || field["properties"].as_object().is_some_and(|inner| inner.values().all(is_inert))
}
