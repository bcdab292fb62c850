//! Where an item came from, and what it was before and after.

use crate::{
    Result,
    model::{
        id::Id,
        records::{item::Item, link::SUPERSEDED_BY, memory::Memory, message::Message},
    },
    store::Db,
};
use std::collections::BTreeMap;

/// How many of a memory's sources, and of the decisions before and after one, are followed.
const MOST: usize = 50;

#[derive(Default)]
pub struct History {
    /// Its earlier wordings, its subject's other values, and the decisions before and after it; oldest first.
    /// For a message, the memories that were taken from it.
    pub versions: Vec<Memory>,
    /// The messages that say it, newest first, each with the words that do.
    pub sources: Vec<(Message, String)>,
}

async fn succession(db: Db<'_>, memory: &Memory) -> Result<Vec<Id>> {
    let (scopes, mut line, mut next) = ([memory.scope], vec![Id::Memory(memory.id)], 0);
    while let Some(&id) = line.get(next).filter(|_| next < MOST) {
        next += 1;
        let ties = [db.ties_from(&scopes, &[id]).await?, db.ties_to(&scopes, &[id]).await?].concat();
        for end in ties.iter().filter(|tie| tie.label == SUPERSEDED_BY).flat_map(|tie| [tie.origin, tie.target]) {
            if !line.contains(&end) {
                line.push(end);
            }
        }
    }
    Ok(line)
}

pub async fn history(db: Db<'_>, item: &Item) -> Result<History> {
    latest_history(db, item, i32::MAX as usize).await
}

/// With only so many of the latest `values` of its subject.
pub async fn latest_history(db: Db<'_>, item: &Item, values: usize) -> Result<History> {
    let scopes = [item.scope()];
    let ids = match item {
        Item::Message(message) => {
            db.derived_from(message.scope, message.id).await?.into_iter().map(|derived| derived.memory).collect()
        }
        Item::Memory(memory) => {
            [db.wordings_of(memory.scope, memory.id).await?, succession(db, memory).await?].concat()
        }
    };
    let mut versions = db.memories(&scopes, &ids.iter().filter_map(|id| id.memory()).collect::<Vec<_>>()).await?;
    let mut sources = Vec::new();
    if let Item::Memory(memory) = item {
        if memory.value.is_some() {
            versions.extend(db.latest_values(memory, values).await?);
        }
        for source in db.sources(&scopes, &[memory.id]).await?.into_values().flatten().take(MOST) {
            sources.extend(db.messages(&scopes, &[source.message]).await?.pop().map(|said| (said, source.evidence)));
        }
    }
    let others = versions.into_iter().filter(|version| Id::Memory(version.id) != item.id());
    let in_order: BTreeMap<_, _> = others.map(|version| ((version.last_seen, version.id), version)).collect();
    Ok(History { versions: in_order.into_values().collect(), sources })
}
