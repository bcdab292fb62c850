//! What past turns were given, and why.

use super::{Browse, scopes::Scopes};
use crate::{
    Result,
    memory::facts::history::history,
    model::{
        id::Id,
        records::{injection::Injection, item::Item, message::Message},
        scope::{Access, ScopeId},
    },
    store::Db,
};

/// How many turns back a chat's last one is looked for.
const LOOKED_BACK: usize = 50;

/// An entry of a turn's block that has not been forgotten since.
pub struct Given {
    /// Its place in the block, from 1.
    pub rank: usize,
    pub item: Item,
    pub score: f64,
    pub reasons: Vec<String>,
}

pub struct Turn<Entry = Given> {
    pub injection: Injection,
    pub entries: Vec<Entry>,
}

pub struct Sourced {
    pub given: Given,
    /// For a memory, the latest message that says it.
    pub source: Option<Message>,
}

async fn given_in(db: Db<'_>, scopes: &[ScopeId], injection: &Injection) -> Result<Vec<Given>> {
    let injected = db.injected(injection).await?;
    let ids: Vec<Id> = injected.iter().map(|entry| entry.item).collect();
    let items = db.items(scopes, &ids).await?;
    let still_stored = injected.into_iter().zip(1..).filter_map(|(entry, rank)| {
        let item = items.iter().find(|item| item.id() == entry.item)?.clone();
        Some(Given { rank, item, score: entry.score, reasons: entry.reasons })
    });
    Ok(still_stored.collect())
}

impl Browse {
    pub async fn latest_turns(&self, scopes: &Scopes, limit: usize) -> Result<Vec<Turn>> {
        let read = async |db: Db<'_>| {
            let (every, mut turns) = (scopes.every(), Vec::new());
            for injection in db.injections(&scopes.shown(), limit).await? {
                turns.push(Turn { entries: given_in(db, &every, &injection).await?, injection });
            }
            Ok(turns)
        };
        self.store.read(read).await
    }

    /// The caller's last turn in `chat`, or without one in any chat.
    pub async fn last_turn(&self, access: &Access, chat: Option<&str>) -> Result<Option<Turn<Sourced>>> {
        self.recall.write_turns().await?;
        let read = async |db: Db<'_>| {
            let turns = db.injections(&db.find_scopes(&Vec::from_iter(access.home())).await?, LOOKED_BACK).await?;
            let Some(injection) = turns.into_iter().find(|turn| chat.is_none_or(|chat| turn.chat == chat)) else {
                return Ok(None);
            };
            let mut entries = Vec::new();
            for given in given_in(db, &db.find_scopes(&access.reads()).await?, &injection).await? {
                let source = history(db, &given.item).await?.sources.into_iter().next().map(|(message, _)| message);
                entries.push(Sourced { given, source });
            }
            Ok(Some(Turn { injection, entries }))
        };
        self.store.read(read).await
    }
}
