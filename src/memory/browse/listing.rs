//! Memories with all that is linked to them, as the API and the command line list them.

use super::Browse;
use crate::{
    Result,
    memory::{facts::confirming, recall::profile},
    model::{
        id::Id,
        ports::Millis,
        records::{
            link::{Relation, Source},
            memory::Memory,
            node::Node,
            selection::Selection,
        },
        scope::{Access, Scope, ScopeId},
    },
    store::Db,
};
use jiff::tz::TimeZone;

pub struct Fact {
    pub memory: Memory,
    pub awaits_confirmation: bool,
    /// Oldest first.
    pub sources: Vec<Source>,
    pub entities: Vec<Node>,
    pub relations: Vec<Relation>,
}

pub struct Listed {
    pub fact: Fact,
    pub scope: Scope,
    pub is_shared: bool,
}

pub struct Listing {
    pub rows: Vec<Listed>,
    /// How many there are on all pages.
    pub total: usize,
}

pub(super) async fn with_links(db: Db<'_>, scopes: &[ScopeId], memories: Vec<Memory>) -> Result<Vec<Fact>> {
    let rows: Vec<i64> = memories.iter().map(|memory| memory.id).collect();
    let mut sources = db.sources(scopes, &rows).await?;
    let (mut nodes, mut relations) = (db.nodes_of(scopes, &rows).await?, db.relations_of(scopes, &rows).await?);
    let unconfirmed = confirming::unconfirmed(db, scopes).await?;
    let fact = |memory: Memory| {
        let id = Id::Memory(memory.id);
        Fact {
            awaits_confirmation: unconfirmed.iter().any(|other| other.id == memory.id),
            sources: sources.remove(&id).into_iter().flatten().rev().collect(),
            entities: nodes.remove(&id).unwrap_or_default(),
            relations: relations.remove(&id).unwrap_or_default(),
            memory,
        }
    };
    Ok(memories.into_iter().map(fact).collect())
}

impl Browse {
    /// A caller's memories, oldest first. With `history`, also those that are no longer current.
    pub async fn facts(&self, access: &Access, history: bool) -> Result<Vec<Fact>> {
        let read = async |db: Db<'_>| {
            let scopes = db.find_scopes(&access.reads()).await?;
            with_links(db, &scopes, db.list_memories(&scopes, history).await?).await
        };
        self.store.read(read).await
    }

    /// What opens the caller's sessions at `time`.
    pub async fn profile(&self, access: &Access, time: Millis, zone: &TimeZone) -> Result<Vec<Fact>> {
        let read = async |db: Db<'_>| {
            let scopes = db.find_scopes(&access.reads()).await?;
            with_links(db, &scopes, profile::read(db, access, &scopes, time, zone).await?).await
        };
        self.store.read(read).await
    }

    pub async fn list(&self, scopes: &[&Scope], which: Selection<'_>, limit: usize, offset: usize) -> Result<Listing> {
        let read = async |db: Db<'_>| {
            let (scopes, mut rows) = (db.find_scopes(scopes).await?, Vec::new());
            let memories = db.selected(&scopes, which, limit, offset).await?;
            let shared = db.shared_among(&Vec::from_iter(memories.iter().map(|memory| memory.id))).await?;
            for fact in with_links(db, &scopes, memories).await? {
                rows.push(Listed {
                    scope: db.scope(fact.memory.scope).await?,
                    is_shared: shared.contains(&fact.memory.id),
                    fact,
                });
            }
            Ok(Listing { rows, total: db.count_selected(&scopes, which).await? })
        };
        self.store.read(read).await
    }
}
