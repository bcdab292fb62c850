//! When background work happens: by the clock, within a hook, or when a caller waits for it.

use super::Lane;
use crate::{
    Engine, Result,
    config::Provider,
    ports::{Level, Millis},
    store::jobs::{Job, JobKind},
    text,
    time::{MINUTE, SECOND},
    vectors::model::Model,
};
use futures_util::future::{join_all, join4, select, try_join_all};

/// How often to look for work that another process left.
const POLL: Millis = MINUTE;
/// No new job starts in a hook after this long. The host allows 30 seconds, and a job may take 15.
const HOOK_WORK: Millis = 10 * SECOND;

impl Engine {
    async fn close_idle_sessions(&self) -> Result<()> {
        let cutoff = self.now() - self.settings.config.session_timeout_minutes * MINUTE;
        if self.store.read(async |db| db.has_idle_sessions(cutoff).await).await? {
            let closed = self.store.write(async |db| db.end_idle_sessions(cutoff).await).await?;
            self.log.write(Level::Info, &format!("closed {}", text::count(closed, "idle session", "idle sessions")));
        }
        Ok(())
    }

    /// Looks for the work that time alone brings.
    async fn chores(&self) -> Result<()> {
        self.mind_clock().await?;
        self.close_idle_sessions().await?;
        self.queue_cleanup().await?;
        self.queue_backup().await?;
        self.queue_dream().await
    }

    /// Returns when no job is due or being run, here or in another process. Sync is not due while it backs off or
    /// is at its rate.
    pub(crate) async fn settle(&self) -> Result<()> {
        self.deliver_spool().await?;
        self.drain(Lane::Store).await?;
        self.chores().await?;
        self.ask_for_pull().await?;
        loop {
            let loading = matches!(*self.vectors.model.borrow(), Model::Loading);
            self.queue_sync().await?;
            try_join_all(Lane::ALL.map(|lane| self.drain(lane))).await?;
            // The other lanes may have stored something.
            self.queue_sync().await?;
            let busy = |job: &Job| job.holder.is_some() || job.is_due(self.now());
            if !loading && !self.jobs(&Lane::ALL).await?.iter().any(busy) {
                return Ok(());
            }
            self.clock.sleep(SECOND / 50).await;
        }
    }

    /// For a visitor, before it leaves: the work that its own changes call for.
    pub(crate) async fn finish_work(&self) -> Result<()> {
        for kind in [JobKind::Extract, JobKind::Scrub, JobKind::Backup] {
            self.drain_kind(kind).await?;
        }
        Ok(())
    }

    /// Does, for a short while, the work that needs the host's models. After a reload the host lends
    /// them only within a hook that it awaits, so an earlier failure is no reason to wait.
    pub(crate) async fn work_in_hook(&self) -> Result<()> {
        let end = self.now() + HOOK_WORK;
        self.drain_if(Lane::Store, |job, _| job.is_due(self.now()) && self.now() < end).await?;
        let embed = async {
            if self.settings.config.embeddings.provider == Provider::Host {
                self.retry_model().await;
                let ready = |job: &Job, failed: bool| {
                    (job.holder.is_none() || job.is_due(self.now())) && !failed && self.now() < end
                };
                self.drain_if(Lane::Embedder, ready).await?;
            }
            Ok(())
        };
        let refine =
            self.drain_if(Lane::LanguageModel, |job, failed| job.is_due(self.now()) && !failed && self.now() < end);
        futures_util::future::try_join(embed, refine).await.map(drop)
    }

    pub(crate) fn report<T>(&self, outcome: Result<T>) -> Option<T> {
        // An outage is logged once, when it begins.
        if outcome.is_err() && self.store.outage().is_some() {
            return None;
        }
        outcome.inspect_err(|error| self.log.write(Level::Warn, &format!("upkeep failed: {error}"))).ok()
    }

    async fn keep_time(&self) {
        loop {
            self.report(self.chores().await);
            self.wake.notify(usize::MAX);
            self.clock.sleep(self.settings.config.session_cleanup_interval_minutes * MINUTE).await;
        }
    }

    /// Does what is due in a lane, and says when there will be more.
    async fn work(&self, lane: Lane) -> Result<Option<Millis>> {
        self.mind_clock().await?;
        let later = if lane == Lane::Remote { self.queue_sync().await? } else { None };
        Ok(self.drain(lane).await?.first().map(|job| job.due_at).into_iter().chain(later).min())
    }

    async fn keep_working(&self, lane: Lane) {
        loop {
            let woken = self.wake.listen();
            if lane == Lane::Store {
                self.report(self.write_turns().await);
            }
            let Some(due) = self.report(self.work(lane).await) else {
                self.clock.sleep(POLL / 10).await;
                continue;
            };
            let pause = due.map_or(POLL, |due| (due - self.now()).clamp(1, POLL));
            select(self.clock.sleep(pause), woken).await;
            // The reply that woke us goes out first.
            self.clock.sleep(0).await;
        }
    }

    /// Keeps the store up for as long as the future is polled.
    pub async fn maintain(&self) {
        if self.settings.visitor.is_some() {
            self.report(self.borrow_model().await);
            return self.keep_working(Lane::Store).await;
        }
        // A call to the host's language model from a timer fails after a reload, and would count as an attempt.
        let lanes = Lane::ALL.into_iter().filter(|&lane| lane != Lane::LanguageModel || self.settings.host.is_none());
        join4(
            self.keep_delivering(),
            self.keep_model(),
            self.keep_time(),
            join_all(lanes.map(|lane| self.keep_working(lane))),
        )
        .await;
    }
}
