//! A memory as JSON, for the API's `facts` and for the command line.

use crate::{
    memory::browse::listing::Fact,
    model::{
        id::Id,
        records::{
            link::{Relation, Source},
            memory::Span,
            node::Node,
        },
        time,
    },
};
use serde_json::{Value, json};

pub fn to_json(Fact { memory, awaits_confirmation, sources, entities, relations }: &Fact) -> Value {
    let evidence = |source: &Source| json!({ "source": source.id, "quote": source.evidence });
    let span = |&Span { from, to }: &Span| json!({ "from": time::iso(from), "to": to.map(time::iso) });
    let entity = |node: &Node| json!({ "id": Id::Node(node.id), "name": node.name, "kind": node.kind });
    let relation = |Relation { from, label, to }: &Relation| json!({ "from": from, "label": label, "to": to });
    json!({
        "id": Id::Memory(memory.id),
        "kind": memory.kind,
        "subject": memory.subject,
        "text": memory.text,
        "status": memory.status,
        "awaitsConfirmation": awaits_confirmation,
        "sources": sources.iter().map(|source| source.id.as_str()).collect::<Value>(),
        "evidence": sources.iter().map(evidence).collect::<Value>(),
        "origin": memory.origin,
        "confidence": memory.confidence,
        "importance": memory.importance,
        "category": memory.category,
        "project": memory.project,
        "speaker": memory.speaker,
        "firstSeen": time::iso(memory.first_seen),
        "lastSeen": time::iso(memory.last_seen),
        "eventDate": memory.event_date,
        "expiresAt": memory.expires_at.map(time::iso),
        "validity": memory.validity.0.iter().map(span).collect::<Value>(),
        "entities": entities.iter().map(entity).collect::<Value>(),
        "relations": relations.iter().map(relation).collect::<Value>(),
        "metadata": serde_json::from_str::<Value>(&memory.metadata).unwrap_or_default(),
    })
}
