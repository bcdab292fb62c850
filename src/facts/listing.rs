//! Memories as the public API lists them.

use crate::{
    Result,
    id::Id,
    remember::confirming,
    store::{Db, memories::Memory, nodes::Node, scopes::ScopeId},
    time,
};
use serde_json::{Value, json};

pub async fn describe(db: Db<'_>, scopes: &[ScopeId], memories: Vec<Memory>) -> Result<Value> {
    let rows: Vec<i64> = memories.iter().map(|memory| memory.id).collect();
    let mut sources = db.sources(scopes, &rows).await?;
    let (mut nodes, mut relations) = (db.nodes_of(scopes, &rows).await?, db.relations_of(scopes, &rows).await?);
    let unconfirmed = confirming::unconfirmed(db, scopes).await?;
    let listed = memories.into_iter().map(|memory| {
        let id = Id::Memory(memory.id);
        let sources = sources.remove(&id).unwrap_or_default();
        let entity = |node: Node| json!({ "id": Id::Node(node.id), "name": node.name, "kind": node.kind });
        let relation = |(from, label, to)| json!({ "from": from, "label": label, "to": to });
        let span = |&(from, to): &(i64, Option<i64>)| json!({ "from": time::iso(from), "to": to.map(time::iso) });
        json!({
            "id": id,
            "kind": memory.kind,
            "subject": memory.subject,
            "text": memory.text,
            "status": memory.status,
            "awaitsConfirmation": unconfirmed.iter().any(|other| other.id == memory.id),
            "sources": sources.iter().rev().map(|source| source.id.as_str()).collect::<Value>(),
            "evidence": sources.iter().rev().map(|source| json!({ "source": source.id, "quote": source.evidence })).collect::<Value>(),
            "origin": memory.origin,
            "confidence": memory.confidence,
            "importance": memory.importance,
            "category": memory.category,
            "project": memory.project,
            "speaker": memory.speaker,
            "firstSeen": time::iso(memory.first_seen),
            "lastSeen": time::iso(memory.last_seen),
            "eventDate": memory.event_date,
            "validity": memory.validity.0.iter().map(span).collect::<Value>(),
            "entities": nodes.remove(&id).into_iter().flatten().map(entity).collect::<Value>(),
            "relations": relations.remove(&id).into_iter().flatten().map(relation).collect::<Value>(),
            "metadata": serde_json::from_str::<Value>(&memory.metadata).unwrap_or_default(),
        })
    });
    Ok(listed.collect())
}
