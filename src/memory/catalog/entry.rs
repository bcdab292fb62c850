//! A memory or a message with the entities that it names, and MemoryRelay's object for it. The object is here and
//! not in the front because the export writes it too.

use crate::{
    Result,
    model::{
        id::Id,
        limits,
        ports::Millis,
        records::{
            item::Item,
            memory::{Memory, Tier},
        },
        scope::ScopeId,
        time,
    },
    store::Db,
};
use language::{claim::Kind, text};
use serde_json::{Value, json};

pub struct Entry {
    pub item: Item,
    entities: Vec<String>,
}

impl Entry {
    pub async fn load(db: Db<'_>, scopes: &[ScopeId], item: Item) -> Result<Self> {
        let Some(memory) = item.memory() else { return Ok(Self { item, entities: Vec::new() }) };
        let nodes = db.nodes_of(scopes, &[memory.id]).await?.into_values().flatten();
        Ok(Self { item, entities: nodes.map(|node| node.name).collect() })
    }

    /// `origin` is the caller's wording of where it came from.
    pub fn to_json(&self, agent: &str, origin: &str) -> Value {
        let item = &self.item;
        let common = json!({
            "id": item.id(),
            "object": "memory",
            "content": text::clip(item.text(), limits::NOTE.most),
            "agent_id": agent,
            "memory_type": memory_type(item),
        });
        let own = match item {
            Item::Message(message) => {
                let fields = json!({
                    "kind": "message",
                    "status": if item.is_outdated() { "superseded" } else { "active" },
                    "origin": origin,
                    "session_id": Id::Session(message.session),
                    "metadata": {},
                });
                joined(fields, times(message.said_at, message.said_at))
            }
            Item::Memory(memory) => {
                let fields = json!({
                    "kind": memory.kind,
                    "status": memory.status,
                    "importance": memory.importance,
                    "tier": memory.tier.unwrap_or(Tier::Warm),
                    "project": memory.project,
                    "scope": if memory.session_only { "session" } else { "long-term" },
                    "entities": self.entities,
                });
                joined(fields, provenance(memory, origin))
            }
        };
        joined(common, own)
    }
}

pub fn memory_type(item: &Item) -> &'static str {
    match item.memory().map(|memory| memory.kind) {
        None | Some(Kind::Event) => "event",
        Some(Kind::Preference | Kind::Style | Kind::Instruction) => "preference",
        Some(Kind::Todo) => "task",
        Some(Kind::Decision | Kind::Pattern | Kind::Opinion) => "insight",
        Some(_) => "fact",
    }
}

/// The closing fields of every memory, decisions and patterns too.
pub fn provenance(memory: &Memory, origin: &str) -> Value {
    let fields = json!({
        "origin": origin,
        "session_id": memory.session.map(Id::Session),
        "metadata": object(Some(&memory.metadata)),
    });
    joined(fields, times(memory.first_seen, memory.last_seen))
}

pub fn times(created: Millis, updated: Millis) -> Value {
    json!({ "created_at": time::iso(created), "updated_at": time::iso(updated) })
}

/// Stored metadata, or an empty object.
pub fn object(json: Option<&str>) -> Value {
    json.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_else(|| json!({}))
}

/// The fields of `first`, then those of `more`.
pub fn joined(mut first: Value, more: Value) -> Value {
    if let (Some(fields), Value::Object(more)) = (first.as_object_mut(), more) {
        fields.extend(more);
    }
    first
}
