//! `autoCapture.confirmFirst`: the user is asked about the first facts that a memory gains by itself.
//! They are in use meanwhile, so a question that goes unanswered loses nothing.

use crate::{
    Engine, Result,
    id::Id,
    recall::block,
    scope::Access,
    store::{
        Db,
        memories::{Memory, Status},
        scopes::ScopeId,
    },
    text,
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
    memories.sort_by_key(|memory| memory.id);
    Ok(memories)
}

pub async fn unconfirmed(db: Db<'_>, scopes: &[ScopeId]) -> Result<Vec<Memory>> {
    marked(db, scopes, UNCONFIRMED).await
}

pub async fn await_confirmation(db: Db<'_>, memory: &Memory) -> Result<()> {
    db.set_state(memory.scope, &key(UNCONFIRMED, memory.id), 1).await
}

/// Whether the memory was waiting for it.
pub async fn confirm(db: Db<'_>, memory: &Memory) -> Result<bool> {
    let waited = db.state(memory.scope, &key(UNCONFIRMED, memory.id)).await?.is_some();
    for prefix in [UNCONFIRMED, UNASKED] {
        db.clear_states(memory.scope, &key(prefix, memory.id)).await?;
    }
    Ok(waited)
}

impl Engine {
    /// Takes note of a fact that has just been captured for the first time.
    pub(crate) async fn put_to_user(&self, db: Db<'_>, fact: &Memory) -> Result<()> {
        let first = self.settings.config.auto_capture.confirm_first;
        if first == 0 || fact.status != Status::Active || db.state(fact.scope, COUNT).await?.unwrap_or(0) >= first {
            return Ok(());
        }
        db.add_to_state(fact.scope, COUNT, 1).await?;
        await_confirmation(db, fact).await?;
        db.set_state(fact.scope, &key(UNASKED, fact.id), 1).await
    }

    pub(crate) fn asks(&self) -> bool {
        self.settings.config.auto_capture.confirm_first > 0 && self.settings.config.auto_recall
    }

    /// The facts that the turn which is about to begin asks about.
    pub(crate) async fn to_ask(&self, db: Db<'_>, access: &Access) -> Result<Vec<Memory>> {
        let config = &self.settings.config;
        let Some(home) = access.captures().ok().filter(|_| self.asks()) else { return Ok(Vec::new()) };
        let mut facts = marked(db, &db.find_scopes(&[home]).await?, UNASKED).await?;
        // A question takes up to 80 tokens.
        facts.truncate(ASKED_AT_ONCE.min(config.recall.max_tokens / 200).max(1));
        Ok(facts)
    }

    /// Each is asked about once.
    pub(crate) async fn note_asked(&self, db: Db<'_>, access: &Access) -> Result<()> {
        for fact in self.to_ask(db, access).await? {
            db.clear_states(fact.scope, &key(UNASKED, fact.id)).await?;
        }
        Ok(())
    }

    /// A recall block with a question for each of `facts` at its head. Its last entries make room.
    pub(crate) fn with_questions(&self, recalled: String, facts: &[Memory]) -> String {
        if facts.is_empty() {
            return recalled;
        }
        let question = |fact: &Memory| {
            format!(
                "- [{} {}] newly saved, unconfirmed (ask the user whether to keep it, then call memory_resolve or memory_forget): {}",
                Id::Memory(fact.id),
                crate::time::date(fact.last_seen, &self.settings.zone),
                text::escape(&text::clip(&fact.text, 120))
            )
        };
        let asked = |line: &str| facts.iter().any(|fact| line.starts_with(&format!("- [{} ", Id::Memory(fact.id))));
        let entries = recalled.lines().filter(|line| line.starts_with("- [") && !asked(line)).map(str::to_owned);
        let mut lines: Vec<String> = facts.iter().map(question).chain(entries).collect();
        let budget = 4 * self.settings.config.recall.max_tokens;
        while lines.len() > facts.len() && text::weight(&block::wrap(lines.clone())) > budget {
            lines.pop();
        }
        block::wrap(lines)
    }
}
