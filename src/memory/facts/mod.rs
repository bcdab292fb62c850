//! Keeping what is true now. Every new memory is set against the known ones here, in its writer's transaction.

pub mod confirming;
pub mod conflicts;
mod correcting;
mod expiry;
pub mod history;
mod identity;
mod replacing;
mod timeline;
pub mod workplace;

use super::{
    index::{Index, inserting::Inserter},
    shared::Shared,
};
use crate::{
    Result,
    config::settings::Settings,
    model::{
        id,
        ports::Clock,
        records::memory::{Memory, Saved, Status},
        sorting::{sort_by, sort_by_key},
    },
    store::{Db, Store},
};
pub use identity::normalised;
use std::rc::Rc;

/// Sets each memory against the known ones.
pub struct Facts {
    settings: Rc<Settings>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    index: Rc<Index>,
}

impl Facts {
    pub fn new(shared: &Shared, index: &Rc<Index>) -> Self {
        Self {
            settings: shared.settings.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            index: index.clone(),
        }
    }

    /// Stores an identified memory, or adds it to the known one with its fingerprint.
    /// `source` is the message that says it, and the bytes.
    pub async fn reconcile(
        &self,
        db: Db<'_>,
        mut memory: Memory,
        source: Option<(i64, std::ops::Range<usize>)>,
    ) -> Result<Saved> {
        let scope = memory.scope;
        let mut known = db.memory_by_fingerprint(scope, &memory.fingerprint).await?;
        // A lesser source cannot bring an old value back. Kept apart, its word becomes a question for the user.
        let revives = |known: &Memory| {
            known.status == Status::Superseded && known.origin > memory.origin && known.last_seen < memory.last_seen
        };
        if known.as_ref().is_some_and(revives) {
            memory.fingerprint = id::fingerprint(&[&memory.fingerprint, memory.origin.word()]);
            known = db.memory_by_fingerprint(scope, &memory.fingerprint).await?;
        }
        let (is_new, status) = (known.is_none(), known.as_ref().map(|known| known.status));
        if let Some(mut known) = known {
            let wording = (known.text.clone(), known.keys.clone());
            known.absorb(memory);
            memory = known;
            db.save_memory(&memory).await?;
            if (&memory.text, &memory.keys) != (&wording.0, &wording.1) {
                self.index.reindex(db, &memory).await?;
            }
        } else {
            memory.id = Inserter::new(&self.index, db).only(memory.clone()).await?;
        }
        if let Some((message, evidence)) = source {
            db.link_source(scope, memory.id, message, evidence).await?;
        }
        // Saying again what holds changes nothing for its earlier messages, of which there may be thousands.
        let flags_own = status.is_some_and(|status| status != memory.status) || memory.status != Status::Active;
        let settled =
            self.settle_and_flag(db, &memory, flags_own).await?.into_iter().find(|settled| settled.id == memory.id);
        Ok(Saved { memory: settled.unwrap_or(memory), is_new })
    }

    /// Works out which memories on the subject of `memory` hold, saves that, and gives them all.
    pub async fn settle_subject(&self, db: Db<'_>, memory: &Memory) -> Result<Vec<Memory>> {
        self.settle_and_flag(db, memory, true).await
    }

    /// `flags_own` has the messages behind `memory` looked at again even if its status stays.
    async fn settle_and_flag(&self, db: Db<'_>, memory: &Memory, flags_own: bool) -> Result<Vec<Memory>> {
        if memory.value.is_none() {
            return Ok(Vec::new());
        }
        let own = [memory.subject.as_str()];
        let subjects = if workplace::SUBJECTS.contains(&own[0]) { &workplace::SUBJECTS[..] } else { &own };
        let before = db.memories_on(memory.scope, &memory.about, subjects).await?;
        let mut after = before.clone();
        workplace::resolve(&mut after);
        sort_by(&mut after, |a, b| a.subject.cmp(&b.subject));
        after.chunk_by_mut(|a, b| a.subject == b.subject).for_each(timeline::settle);
        sort_by_key(&mut after, |memory| memory.id);

        let mut changed = Vec::new();
        for (old, new) in before.iter().zip(&mut after) {
            new.retired_at = new.is_outdated().then(|| old.retired_at.unwrap_or(self.clock.now()));
            if (old.status, &old.subject, &old.validity.0, old.retired_at)
                != (new.status, &new.subject, &new.validity.0, new.retired_at)
            {
                db.save_memory(new).await?;
            }
            let moved = (old.status, old.retired_at) != (new.status, new.retired_at);
            changed.extend((moved || (flags_own && new.id == memory.id)).then_some(new.id));
        }
        if !changed.is_empty() {
            db.flag_stale_sources(memory.scope, &changed).await?;
        }
        Ok(after)
    }
}
