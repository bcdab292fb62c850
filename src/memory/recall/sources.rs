//! The messages behind a hit.

use super::Hit;
use crate::{
    Result,
    model::{id::Id, records::item::Item},
    store::Db,
};

/// How many of a fact's messages a hit names.
const MOST: usize = 100;

/// Fills them in where they are missing.
pub async fn add_sources(db: Db<'_>, hits: &mut [Hit]) -> Result<()> {
    let hits = Vec::from_iter(hits.iter_mut().filter(|hit| hit.sources.is_empty()));
    let scopes = Vec::from_iter(hits.iter().map(|hit| hit.item.scope()));
    let memories = Vec::from_iter(hits.iter().filter_map(|hit| hit.item.id().memory()));
    let mut sources =
        if memories.is_empty() { Default::default() } else { db.latest_source_ids(&scopes, &memories, MOST).await? };
    for hit in hits {
        hit.sources = match &hit.item {
            Item::Message(message) => vec![message.source.clone()],
            Item::Memory(memory) => sources.remove(&Id::Memory(memory.id)).unwrap_or_default(),
        };
    }
    Ok(())
}
