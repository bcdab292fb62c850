//! Stored things in the shapes that MemoryRelay's tools give them.

use super::context::View;
use crate::{
    Result,
    id::Id,
    limits,
    recall::block,
    store::{
        items::Item,
        memories::{Kind, Memory, Tier},
        nodes::{Class, Node},
        selection::{Selection, Sort},
        sessions::Session,
        ties::{ADOPTED_BY, SUPERSEDED_BY},
    },
    text, time,
};
use serde_json::{Value, json};

/// One page of a list that has `total` entries, of which `offset` come before it.
pub fn page(data: Vec<Value>, offset: usize, total: usize) -> Value {
    json!({ "has_more": offset + data.len() < total, "total_count": total, "data": data })
}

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

pub fn memory_type(item: &Item) -> &'static str {
    match item.memory().map(|memory| memory.kind) {
        None | Some(Kind::Event) => "event",
        Some(Kind::Preference | Kind::Style | Kind::Instruction) => "preference",
        Some(Kind::Todo) => "task",
        Some(Kind::Decision | Kind::Pattern | Kind::Opinion) => "insight",
        Some(_) => "fact",
    }
}

fn times(created: i64, updated: i64) -> Value {
    json!({ "created_at": time::iso(created), "updated_at": time::iso(updated) })
}

/// What all memories have, decisions and patterns too.
fn filing(memory: &Memory) -> Value {
    let fields = json!({
        "origin": block::origin(&Item::Memory(memory.clone())),
        "session_id": memory.session.map(Id::Session),
        "metadata": object(Some(&memory.metadata)),
    });
    joined(fields, times(memory.first_seen, memory.last_seen))
}

impl View<'_> {
    pub async fn memory(&self, item: &Item) -> Result<Value> {
        let common = json!({
            "id": item.id(),
            "object": "memory",
            "content": text::clip(item.text(), limits::NOTE.most),
            "agent_id": self.agent,
            "memory_type": memory_type(item),
        });
        let own = match item {
            Item::Message(message) => {
                let status = if item.is_outdated() { "superseded" } else { "active" };
                let session = Id::Session(message.session);
                let fields = json!({ "kind": "message", "status": status, "origin": block::origin(item), "session_id": session, "metadata": {} });
                joined(fields, times(message.said_at, message.said_at))
            }
            Item::Memory(memory) => {
                let nodes = self.db.nodes_of(&self.scopes, &[memory.id]).await?.into_values().flatten();
                let fields = json!({
                    "kind": memory.kind,
                    "status": memory.status,
                    "importance": memory.importance,
                    "tier": memory.tier.unwrap_or(Tier::Warm),
                    "project": memory.project,
                    "scope": if memory.session_only { "session" } else { "long-term" },
                    "entities": nodes.map(|node| node.name).collect::<Value>(),
                });
                joined(fields, filing(memory))
            }
        };
        Ok(joined(common, own))
    }

    pub async fn memories(&self, memories: Vec<Memory>) -> Result<Vec<Value>> {
        let mut shown = Vec::new();
        for memory in memories {
            shown.push(self.memory(&Item::Memory(memory)).await?);
        }
        Ok(shown)
    }

    /// A decision or a pattern.
    pub async fn record(&self, memory: &Memory) -> Result<Value> {
        let ties = self.db.ties_from(&self.scopes, &[Id::Memory(memory.id)]).await?;
        let tied = |label: &'static str| ties.iter().filter(move |tie| tie.label == label).map(|tie| tie.target);
        let fields = if let Some(pattern) = memory.pattern() {
            let adopters = self.db.nodes(self.home, &tied(ADOPTED_BY).filter_map(Id::node).collect::<Vec<_>>()).await?;
            json!({
                "id": Id::Memory(memory.id),
                "title": pattern.title,
                "description": pattern.description,
                "category": memory.category,
                "example_code": pattern.example_code,
                "scope": pattern.reach,
                "tags": pattern.tags,
                "source_project_slug": memory.project,
                "adoption_count": adopters.len(),
                "adopted_by": adopters.into_iter().map(|node| node.name).collect::<Value>(),
            })
        } else {
            let decision = memory.decision().unwrap_or_default();
            json!({
                "id": Id::Memory(memory.id),
                "title": decision.title,
                "rationale": decision.rationale,
                "alternatives": decision.alternatives,
                "status": memory.decision_status(),
                "tags": decision.tags,
                "project_slug": memory.project,
                "superseded_by": tied(SUPERSEDED_BY).find(|id| id.memory().is_some()),
                "agent_id": self.agent,
            })
        };
        Ok(joined(fields, filing(memory)))
    }

    pub async fn records<'a>(&self, memories: impl IntoIterator<Item = &'a Memory>) -> Result<Vec<Value>> {
        let mut shown = Vec::new();
        for memory in memories {
            shown.push(self.record(memory).await?);
        }
        Ok(shown)
    }

    pub async fn node(&self, node: &Node) -> Result<Value> {
        let (id, detail) = (Id::Node(node.id), &node.detail.0);
        let fields = match node.class {
            Class::Entity => {
                let (memories, others) = self.db.count_edges(node).await?;
                json!({ "id": id, "name": node.name, "type": node.kind, "memory_count": memories, "relationship_count": others })
            }
            Class::Agent => {
                json!({ "id": id, "name": node.name, "description": detail.description, "memory_count": 0 })
            }
            Class::Project => {
                let filed = Selection { project: Some(&node.name), ..self.selection(Sort::Notes) };
                json!({
                    "id": if node.id == 0 { json!(node.name) } else { json!(id) },
                    "slug": node.name,
                    "name": detail.title.as_ref().unwrap_or(&node.name),
                    "description": detail.description,
                    "stack": detail.stack,
                    "repo_url": detail.repo_url,
                    "memory_count": self.db.count_selected(&self.scopes, filed).await?,
                })
            }
        };
        Ok(joined(joined(fields, json!({ "metadata": detail.metadata })), times(node.created_at, node.updated_at)))
    }

    /// A page of the nodes of one class.
    pub async fn nodes(&self, class: Class, limit: Option<usize>, offset: usize) -> Result<Value> {
        let mut shown = Vec::new();
        for node in self.db.list_nodes(self.home, class, limit.unwrap_or(super::LISTED), offset).await? {
            shown.push(self.node(&node).await?);
        }
        Ok(page(shown, offset, self.db.count_nodes(self.home, class).await?))
    }

    pub async fn session(&self, session: &Session) -> Result<Value> {
        let filed = Selection { session: Some(session.id), ..self.selection(Sort::Notes) };
        let fields = json!({
            "id": Id::Session(session.id),
            "status": if session.ended_at.is_some() { "ended" } else { "active" },
            "agent_id": self.agent,
            "project": session.project,
            "title": session.title,
            "summary": session.summary,
            "metadata": object(session.metadata.as_deref()),
            "memory_count": self.db.count_selected(&[self.home], filed).await?,
            "started_at": time::iso(session.started_at),
            "ended_at": session.ended_at.map(time::iso),
        });
        Ok(joined(fields, times(session.started_at, session.ended_at.unwrap_or(session.active_at))))
    }
}
