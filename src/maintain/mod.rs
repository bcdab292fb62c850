//! Background work: leased, bounded jobs from one table.

pub mod backfill;
mod cleanup;
mod clock;
pub mod dream;
mod schedule;

use crate::{
    Engine, Result,
    ports::{Level, Millis},
    settings::Visitor,
    store::jobs::{Job, JobKind},
    time::{HOUR, SECOND},
};

/// How a run of a job ended.
pub enum Next {
    Done,
    /// There is more to do, from this time on.
    At(Millis),
}

/// Jobs of one lane run one at a time. A slow model holds up only its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    Store,
    Embedder,
    LanguageModel,
    Remote,
}

impl Lane {
    pub const ALL: [Self; 4] = [Self::Store, Self::Embedder, Self::LanguageModel, Self::Remote];
}

pub fn backoff(attempts: i64) -> Millis {
    ((2 * SECOND) << (attempts - 1).clamp(0, 20)).min(HOUR)
}

impl Engine {
    /// The kinds of job in a lane that this engine can do at present.
    fn kinds(&self, lane: Lane) -> Vec<JobKind> {
        match lane {
            Lane::Store if let Some(visitor) = self.settings.visitor => {
                let always = [JobKind::Scrub, JobKind::Extract, JobKind::Backup, JobKind::Dream];
                always.into_iter().chain((visitor == Visitor::Hosted).then_some(JobKind::Backfill)).collect()
            }
            Lane::Store => {
                let always = [JobKind::Scrub, JobKind::Extract, JobKind::Backup, JobKind::Cleanup, JobKind::Dream];
                always.into_iter().chain(self.settings.host.as_ref().map(|_| JobKind::Backfill)).collect()
            }
            Lane::Embedder => self.vectors.model.borrow().space().map(|_| JobKind::Embed).into_iter().collect(),
            Lane::Remote => self.remote.is_on().then_some(JobKind::Sync).into_iter().collect(),
            Lane::LanguageModel => self.uses_language_model().then_some(JobKind::Refine).into_iter().collect(),
        }
    }

    /// Soonest first.
    pub(crate) async fn jobs(&self, lanes: &[Lane]) -> Result<Vec<Job>> {
        let kinds: Vec<JobKind> = lanes.iter().flat_map(|&lane| self.kinds(lane)).collect();
        if kinds.is_empty() { Ok(Vec::new()) } else { self.store.read(async |db| db.jobs(&kinds).await).await }
    }

    async fn perform(&self, job: &Job) -> Result<Next> {
        match job.kind {
            JobKind::Scrub => self.store.scrub().await.map(|()| Next::Done),
            JobKind::Extract => self.extract_batch(job).await,
            JobKind::Embed => self.embed_batch(job.scope).await,
            JobKind::Refine => self.refine_batch(job).await,
            JobKind::Backup => self.backup_batch().await,
            JobKind::Dream => self.dream_batch().await,
            JobKind::Backfill => self.backfill_batch().await,
            JobKind::Sync => self.sync_step(job).await,
            JobKind::Cleanup => self.cleanup_batch(job.scope).await,
        }
    }

    /// Says whether the run went well.
    async fn run_job(&self, job: &Job) -> Result<bool> {
        let holder = i64::from(self.instance);
        let Some(job) = self.store.note(async |db| db.lease(job, holder, self.now()).await).await? else {
            // Another process has it, or is adding to it.
            self.clock.sleep(SECOND / 200).await;
            return Ok(true);
        };
        let outcome = self.perform(&job).await;
        let released = match &outcome {
            Ok(Next::Done) => self.store.note(async |db| db.finish(&job, self.now()).await).await,
            Ok(Next::At(time)) => self.store.note(async |db| db.release(&job, *time, None).await).await,
            Err(error) => {
                let message = self.screen.text(&error.message);
                self.log.write(Level::Warn, &format!("{} job failed: {message}", job.kind.word()));
                let retry = self.now() + backoff(job.attempts);
                self.store.note(async |db| db.release(&job, retry, Some(&message)).await).await
            }
        };
        released.map(|()| outcome.is_ok())
    }

    /// Runs the lane's jobs for as long as one is `ready`, and returns those that are left.
    async fn drain_if(&self, lane: Lane, ready: impl Fn(&Job, bool) -> bool) -> Result<Vec<Job>> {
        let mut failed = false;
        loop {
            let alone = self.working[lane as usize].lock().await;
            let jobs = self.jobs(&[lane]).await?;
            // Nothing runs in this lane now, so a lease of ours is one that an outage kept us from giving back.
            let wanted = |job: &&Job| ready(&job.as_seen_by(self.instance.into()), failed) && !self.retired.get();
            let Some(job) = jobs.iter().find(wanted) else { return Ok(jobs) };
            failed |= !self.run_job(job).await?;
            drop(alone);
            // It may have made work for another lane.
            self.wake.notify(usize::MAX);
            self.clock.sleep(0).await;
        }
    }

    /// Runs the lane's jobs until none is due.
    pub(crate) async fn drain(&self, lane: Lane) -> Result<Vec<Job>> {
        self.drain_if(lane, |job, _| job.is_due(self.now())).await
    }

    /// Runs the due jobs of one kind in the store's lane.
    pub(crate) async fn drain_kind(&self, kind: JobKind) -> Result<()> {
        self.drain_if(Lane::Store, |job, _| job.kind == kind && job.is_due(self.now())).await.map(drop)
    }

    /// Hands back this engine's leases, so that the next one need not wait for them to run out.
    pub(crate) async fn retire(&self) -> Result<()> {
        // What was forgotten a moment ago should not stay in a backup until the next start.
        self.within(3 * SECOND, "the backup", self.drain_kind(JobKind::Backup)).await.ok();
        self.retired.set(true);
        self.within(SECOND, "the store", self.write_turns()).await.ok();
        let holder = i64::from(self.instance);
        if self.jobs(&Lane::ALL).await?.iter().all(|job| job.holder != Some(holder)) {
            return Ok(());
        }
        self.within(SECOND, "the store", self.store.note(async |db| db.release_all(holder, self.now()).await)).await
    }
}
