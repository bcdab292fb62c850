//! Linking what a message names to the facts that name it.

use super::reply::{Reply, field};
use crate::{
    Result,
    model::{
        id::Id,
        records::{memory::Memory, message::Message},
    },
    store::Db,
};
use language::{
    claim::{Entity, EntityKind, Extracted, Relation},
    terms::terms,
    text,
};
use screen::Screen;
use serde_json::Value;
use std::collections::HashMap;

fn names(text: &str, name: &str) -> bool {
    let (text, name) = (terms(text), terms(name));
    !name.is_empty() && name.iter().all(|term| text.contains(term))
}

/// The entities of a reply that `message` names, and the relations between them.
pub fn read(reply: &Reply, message: &Message, screen: &Screen) -> Extracted {
    let entity = |item: &Value| {
        let name = field(item, "name", screen).filter(|name| names(&message.text, name))?;
        Some(Entity { name, kind: item["kind"].as_str().and_then(EntityKind::from_word).unwrap_or(EntityKind::Other) })
    };
    let relation = |item: &Value| {
        let label = field(item, "label", screen)?.to_lowercase().replace(' ', "_");
        let plain = label.len() <= 40 && label.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        Some(Relation { from: field(item, "from", screen), to: field(item, "to", screen)?, label }).filter(|_| plain)
    };
    Extracted {
        claims: Vec::new(),
        entities: reply.entities.iter().filter_map(entity).collect(),
        relations: reply.relations.iter().filter_map(relation).collect(),
    }
}

/// Ties each entity and relation to the facts that name it, or else to the message.
pub async fn link(
    db: Db<'_>,
    message: &Message,
    facts: &[Memory],
    entities: &[Entity],
    relations: &[Relation],
) -> Result<()> {
    let holders = |name: &str| {
        let naming: Vec<Id> =
            facts.iter().filter(|fact| names(&fact.text, name)).map(|fact| Id::Memory(fact.id)).collect();
        if naming.is_empty() { vec![Id::Message(message.id)] } else { naming }
    };
    let mut nodes = HashMap::new();
    for entity in entities {
        for holder in holders(&entity.name) {
            let node = db
                .mention_node(message.scope, holder, &text::clip(&entity.name, 200), entity.kind, message.said_at)
                .await?;
            nodes.insert(entity.name.as_str(), node);
        }
    }
    for (relation, &to) in relations.iter().filter_map(|relation| Some((relation, nodes.get(relation.to.as_str())?))) {
        let (of_to, of_from) = (holders(&relation.to), relation.from.as_deref().map(holders).unwrap_or_default());
        let via = *of_to.iter().find(|holder| of_from.contains(holder)).unwrap_or(&of_to[0]);
        let from = match &relation.from {
            Some(name) => nodes.get(name.as_str()).copied(),
            None => Some(
                db.mention_node(
                    message.scope,
                    via,
                    message.speaker.as_deref().unwrap_or("user"),
                    EntityKind::Person,
                    message.said_at,
                )
                .await?,
            ),
        };
        if let Some(from) = from {
            db.link(message.scope, from, &relation.label, to, Some(via)).await?;
        }
    }
    Ok(())
}
