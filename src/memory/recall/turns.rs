//! Keeping what each turn was given. It is written after the reply has gone out, so no turn waits for it.

use super::{Hit, Query, Recall, block::Block};
use crate::{
    Result,
    model::{
        id::Id,
        ports::Millis,
        records::injection::{Injected, Injection, Silence},
        scope::Scope,
    },
    store::{Db, Lock},
};

/// While the store cannot be written, older turns than this many are dropped.
const WAITING: usize = 100;

pub struct Turn {
    home: Scope,
    chat: String,
    at: Millis,
    silence: Option<Silence>,
    entries: Vec<Injected>,
}

async fn write(db: Db<'_>, turn: &Turn) -> Result<()> {
    let scope = db.ensure_scope(&turn.home).await?;
    let scopes = db.find_scopes(&[&turn.home, &turn.home.shared()]).await?;
    let ids: Vec<Id> = turn.entries.iter().map(|entry| entry.item).collect();
    // One may have been forgotten since.
    let (items, mut entries) = (db.items(&scopes, &ids).await?, turn.entries.clone());
    entries.retain(|entry| items.iter().any(|item| item.id() == entry.item));
    let injection = Injection { id: 0, scope, chat: turn.chat.clone(), given_at: turn.at, silence: turn.silence };
    db.add_injection(&injection, &entries).await
}

impl Recall {
    pub(super) fn record_turn(&self, home: &Scope, query: &Query<'_>, given: std::result::Result<&Block, Silence>) {
        let entry = |hit: &Hit| Injected { item: hit.item.id(), score: hit.score, reasons: hit.reasons.clone() };
        let mut waiting = self.unwritten_turns.borrow_mut();
        if waiting.len() == WAITING {
            waiting.remove(0);
        }
        waiting.push(Turn {
            home: home.clone(),
            chat: query.session.unwrap_or_default().to_owned(),
            at: self.clock.now(),
            silence: given.err(),
            entries: given.into_iter().flat_map(Block::hits).map(entry).collect(),
        });
    }

    pub async fn write_turns(&self) -> Result<()> {
        // Whoever is about to read them also waits for a write that is under way.
        let _alone = self.writing_turns.lock().await;
        let turns = self.unwritten_turns.take();
        if turns.is_empty() {
            return Ok(());
        }
        let all = async |db: Db<'_>| {
            for turn in &turns {
                write(db, turn).await?;
            }
            Ok(())
        };
        self.store.note(Lock::LookedUp, all).await
    }
}
