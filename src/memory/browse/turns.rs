//! What past turns were asked and given, and why.

use super::{Browse, scopes::Scopes};
use crate::{
    Result,
    memory::facts::history::history,
    model::{
        records::{
            injection::{Injected, Injection},
            item::Item,
            message::Message,
        },
        scope::{Access, ScopeId},
    },
    store::{Db, injections::KEPT},
};

/// An entry of a turn's block that has not been forgotten since.
pub struct Given {
    /// Its place in the block, from 1.
    pub rank: usize,
    pub item: Item,
    pub score: f64,
    pub reasons: Vec<String>,
    /// As it was sent, unless some of its words have been forgotten.
    pub line: Option<String>,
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

/// `turns`, each with its entries that lie in `scopes`.
async fn with_entries(db: Db<'_>, scopes: &[ScopeId], turns: Vec<Injection>) -> Result<Vec<Turn>> {
    let injected = db.injected(&turns).await?;
    let items = db.items(scopes, &Vec::from_iter(injected.iter().map(|(_, entry)| entry.item))).await?;
    let given = |((_, entry), rank): (&(i64, Injected), usize)| {
        let (item, entry) = (items.iter().find(|item| item.id() == entry.item)?.clone(), entry.clone());
        Some(Given { rank, item, score: entry.score, reasons: entry.reasons, line: entry.line })
    };
    let turn = |injection: Injection| {
        let own = injected.iter().filter(|(turn, _)| *turn == injection.id);
        Turn { entries: own.zip(1..).filter_map(given).collect(), injection }
    };
    Ok(turns.into_iter().map(turn).collect())
}

impl Browse {
    pub async fn latest_turns(&self, scopes: &Scopes, limit: usize) -> Result<Vec<Turn>> {
        self.recall.write_turns().await?;
        let read =
            async |db: Db<'_>| with_entries(db, &scopes.every(), db.injections(&scopes.shown(), limit).await?).await;
        self.store.read(read).await
    }

    /// The caller's last turn in `chat`, or without one in any chat.
    pub async fn last_turn(&self, access: &Access, chat: Option<&str>) -> Result<Option<Turn<Sourced>>> {
        self.recall.write_turns().await?;
        let read = async |db: Db<'_>| {
            let turns = db.injections(&db.find_scopes(&Vec::from_iter(access.home())).await?, KEPT).await?;
            let last = turns.into_iter().find(|turn| chat.is_none_or(|chat| turn.chat == chat));
            let mut turns = with_entries(db, &db.find_scopes(&access.reads()).await?, Vec::from_iter(last)).await?;
            let Some(Turn { injection, entries: given }) = turns.pop() else { return Ok(None) };
            let mut entries = Vec::new();
            for given in given {
                let source = history(db, &given.item).await?.sources.into_iter().next().map(|(message, _)| message);
                entries.push(Sourced { given, source });
            }
            Ok(Some(Turn { injection, entries }))
        };
        self.store.read(read).await
    }
}
