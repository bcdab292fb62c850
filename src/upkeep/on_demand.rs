//! Upkeep that a command asks for, and waits for.

use super::{Lane, Upkeep, dream::Tally};
use crate::{
    Result,
    exchange::transcripts::backfill::Progress,
    model::{ports::Millis, records::job::JobKind, scope::ScopeId, time::SECOND},
    store::{Db, Lock},
};
use futures_util::future::{Either, select};

/// Keys of the store's state: when it was last tried for writing, and when the last summary given fell due.
const LAST_CHECKED: &str = "last-checked";
const SUMMARY_GIVEN: &str = "summary-given";

impl Upkeep {
    /// For a command line, before it leaves: the work that its own changes call for.
    pub async fn finish_work(&self) -> Result<()> {
        for kind in [JobKind::Extract, JobKind::Scrub, JobKind::Backup] {
            self.drain_kind(kind).await?;
        }
        Ok(())
    }

    /// Makes failing and abandoned jobs due `now`, and runs those that a command line can.
    pub async fn retry_jobs(&self, now: Millis) -> Result<()> {
        self.store.write(Lock::None, async |db| db.retry_jobs(now).await).await?;
        self.finish_work().await
    }

    /// For a store that was just restored. A backup is taken by a job, and so has that job's lease in it.
    pub async fn take_over(&self) -> Result<()> {
        for holder in self.jobs().await?.iter().filter_map(|job| job.holder) {
            self.store.write(Lock::None, async |db| db.release_all(holder, self.clock.now()).await).await?;
        }
        self.finish_work().await
    }

    /// Consolidates now. Gives nothing if the run is in another process's hands, or has failed.
    pub async fn dream_now(&self, everything: bool) -> Result<Option<Tally>> {
        // What has just been said is part of it.
        self.drain_kind(JobKind::Extract).await?;
        self.dream.start(everything).await?;
        let finished = self.drain(Lane::Store).await?.iter().all(|job| job.kind != JobKind::Dream);
        Ok(finished.then_some(self.dream.last_tally().await?))
    }

    /// Draws the backfill's progress until it stops.
    async fn show_backfill(&self) -> Result<()> {
        while let Some(progress) = self.transcripts.backfill_progress().await?.filter(|progress| progress.running) {
            let done = progress.chats_read + progress.unreadable;
            self.terminal.progress("Reading chats", done as u64, progress.chats.unwrap_or(1) as u64);
            self.clock.sleep(SECOND / 5).await;
        }
        Ok(())
    }

    /// Runs a backfill that has been started until it stops.
    pub async fn finish_backfill(&self) -> Result<Progress> {
        loop {
            // Draining ends early whenever the job has to wait, or another process has it.
            match select(Box::pin(self.drain_kind(JobKind::Backfill)), Box::pin(self.show_backfill())).await {
                Either::Left((drained, _)) => drained?,
                Either::Right((shown, drain)) => {
                    shown?;
                    drain.await?;
                }
            }
            if let Some(progress) = self.transcripts.backfill_progress().await?.filter(|progress| !progress.running) {
                return Ok(progress);
            }
            self.clock.sleep(SECOND).await;
        }
    }

    /// Shows that the store takes writes, without storing a memory.
    pub async fn try_write(&self) -> Result<()> {
        self.store.write(Lock::None, async |db| db.set_state(ScopeId::NONE, LAST_CHECKED, self.clock.now()).await).await
    }

    /// Notes the daily summary that fell due `at` as given. False if it had been already.
    pub async fn claim_summary(&self, at: Millis) -> Result<bool> {
        let write = async |db: Db<'_>| {
            let fresh = db.state(ScopeId::NONE, SUMMARY_GIVEN).await? != Some(at);
            db.set_state(ScopeId::NONE, SUMMARY_GIVEN, at).await?;
            Ok(fresh)
        };
        self.store.write(Lock::Store, write).await
    }
}
