//! Background work: leased, bounded jobs from one table.

pub mod backups;
pub mod cleanup;
pub mod clock;
pub mod dream;
pub mod migrating;
mod on_demand;
mod schedule;

use crate::{
    Result,
    config::settings::{CommandLine, Settings},
    exchange::{relay::Relay, transcripts::Transcripts},
    memory::{
        extract::Extract,
        facts::Facts,
        index::{Index, vectors::Vectors},
        recall::Recall,
        remember::Remember,
        shared::Shared,
    },
    model::{
        ports::{Clock, Level, Log},
        records::job::{Job, JobKind, Next, backoff},
        terminal::Terminal,
        time::SECOND,
    },
    store::{Lock, Store},
};
use backups::Backups;
use cleanup::Cleanup;
use clock::ClockWatch;
use dream::Dream;
use event_listener::Event;
use screen::Screen;
use std::{collections::VecDeque, rc::Rc};
use tokio::sync::Mutex;

/// Jobs of one lane run one at a time. A slow model holds up only its own.
#[derive(Clone, Copy, PartialEq)]
enum Lane {
    Store,
    Embedder,
    LanguageModel,
    Remote,
}

impl Lane {
    const ALL: [Self; 4] = [Self::Store, Self::Embedder, Self::LanguageModel, Self::Remote];
}

/// Runs the jobs of every part.
pub struct Upkeep {
    settings: Rc<Settings>,
    screen: Rc<Screen>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    log: Rc<dyn Log>,
    terminal: Rc<Terminal>,
    wake: Rc<Event>,
    instance: u32,
    index: Rc<Index>,
    vectors: Rc<Vectors>,
    facts: Rc<Facts>,
    remember: Rc<Remember>,
    extract: Rc<Extract>,
    recall: Rc<Recall>,
    transcripts: Rc<Transcripts>,
    relay: Rc<Relay>,
    backups: Rc<Backups>,
    clock_watch: Rc<ClockWatch>,
    cleanup: Rc<Cleanup>,
    dream: Rc<Dream>,
    /// For each lane, held while a job runs.
    busy: [Mutex<()>; Lane::ALL.len()],
    /// No new job may start.
    stopping: std::cell::Cell<bool>,
}

/// The parts that have background work.
pub struct Parts<'a> {
    pub index: &'a Rc<Index>,
    pub vectors: &'a Rc<Vectors>,
    pub facts: &'a Rc<Facts>,
    pub remember: &'a Rc<Remember>,
    pub extract: &'a Rc<Extract>,
    pub recall: &'a Rc<Recall>,
    pub transcripts: &'a Rc<Transcripts>,
    pub relay: &'a Rc<Relay>,
    pub backups: &'a Rc<Backups>,
    pub clock_watch: &'a Rc<ClockWatch>,
    pub cleanup: &'a Rc<Cleanup>,
    pub dream: &'a Rc<Dream>,
}

impl Upkeep {
    pub fn new(shared: &Shared, parts: Parts) -> Self {
        Self {
            settings: shared.settings.clone(),
            screen: shared.screen.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            log: shared.log.clone(),
            terminal: shared.terminal.clone(),
            wake: shared.wake.clone(),
            instance: shared.instance,
            index: parts.index.clone(),
            vectors: parts.vectors.clone(),
            facts: parts.facts.clone(),
            remember: parts.remember.clone(),
            extract: parts.extract.clone(),
            recall: parts.recall.clone(),
            transcripts: parts.transcripts.clone(),
            relay: parts.relay.clone(),
            backups: parts.backups.clone(),
            clock_watch: parts.clock_watch.clone(),
            cleanup: parts.cleanup.clone(),
            dream: parts.dream.clone(),
            busy: Default::default(),
            stopping: Default::default(),
        }
    }

    /// The kinds of job in a lane that this engine can do at present.
    fn kinds(&self, lane: Lane) -> Vec<JobKind> {
        match lane {
            Lane::Store if let Some(command_line) = self.settings.command_line => {
                let always = [JobKind::Scrub, JobKind::Extract, JobKind::Backup, JobKind::Dream];
                always.into_iter().chain((command_line == CommandLine::Hosted).then_some(JobKind::Backfill)).collect()
            }
            Lane::Store => {
                let always = [
                    JobKind::Scrub,
                    JobKind::Extract,
                    JobKind::Backup,
                    JobKind::Cleanup,
                    JobKind::Dream,
                    JobKind::Rebuild,
                ];
                always.into_iter().chain(self.settings.host.as_ref().map(|_| JobKind::Backfill)).collect()
            }
            Lane::Embedder => self.vectors.model().space().map(|_| JobKind::Embed).into_iter().collect(),
            Lane::Remote => self.relay.is_on().then_some(JobKind::Sync).into_iter().collect(),
            Lane::LanguageModel => [JobKind::Refine, JobKind::Summarise]
                .into_iter()
                .filter(|_| self.extract.uses_language_model())
                .collect(),
        }
    }

    /// Soonest first.
    async fn jobs_in(&self, lanes: &[Lane]) -> Result<Vec<Job>> {
        let kinds: Vec<JobKind> = lanes.iter().flat_map(|&lane| self.kinds(lane)).collect();
        if kinds.is_empty() { Ok(Vec::new()) } else { self.store.read(async |db| db.jobs(&kinds).await).await }
    }

    /// The jobs that this engine can do, soonest first.
    pub async fn jobs(&self) -> Result<Vec<Job>> {
        self.jobs_in(&Lane::ALL).await
    }

    async fn perform(&self, job: &Job) -> Result<Next> {
        match job.kind {
            JobKind::Scrub => self.store.scrub().await.map(|()| Next::Done),
            JobKind::Extract => self.extract.extract_batch(job).await,
            JobKind::Rebuild => self.index.rebuild_batch().await,
            JobKind::Embed => self.vectors.embed_batch(job.scope).await,
            JobKind::Refine => self.extract.refine_batch(job).await,
            JobKind::Summarise => self.extract.summarise_batch(job).await,
            JobKind::Backup => self.backups.run_batch().await,
            JobKind::Dream => self.dream.run_batch().await,
            JobKind::Backfill => self.transcripts.backfill_batch().await,
            JobKind::Sync => self.relay.sync_step(job).await,
            JobKind::Cleanup => self.cleanup.run_batch(job.scope).await,
        }
    }

    /// Says whether the run went well. `None` if the job is no longer as it was listed.
    async fn run_job(&self, job: &Job) -> Result<Option<bool>> {
        let holder = i64::from(self.instance);
        let Some(job) =
            self.store.note_aside(Lock::None, async |db| db.lease(job, holder, self.clock.now()).await).await?
        else {
            return Ok(None);
        };
        let outcome = self.perform(&job).await;
        let released = match &outcome {
            Ok(Next::Done) => {
                self.store.note_aside(Lock::None, async |db| db.finish(&job, self.clock.now()).await).await
            }
            Ok(Next::At(time)) => {
                self.store.note_aside(Lock::None, async |db| db.release(&job, *time, None).await).await
            }
            Err(error) => {
                let message = self.screen.text(&error.message);
                self.log.write(Level::Warn, &format!("{} job failed: {message}", job.kind.word()));
                let retry = self.clock.now() + backoff(job.attempts);
                self.store.note_aside(Lock::None, async |db| db.release(&job, retry, Some(&message)).await).await
            }
        };
        released.map(|()| Some(outcome.is_ok()))
    }

    /// Runs the lane's jobs for as long as one is `ready`, and returns those that are left. `ready` is also told
    /// whether a job has failed meanwhile.
    async fn drain_if(&self, lane: Lane, ready: impl Fn(&Job, bool) -> bool) -> Result<Vec<Job>> {
        // One listing serves for all jobs in it, or many scopes with work would each be listed many times.
        let (mut failed, mut listed) = (false, VecDeque::new());
        loop {
            let lock = self.busy[lane as usize].lock().await;
            let wanted = |job: &Job| ready(job, failed) && !self.stopping.get();
            let is_fresh = !listed.front().is_some_and(|job: &Job| job.holder.is_none() && wanted(job));
            if is_fresh {
                let jobs = self.jobs_in(&[lane]).await?;
                // Nothing runs in this lane now, so a lease of ours is one that an outage kept us from giving back.
                listed = jobs.iter().filter(|job| wanted(&job.as_seen_by(self.instance.into()))).cloned().collect();
                if listed.is_empty() {
                    return Ok(jobs);
                }
            }
            let Some(job) = listed.pop_front() else { continue };
            let Some(went_well) = self.run_job(&job).await? else {
                listed.clear();
                // Another process has it, or is adding to it.
                self.clock.sleep(if is_fresh { SECOND / 200 } else { 0 }).await;
                continue;
            };
            failed |= !went_well;
            drop(lock);
            // It may have made work for another lane.
            self.wake.notify(usize::MAX);
            self.clock.sleep(0).await;
        }
    }

    /// Runs the lane's jobs until none is due.
    async fn drain(&self, lane: Lane) -> Result<Vec<Job>> {
        self.drain_if(lane, |job, _| job.is_due(self.clock.now())).await
    }

    /// Runs the due jobs of one kind in the store's lane.
    async fn drain_kind(&self, kind: JobKind) -> Result<()> {
        self.drain_if(Lane::Store, |job, _| job.kind == kind && job.is_due(self.clock.now())).await.map(drop)
    }

    /// Hands back this engine's leases, so that the next one need not wait for them to run out.
    pub async fn shut_down(&self) -> Result<()> {
        // What was forgotten a moment ago should not stay in a backup until the next start.
        self.clock.within(3 * SECOND, "the backup", self.drain_kind(JobKind::Backup)).await.ok();
        self.stopping.set(true);
        self.clock.within(SECOND, "the store", self.recall.write_turns()).await.ok();
        let holder = i64::from(self.instance);
        if self.jobs().await?.iter().all(|job| job.holder != Some(holder)) {
            return Ok(());
        }
        self.clock
            .within(
                SECOND,
                "the store",
                self.store.note(Lock::None, async |db| db.release_all(holder, self.clock.now()).await),
            )
            .await
    }
}
