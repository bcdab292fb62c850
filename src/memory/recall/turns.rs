//! Keeping what each turn was asked and given. It is written after the reply has gone out, so no turn waits for it.

use super::{
    Query, Recall,
    block::{Block, Line},
};
use crate::{
    Result,
    memory::forget::turns::last_cleared,
    model::{
        limits,
        ports::Millis,
        records::injection::{Injected, Injection, Silence},
        scope::{Scope, ScopeId},
        screened::Screened,
        time::DAY,
    },
    store::{Db, Lock},
};

/// While the store cannot be written, older turns than this many are dropped.
const WAITING: usize = 100;
/// How many characters of a prompt are kept.
const PROMPT_CHARS: usize = 1_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Asker {
    /// Its prompts are captured as messages too.
    Host,
    Program,
}

pub struct Turn {
    home: Scope,
    asker: Asker,
    chat: String,
    at: Millis,
    prompt: Option<String>,
    silence: Option<Silence>,
    entries: Vec<Injected>,
    closing: Option<String>,
}

impl Recall {
    pub(super) fn record_turn(
        &self,
        home: &Scope,
        query: &Query<'_>,
        block: &Block,
        silence: Option<Silence>,
        asker: Asker,
    ) {
        let entry = |Line { text, hit }: &Line| Injected {
            item: hit.item.id(),
            score: hit.score,
            reasons: hit.reasons.clone(),
            line: Some(text.clone()),
        };
        let is_kept = self.remember.capture_scope(query.access).is_ok() && query.text.len() <= limits::QUERY.most;
        let mut waiting = self.unwritten_turns.borrow_mut();
        if waiting.len() == WAITING {
            waiting.remove(0);
        }
        waiting.push(Turn {
            home: home.clone(),
            asker,
            chat: query.session.unwrap_or_default().to_owned(),
            at: self.clock.now(),
            prompt: is_kept.then(|| query.text.to_owned()),
            silence,
            entries: block.entries().map(entry).collect(),
            closing: block.more.clone(),
        });
    }

    async fn prompt_to_keep(
        &self,
        db: Db<'_>,
        scope: ScopeId,
        turn: &Turn,
        cleared: Millis,
    ) -> Result<Option<Screened>> {
        // A program's question whether something is really gone must not bring its words back.
        let is_kept = cleared <= turn.at - if turn.asker == Asker::Program { DAY } else { 1 };
        let Some(prompt) = turn.prompt.as_deref().filter(|_| is_kept) else { return Ok(None) };
        let kept = self.remember.as_captured(db, (&turn.home, scope), &turn.chat, prompt).await?;
        Ok(kept.map(|prompt| prompt.clip(PROMPT_CHARS)))
    }

    async fn write_turn(&self, db: Db<'_>, turn: &Turn) -> Result<()> {
        let scope = db.ensure_scope(&turn.home).await?;
        let scopes = db.find_scopes(&[&turn.home, &turn.home.shared()]).await?;
        let items = db.items(&scopes, &Vec::from_iter(turn.entries.iter().map(|entry| entry.item))).await?;
        // An item, or some of its words, may have been forgotten since.
        let (mut entries, cleared) = (turn.entries.clone(), last_cleared(db, scope).await?.unwrap_or_default());
        entries.retain(|entry| items.iter().any(|item| item.id() == entry.item));
        entries.iter_mut().filter(|_| cleared > turn.at).for_each(|entry| entry.line = None);
        let injection = Injection {
            id: 0,
            scope,
            chat: turn.chat.clone(),
            given_at: turn.at,
            silence: turn.silence,
            size: turn.entries.len(),
            prompt: self.prompt_to_keep(db, scope, turn, cleared).await?,
            closing: turn.closing.clone(),
        };
        db.add_injection(&injection, &entries).await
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
                self.write_turn(db, turn).await?;
            }
            Ok(())
        };
        self.store.note(Lock::LookedUp, all).await
    }
}
