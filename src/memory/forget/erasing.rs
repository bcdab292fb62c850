//! Carrying an erasure out.

use super::{
    Forget,
    erasure::{Erasure, Part},
    ledger::Gone,
    saying::all_words,
    tombstone,
    turns::{self, Prompts},
};
use crate::{
    Result,
    memory::facts::{replaced::Replaced, workplace},
    model::{
        ports::Millis,
        records::{
            item::Item,
            job::JobKind,
            memory::{Memory, Status},
            session::Session,
        },
        scope::ScopeId,
    },
    store::Db,
};
use std::collections::{BTreeMap, HashSet};

/// One of `memories` for each subject to which they give a value.
fn one_per_subject<'a>(memories: impl Iterator<Item = &'a Memory>) -> impl Iterator<Item = &'a Memory> {
    let mut seen = HashSet::new();
    memories.filter(move |memory| memory.value.is_some() && seen.insert((memory.scope, &memory.about, &memory.subject)))
}

/// Takes from a memory its mentions at these times, unless it has no others.
pub fn drop_mentions(memory: &mut Memory, times: &[Millis]) {
    let mut mentions = memory.mentions.0.clone();
    mentions.retain(|mention| !times.contains(&mention.at));
    if let (Some(first), Some(last)) = (mentions.first(), mentions.last()) {
        (memory.first_seen, memory.last_seen) = (first.at, last.at);
        memory.mentions.0 = mentions;
    }
}

/// The memories that outlive some of their messages, as they stand without those.
async fn survivors(db: Db<'_>, erasure: &Erasure) -> Result<Vec<Memory>> {
    let mut times = BTreeMap::<i64, Vec<Millis>>::new();
    for message in erasure.parts.values().filter(|part| part.cuts.is_none()).filter_map(|part| part.item.message()) {
        let derived = db.derived_from(message.scope, message.id).await?.into_iter().map(|derived| derived.memory);
        for row in derived.filter(|id| !erasure.parts.contains_key(id)).filter_map(|id| id.memory()) {
            times.entry(row).or_default().push(message.said_at);
        }
    }
    let mut memories = db.memories(&[erasure.scope], &Vec::from_iter(times.keys().copied())).await?;
    memories.iter_mut().for_each(|memory| drop_mentions(memory, &times[&memory.id]));
    Ok(memories)
}

impl Forget {
    /// Erases items, from the write-ahead log and the backups too once the queued jobs have run.
    pub async fn erase<'a>(&self, db: Db<'_>, items: impl Iterator<Item = &'a Item> + Clone) -> Result<()> {
        let gone = items.clone().map(|item| (item.scope(), item.into())).collect();
        self.erase_with_turns(db, items).await?;
        self.enter_in_ledger(db, gone).await
    }

    pub(super) async fn erase_with_turns<'a>(
        &self,
        db: Db<'_>,
        items: impl Iterator<Item = &'a Item> + Clone,
    ) -> Result<()> {
        self.erase_rows(db, items.clone()).await?;
        for scope in HashSet::<_>::from_iter(items.clone().map(Item::scope)) {
            turns::clear(db, scope, items.clone().map(Item::text), Prompts::All).await?;
            turns::note_cleared(db, scope, self.clock.now()).await?;
        }
        Ok(())
    }

    async fn erase_rows<'a>(&self, db: Db<'_>, items: impl Iterator<Item = &'a Item> + Clone) -> Result<()> {
        let memories = || items.clone().filter_map(Item::memory);
        for memory in one_per_subject(memories().filter(|memory| !memory.ambiguous)) {
            workplace::pin(db, memory).await?;
        }
        for item in items.clone().filter(|item| item.memory().is_some()) {
            db.erase(item).await?;
        }
        let forgotten = memories().flat_map(|memory| all_words(&memory.text)).collect();
        self.clear_keys_beside(db, items.clone().filter_map(Item::message), &forgotten).await?;
        for item in items.clone().filter(|item| item.message().is_some()) {
            db.erase(item).await?;
        }
        for memory in memories() {
            db.set_state(memory.scope, &tombstone(&memory.fingerprint), memory.last_seen).await?;
        }
        for memory in one_per_subject(memories()) {
            self.facts.settle_subject(db, memory).await?;
        }
        db.enqueue(ScopeId::NONE, JobKind::Scrub, self.clock.now()).await
    }

    /// Erases whole items. An older value stays the history that it was: it is no truer for the newer being forgotten.
    async fn erase_whole(&self, db: Db<'_>, erasure: &Erasure) -> Result<()> {
        let items = erasure.parts.values().filter(|part| part.cuts.is_none()).map(|part| &part.item);
        let survivors = survivors(db, erasure).await?;
        let history =
            Replaced::read(db, one_per_subject(items.clone().filter_map(Item::memory).chain(&survivors))).await?;
        for memory in &survivors {
            db.save_memory(memory).await?;
        }
        self.erase_rows(db, items).await?;
        for memory in one_per_subject(survivors.iter()) {
            self.facts.settle_subject(db, memory).await?;
        }
        history.keep_as(db, Status::Expired, self.clock.now()).await
    }

    /// Gives the sessions whose words it changed.
    pub(super) async fn apply(&self, db: Db<'_>, erasure: &Erasure) -> Result<Vec<Session>> {
        self.erase_whole(db, erasure).await?;
        for part in erasure.parts.values() {
            self.shorten(db, part).await?;
        }
        for node in &erasure.entities {
            db.erase_node(node).await?;
        }
        for (chat, key) in &erasure.working_values {
            db.erase_working(erasure.scope, chat, key).await?;
        }
        for session in erasure.sessions.iter().cloned() {
            db.save_session(&Session { title: None, summary: None, metadata: None, ..session }).await?;
        }
        let (gists, names) = (&erasure.gists.all, erasure.entities.iter().map(|node| node.name.clone()));
        let words = gists.iter().flat_map(|gist| &gist.main).map(|word| word.word.clone());
        let gone = erasure.parts.values().map(Part::text).chain(names).chain(words);
        turns::clear(db, erasure.scope, gone, if gists.is_empty() { Prompts::All } else { Prompts::WithItsWords })
            .await?;
        turns::note_cleared(db, erasure.scope, self.clock.now()).await?;
        Ok([self.clear_leftovers(db, erasure.scope, &erasure.gists).await?, erasure.sessions.clone()].concat())
    }

    /// Erases for good, as one step. The caller's write has [caught up](Self::catch_up) before it worked them out.
    pub async fn carry_out(&self, db: Db<'_>, erasures: &[Erasure]) -> Result<()> {
        let (now, mut gone) = (self.clock.now(), Vec::new());
        for erasure in erasures {
            let sessions = self.apply(db, erasure).await?;
            gone.push((erasure.scope, Gone::together(erasure, &sessions, now)));
        }
        self.enter_in_ledger(db, gone).await
    }
}
