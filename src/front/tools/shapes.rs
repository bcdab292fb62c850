//! The catalog's results in the shapes that MemoryRelay's tools give them.

use super::context::Scored;
use crate::{
    memory::{
        catalog::{
            Asker,
            entry::{Entry, joined, object, provenance, times},
            listed::{CountedNode, CountedSession, Page, Record},
        },
        recall::block,
    },
    model::{
        id::Id,
        records::{
            item::Item,
            node::{Class, Node},
        },
        time,
    },
};
use language::claim::Kind;
use serde_json::{Value, json};

pub fn page<T>(page: &Page<T>, shape: &dyn Fn(&T) -> Value) -> Value {
    let data: Value = page.entries.iter().map(shape).collect();
    json!({ "has_more": page.has_more(), "total_count": page.total, "data": data })
}

pub fn memory(entry: &Entry, asker: &Asker) -> Value {
    entry.to_json(&asker.agent(), &block::origin(&entry.item))
}

pub fn memories(entries: &[Entry], asker: &Asker) -> Value {
    entries.iter().map(|entry| memory(entry, asker)).collect()
}

pub fn record(Record { memory, adopters, superseded_by }: &Record, asker: &Asker) -> Value {
    let fields = if let Some(pattern) = memory.pattern() {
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
            "adopted_by": adopters,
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
            "superseded_by": superseded_by,
            "extracted": !memory.stored,
            "agent_id": asker.agent(),
        })
    };
    joined(fields, provenance(memory, &block::origin(&Item::Memory(memory.clone()))))
}

pub fn records(records: &[Record], asker: &Asker) -> Value {
    records.iter().map(|one| record(one, asker)).collect()
}

/// The result of a search for decisions or patterns. `query` has been screened.
pub fn found_records(found: &[Scored], kind: Kind, query: &str, asker: &Asker) -> Value {
    let hit = |hit: &Scored| json!({ kind.word(): record(&hit.record, asker), "score": hit.score });
    json!({ "total": found.len(), "query": query, "data": found.iter().map(hit).collect::<Value>() })
}

/// A project's display name.
pub fn title(project: &Node) -> &str {
    project.detail.0.title.as_ref().unwrap_or(&project.name)
}

pub fn node(CountedNode { node, memories, relationships, mentions }: &CountedNode) -> Value {
    let (id, detail) = (Id::Node(node.id), &node.detail.0);
    let fields = match node.class {
        Class::Entity => json!({
            "id": id,
            "name": node.name,
            "type": node.kind,
            "memory_count": memories,
            "relationship_count": relationships,
            "mention_count": mentions,
            "extracted": !node.stored,
        }),
        Class::Agent => {
            json!({ "id": id, "name": node.name, "description": detail.description, "memory_count": memories })
        }
        Class::Project => json!({
            "id": if node.id == 0 { json!(node.name) } else { json!(id) },
            "slug": node.name,
            "name": title(node),
            "description": detail.description,
            "stack": detail.stack,
            "repo_url": detail.repo_url,
            "extracted": !node.stored,
            "memory_count": memories,
        }),
    };
    joined(joined(fields, json!({ "metadata": detail.metadata })), times(node.created_at, node.updated_at))
}

pub fn session(CountedSession { session, memories }: &CountedSession, asker: &Asker) -> Value {
    let fields = json!({
        "id": Id::Session(session.id),
        "status": if session.ended_at.is_some() { "ended" } else { "active" },
        "agent_id": asker.agent(),
        "project": session.project,
        "title": session.title,
        "summary": session.summary,
        "metadata": object(session.metadata.as_deref()),
        "memory_count": memories,
        "started_at": time::iso(session.started_at),
        "ended_at": session.ended_at.map(time::iso),
    });
    joined(fields, times(session.started_at, session.ended_at.unwrap_or(session.active_at)))
}
