//! `autoCapture.confirmFirst`: the user is asked about the first facts that a memory gains by itself.
//! They are in use meanwhile, so a question that goes unanswered loses nothing.

use super::Facts;
use crate::{
    Result,
    model::{
        records::memory::{Memory, Status},
        scope::{Access, ScopeId},
        sorting::sort_by_key,
    },
    store::Db,
};

/// How many facts of a scope have been put up for confirmation.
const COUNT: &str = "put-to-user";
/// Prefixes of state keys, which go on with a memory's row.
const UNCONFIRMED: &str = "unconfirmed:";
const UNASKED: &str = "unasked:";
const ASKED_AT_ONCE: usize = 3;

fn key(prefix: &str, row: i64) -> String {
    format!("{prefix}{row}:")
}

/// The current memories that are marked with `prefix`, oldest first.
async fn marked(db: Db<'_>, scopes: &[ScopeId], prefix: &str) -> Result<Vec<Memory>> {
    let mut rows = Vec::new();
    for &scope in scopes {
        let keys = db.state_keys(scope, prefix).await?;
        rows.extend(keys.iter().filter_map(|key| key[prefix.len()..].trim_end_matches(':').parse::<i64>().ok()));
    }
    let mut memories = db.memories(scopes, &rows).await?;
    memories.retain(|memory| memory.status == Status::Active);
    sort_by_key(&mut memories, |memory| memory.id);
    Ok(memories)
}

pub async fn unconfirmed(db: Db<'_>, scopes: &[ScopeId]) -> Result<Vec<Memory>> {
    marked(db, scopes, UNCONFIRMED).await
}

pub async fn await_confirmation(db: Db<'_>, scope: ScopeId, memory: i64) -> Result<()> {
    db.set_state(scope, &key(UNCONFIRMED, memory), 1).await
}

/// Whether the memory was waiting for it.
pub async fn confirm(db: Db<'_>, memory: &Memory) -> Result<bool> {
    let waited = db.state(memory.scope, &key(UNCONFIRMED, memory.id)).await?.is_some();
    for prefix in [UNCONFIRMED, UNASKED] {
        db.clear_states(memory.scope, &key(prefix, memory.id)).await?;
    }
    Ok(waited)
}

impl Facts {
    /// Has a newly captured fact await confirmation, if it is among the first of its scope.
    pub async fn await_if_among_first(&self, db: Db<'_>, fact: &Memory) -> Result<()> {
        let first = self.settings.config.auto_capture.confirm_first;
        if first == 0 || fact.status != Status::Active || db.state(fact.scope, COUNT).await?.unwrap_or(0) >= first {
            return Ok(());
        }
        db.add_to_state(fact.scope, COUNT, 1).await?;
        await_confirmation(db, fact.scope, fact.id).await?;
        db.set_state(fact.scope, &key(UNASKED, fact.id), 1).await
    }

    fn asks(&self) -> bool {
        self.settings.config.auto_capture.confirm_first > 0 && self.settings.config.auto_recall
    }

    /// The facts that the turn which is about to begin asks about.
    pub async fn next_questions(&self, access: &Access) -> Result<Vec<Memory>> {
        if self.asks() { self.store.read(async |db| self.to_ask(db, access).await).await } else { Ok(Vec::new()) }
    }

    async fn to_ask(&self, db: Db<'_>, access: &Access) -> Result<Vec<Memory>> {
        let config = &self.settings.config;
        let Some(home) = access.captures().ok().filter(|_| self.asks()) else { return Ok(Vec::new()) };
        let mut facts = marked(db, &db.find_scopes(&[home]).await?, UNASKED).await?;
        // A question takes up to 80 tokens.
        facts.truncate(ASKED_AT_ONCE.min(config.recall.max_tokens / 200).max(1));
        Ok(facts)
    }

    /// Each is asked about once.
    pub async fn note_asked(&self, db: Db<'_>, access: &Access) -> Result<()> {
        for fact in self.to_ask(db, access).await? {
            db.clear_states(fact.scope, &key(UNASKED, fact.id)).await?;
        }
        Ok(())
    }
}
