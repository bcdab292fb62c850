//! When background work happens: by the clock, within a hook, or when a caller waits for it.

use super::{Lane, Upkeep};
use crate::{
    Result,
    config::Provider,
    model::{
        ports::{Level, Millis},
        records::job::Job,
        time::{MINUTE, SECOND},
    },
    store::Lock,
};
use futures_util::future::{join_all, join4, select, try_join_all};
use language::text;

/// How often to look for work that another process left.
const POLL: Millis = MINUTE;
/// No new job starts in a hook after this long. The host allows 30 seconds, and a job may take 15.
const HOOK_WORK: Millis = 10 * SECOND;
/// Jobs wait for a pause of this length in a stream of writes, and for no longer than `GATHERING`.
const LULL: Millis = 100;
const GATHERING: Millis = 5 * SECOND;

/// How often a server that is away is tried again.
const RETRY: Millis = SECOND;

impl Upkeep {
    async fn close_idle_sessions(&self) -> Result<()> {
        let cutoff = self.clock.now() - self.settings.pause();
        if self.store.read(async |db| db.has_idle_sessions(cutoff).await).await? {
            let closed = self.store.write(Lock::LookedUp, async |db| db.end_idle_sessions(cutoff).await).await?;
            self.log.write(Level::Info, &format!("closed {}", text::count(closed, "idle session", "idle sessions")));
        }
        Ok(())
    }

    /// Looks for the work that time alone brings.
    async fn chores(&self) -> Result<()> {
        self.clock_watch.mind_clock().await?;
        self.close_idle_sessions().await?;
        self.facts.expire().await?;
        self.extract.queue_summaries().await?;
        self.index.queue_rebuild().await?;
        self.cleanup.queue().await?;
        self.backups.queue().await?;
        self.dream.queue().await
    }

    /// Returns when no job is due or being run, here or in another process. Sync is not due while it backs off or
    /// is at its rate. A server that is away is no failure here.
    pub async fn settle(&self) -> Result<()> {
        self.store.unless_away(self.work_until_idle().await)
    }

    async fn work_until_idle(&self) -> Result<()> {
        self.remember.deliver_spool().await?;
        self.drain(Lane::Store).await?;
        self.chores().await?;
        self.relay.ask_for_pull().await?;
        loop {
            let loading = self.vectors.is_loading();
            self.relay.queue_sync().await?;
            try_join_all(Lane::ALL.map(|lane| self.drain(lane))).await?;
            // The other lanes may have stored something.
            self.facts.expire().await?;
            self.relay.queue_sync().await?;
            let busy = |job: &Job| job.holder.is_some() || job.is_due(self.clock.now());
            if !loading && !self.jobs().await?.iter().any(busy) && !self.vectors.is_loading() {
                return Ok(());
            }
            self.clock.sleep(SECOND / 50).await;
        }
    }

    /// Does, for a short while, the work that needs the host's models. After a reload the host allows
    /// calls to them only within a hook that it awaits, so an earlier failure is no reason to wait.
    pub async fn work_in_hook(&self) -> Result<()> {
        let end = self.clock.now() + HOOK_WORK;
        self.drain_if(Lane::Store, |job, _| job.is_due(self.clock.now()) && self.clock.now() < end).await?;
        let embed = async {
            if self.settings.config.embeddings.provider == Provider::Host {
                self.vectors.retry_model().await;
                let ready = |job: &Job, failed: bool| {
                    (job.holder.is_none() || job.is_due(self.clock.now())) && !failed && self.clock.now() < end
                };
                self.drain_if(Lane::Embedder, ready).await?;
            }
            Ok(())
        };
        let refine = self.drain_if(Lane::LanguageModel, |job, failed| {
            job.is_due(self.clock.now()) && !failed && self.clock.now() < end
        });
        futures_util::future::try_join(embed, refine).await.map(drop)
    }

    /// Logs the failure of work that nobody waits for.
    pub fn report<T>(&self, outcome: Result<T>) -> Option<T> {
        // An outage is logged once, when it begins.
        if outcome.is_err() && self.store.outage().is_some() {
            return None;
        }
        outcome.inspect_err(|error| self.log.write(Level::Warn, &format!("upkeep failed: {error}"))).ok()
    }

    /// The default in place of a failure, while the server is away. Status reports that.
    pub fn unless_away<T: Default>(&self, outcome: Result<T>) -> Result<T> {
        self.store.unless_away(outcome)
    }

    /// Has the lanes look for new jobs.
    pub fn wake(&self) {
        self.wake.notify(usize::MAX);
    }

    async fn keep_doing_chores(&self) {
        loop {
            self.report(self.chores().await);
            self.wake.notify(usize::MAX);
            self.clock.sleep(self.settings.config.session_cleanup_interval_minutes * MINUTE).await;
        }
    }

    /// Does what is due in a lane, and says when there will be more.
    async fn work(&self, lane: Lane) -> Result<Option<Millis>> {
        self.clock_watch.mind_clock().await?;
        let later = match lane {
            Lane::Remote => self.relay.queue_sync().await?,
            Lane::Store => self.facts.expire().await?,
            _ => None,
        };
        let began = self.clock.now();
        let left = self.drain_if(lane, |job, _| job.is_due(began) && job.is_due(self.clock.now())).await?;
        Ok(left.first().map(|job| job.due_at).into_iter().chain(later).min())
    }

    /// Waits while writes keep coming. Most of a job's round trips to a server are the same for one message as for many.
    async fn let_work_gather(&self) {
        let (end, mut writes) = (self.clock.now() + GATHERING, None);
        while writes.replace(self.store.writes()) != Some(self.store.writes()) && self.clock.now() < end {
            self.report(self.recall.write_turns().await);
            self.clock.sleep(LULL).await;
        }
    }

    async fn keep_working(&self, lane: Lane) {
        loop {
            let (woken, writes) = (self.wake.listen(), self.store.writes());
            if lane == Lane::Store {
                self.report(self.recall.write_turns().await);
            }
            let Some(due) = self.report(self.work(lane).await) else {
                self.clock.sleep(POLL / 10).await;
                continue;
            };
            // Writes came faster than their jobs were done.
            if lane == Lane::Store && self.store.is_server() && self.store.writes().wrapping_sub(writes) > 1 {
                self.let_work_gather().await;
            }
            let pause = due.map_or(POLL, |due| (due - self.clock.now()).clamp(1, POLL));
            select(self.clock.sleep(pause), woken).await;
            // The reply that woke us goes out first.
            self.clock.sleep(0).await;
        }
    }

    /// Does the background work for as long as the future is polled.
    pub async fn maintain(&self) {
        if self.settings.command_line.is_some() {
            self.report(self.vectors.borrow_model().await);
            return self.keep_working(Lane::Store).await;
        }
        // A call to the host's language model from a timer fails after a reload, and would count as an attempt.
        let lanes = Lane::ALL.into_iter().filter(|&lane| lane != Lane::LanguageModel || self.settings.host.is_none());
        join4(
            self.keep_delivering_spool(),
            self.vectors.keep_model(),
            self.keep_doing_chores(),
            join_all(lanes.map(|lane| self.keep_working(lane))),
        )
        .await;
    }

    async fn keep_delivering_spool(&self) {
        let mut logged = false;
        while self.store.is_server() || self.remember.backlog().is_some() {
            if self.store.outage().is_some() || self.remember.backlog().is_some() {
                self.report(self.remember.deliver_spool().await);
                self.wake.notify(usize::MAX);
            }
            let outage = self.store.outage();
            if let Some(cause) = outage.as_ref().filter(|_| !logged) {
                self.log.write(Level::Warn, &format!("captured turns will wait on disk: {cause}"));
            }
            logged = outage.is_some();
            self.clock.sleep(RETRY).await;
        }
    }
}
