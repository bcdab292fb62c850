//! Keeping what is true now. Every new memory is set against the known ones here, in its writer's transaction.

pub mod confirming;
pub mod conflicts;
mod correcting;
mod expiry;
pub mod history;
mod identity;
pub mod replaced;
mod replacing;
mod restoring;
mod settling;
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
    },
    store::{Db, Store},
};
pub use identity::normalised;
use settling::Settler;
pub use settling::Unflagged;
use std::{ops::Range, rc::Rc};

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
    pub async fn reconcile(&self, db: Db<'_>, memory: Memory, source: Option<(i64, Range<usize>)>) -> Result<Saved> {
        let mut unflagged = Unflagged::default();
        let saved = self.reconcile_among(db, memory, source, &mut unflagged).await?;
        unflagged.flag(db, saved.memory.scope).await.map(|()| saved)
    }

    /// As [`Self::reconcile`], for one of several whose stale messages the caller flags at the end.
    pub async fn reconcile_among(
        &self,
        db: Db<'_>,
        mut memory: Memory,
        source: Option<(i64, Range<usize>)>,
        unflagged: &mut Unflagged,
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
        if let Some(known) = &known {
            let again = std::mem::replace(&mut memory, known.clone());
            memory.absorb(again);
            if (&memory.text, &memory.keys) != (&known.text, &known.keys) {
                self.index.reindex(db, &memory).await?;
            }
        } else {
            memory.id = Inserter::new(&self.index, db).only(memory.clone()).await?;
        }
        if let Some((message, evidence)) = source {
            db.link_source(scope, memory.id, message, evidence).await?;
            unflagged.messages.extend(memory.value.as_ref().map(|_| message));
        }
        if memory.value.is_some() {
            memory = Settler { db, now: self.clock.now(), unflagged }.change(known.as_ref(), memory).await?;
        } else if known.is_some() {
            db.save_memory(&memory).await?;
        }
        Ok(Saved { memory, is_new: known.is_none() })
    }

    /// Works out which memories on the subject of `memory` hold, saves that, and gives them all.
    pub async fn settle_subject(&self, db: Db<'_>, memory: &Memory) -> Result<Vec<Memory>> {
        if memory.value.is_none() {
            return Ok(Vec::new());
        }
        let mut unflagged = Unflagged::default();
        let all = Settler { db, now: self.clock.now(), unflagged: &mut unflagged }.whole(memory).await?;
        // The caller may have changed its status.
        all.iter().filter(|own| own.id == memory.id).for_each(|own| unflagged.note(None, own));
        unflagged.flag(db, memory.scope).await.map(|()| all)
    }
}
