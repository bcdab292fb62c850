//! Retiring the memories that end by themselves.

use super::Facts;
use crate::{
    Result,
    model::{
        ports::Millis,
        records::memory::{Memory, Status},
    },
    store::{Db, Lock},
};

const BATCH: usize = 100;

impl Facts {
    /// Moves the end of a memory. One that had ended holds again until then.
    pub async fn set_end(&self, db: Db<'_>, memory: Memory, expires_at: Option<Millis>) -> Result<Memory> {
        let mut memory = Memory { expires_at, ..memory }.at(self.clock.now());
        memory.retired_at = memory.is_outdated().then(|| memory.retired_at.unwrap_or(self.clock.now()));
        if let Some(copy) = db.shared_copy(&memory).await? {
            db.save_memory(&Memory { expires_at, ..copy }).await?;
        }
        db.save_memory(&memory).await.map(|()| memory)
    }

    async fn retire_batch(&self, db: Db<'_>, now: Millis) -> Result<()> {
        for (_, (scope, row)) in db.next_to_expire(BATCH).await?.into_iter().filter(|(end, _)| *end <= now) {
            db.lock(Lock::Scope(scope)).await?;
            // Read one by one, since a shared copy goes with its original.
            let memory = db.memories(&[scope], &[row]).await?.pop().map(|memory| memory.at(now));
            if let Some(memory) = memory.filter(|memory| memory.status == Status::Expired) {
                db.save_memory(&Memory { retired_at: Some(now), ..memory }).await?;
            }
        }
        Ok(())
    }

    async fn next_end(&self) -> Result<Option<Millis>> {
        Ok(self.store.read(async |db| db.next_to_expire(1).await).await?.pop().map(|(end, _)| end))
    }

    /// Retires those whose time is up, and says when the next one's is.
    pub async fn expire(&self) -> Result<Option<Millis>> {
        loop {
            let now = self.clock.now();
            match self.next_end().await? {
                Some(end) if end <= now => {
                    self.store.write(Lock::Store, async |db| self.retire_batch(db, now).await).await?
                }
                next => return Ok(next),
            }
        }
    }

    /// As [`Self::expire`], but leaves them for later if another process is writing.
    pub async fn expire_if_free(&self) -> Result<()> {
        let now = self.clock.now();
        while self.next_end().await?.is_some_and(|end| end <= now)
            && self.store.note_if_free(Lock::Store, async |db| self.retire_batch(db, now).await).await?.is_some()
        {
        }
        Ok(())
    }
}
