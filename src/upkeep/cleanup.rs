//! Erasing what has outlived its retention.

use super::{backups::Backups, clock::ClockWatch};
use crate::{
    Result,
    config::settings::Settings,
    memory::{
        extract::Extract,
        facts::workplace,
        forget::turns::{self, Prompts},
        shared::Shared,
    },
    model::{
        ports::{Clock, Millis},
        records::{
            item::Item,
            job::{JobKind, Next},
        },
        scope::ScopeId,
        time::DAY,
    },
    store::{Db, Lock, Store},
};
use std::rc::Rc;

const BATCH: usize = 250;

/// Applies `retention`.
pub struct Cleanup {
    settings: Rc<Settings>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    extract: Rc<Extract>,
    backups: Rc<Backups>,
    clock_watch: Rc<ClockWatch>,
}

impl Cleanup {
    pub fn new(shared: &Shared, extract: &Rc<Extract>, backups: &Rc<Backups>, clock_watch: &Rc<ClockWatch>) -> Self {
        Self {
            settings: shared.settings.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            extract: extract.clone(),
            backups: backups.clone(),
            clock_watch: clock_watch.clone(),
        }
    }

    /// Up to `limit` of a scope's items that are due to go.
    async fn expired(&self, db: Db<'_>, scope: ScopeId, limit: usize) -> Result<Vec<Item>> {
        if self.clock_watch.leapt_recently(db).await? {
            return Ok(Vec::new());
        }
        let retention = &self.settings.config.retention;
        let cutoff = |days: f64| self.clock.now() - (days * DAY as f64) as Millis;
        let memories = db.memories_retired_by(scope, cutoff(retention.superseded_days), limit).await?;
        let mut items: Vec<Item> = memories.into_iter().map(Item::Memory).collect();
        let mut rows = Vec::new();
        if let Some(days) = retention.message_days {
            rows.extend(db.messages_said_before(scope, cutoff(days), limit).await?);
        }
        if let Some(count) = retention.messages_per_session {
            rows.extend(db.messages_beyond(scope, count, limit).await?);
        }
        // A message goes only once its facts have been taken from it.
        let read = self.extract.extracted_until(db, scope).await?;
        rows.retain(|&row| row <= read);
        items.extend(db.messages(&[scope], &rows).await?.into_iter().map(Item::Message));
        items.truncate(limit);
        Ok(items)
    }

    pub(super) async fn queue(&self) -> Result<()> {
        for scope in self.store.read(async |db| db.every_scope().await).await? {
            let due = async |db: Db<'_>| {
                Ok(db.has_expired_working(scope, self.clock.now()).await?
                    || !self.expired(db, scope, 1).await?.is_empty())
            };
            if self.store.read(due).await? {
                self.store
                    .note(Lock::None, async |db| db.enqueue(scope, JobKind::Cleanup, self.clock.now()).await)
                    .await?;
            }
        }
        Ok(())
    }

    pub(super) async fn run_batch(&self, scope: ScopeId) -> Result<Next> {
        let write = async |db: Db<'_>| {
            let items = self.expired(db, scope, BATCH).await?;
            for item in &items {
                match item {
                    Item::Memory(memory) => {
                        workplace::pin(db, memory).await?;
                        db.flag_outlived_sources(memory).await?;
                        db.leave_to_others(scope, item.id()).await?;
                    }
                    // A rescued answer is a copy of its message, and goes with it.
                    Item::Message(message) => {
                        let derived: Vec<_> = db
                            .derived_from(scope, message.id)
                            .await?
                            .into_iter()
                            .map(|derived| derived.memory)
                            .collect();
                        for copy in db.items(&[scope], &derived).await?.iter().filter(|item| item.is_rescued()) {
                            db.erase(copy).await?;
                        }
                    }
                }
                db.erase(item).await?;
            }
            turns::clear(db, scope, items.iter().map(Item::text), Prompts::WithItsWords).await?;
            let done = db.purge_working(scope, self.clock.now(), BATCH).await? == 0 && items.is_empty();
            if done {
                db.enqueue(ScopeId::NONE, JobKind::Scrub, self.clock.now()).await?;
            }
            Ok(if done { Next::Done } else { Next::At(self.clock.now()) })
        };
        let next = self.store.write(Lock::Scope(scope), write).await?;
        if matches!(next, Next::Done) {
            self.backups.queue().await?;
        }
        Ok(next)
    }
}
