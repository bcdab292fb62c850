//! Erasing what has outlived its retention.

use super::Next;
use crate::{
    Engine, Result,
    facts::workplace,
    ports::Millis,
    store::{Db, items::Item, jobs::JobKind, scopes::ScopeId},
    time::DAY,
};

const BATCH: usize = 250;

impl Engine {
    /// Up to `limit` of a scope's items that are due to go.
    async fn outlived(&self, db: Db<'_>, scope: ScopeId, limit: usize) -> Result<Vec<Item>> {
        if self.doubts_clock(db).await? {
            return Ok(Vec::new());
        }
        let retention = &self.settings.config.retention;
        let cutoff = |days: f64| self.now() - (days * DAY as f64) as Millis;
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
        let read = self.extracted_until(db, scope).await?;
        rows.retain(|&row| row <= read);
        items.extend(db.messages(&[scope], &rows).await?.into_iter().map(Item::Message));
        items.truncate(limit);
        Ok(items)
    }

    pub(super) async fn queue_cleanup(&self) -> Result<()> {
        for scope in self.store.read(async |db| db.every_scope().await).await? {
            let due = async |db: Db<'_>| {
                Ok(db.has_expired_working(scope, self.now()).await? || !self.outlived(db, scope, 1).await?.is_empty())
            };
            if self.store.read(due).await? {
                self.store.note(async |db| db.enqueue(scope, JobKind::Cleanup, self.now()).await).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn cleanup_batch(&self, scope: ScopeId) -> Result<Next> {
        let write = async |db: Db<'_>| {
            let items = self.outlived(db, scope, BATCH).await?;
            for item in &items {
                match item {
                    Item::Memory(memory) => {
                        workplace::pin(db, memory).await?;
                        db.flag_outlived_sources(memory).await?;
                        db.leave_to_others(scope, item.id()).await?;
                    }
                    // A rescued answer is a copy of its message, and goes with it.
                    Item::Message(message) => {
                        let derived: Vec<_> =
                            db.derived_from(scope, message.id).await?.into_iter().map(|(id, _)| id).collect();
                        for copy in db.items(&[scope], &derived).await?.iter().filter(|item| item.is_rescued()) {
                            db.erase(copy).await?;
                        }
                    }
                }
                db.erase(item).await?;
            }
            let done = db.purge_working(scope, self.now(), BATCH).await? == 0 && items.is_empty();
            if done {
                db.enqueue(ScopeId::NONE, JobKind::Scrub, self.now()).await?;
            }
            Ok(if done { Next::Done } else { Next::At(self.now()) })
        };
        let next = self.store.write(write).await?;
        if matches!(next, Next::Done) {
            self.queue_backup().await?;
        }
        Ok(next)
    }
}
