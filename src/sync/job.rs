//! The sync job: what to ask of the service next, and when.

use super::{
    Progress,
    outgoing::Write,
    pace::Need,
    pull::LISTED,
    service::{Call, Service},
};
use crate::{
    Engine, Result,
    maintain::Next,
    ports::Millis,
    store::{
        Db,
        jobs::{Job, JobKind},
        outbox::Route,
        scopes::ScopeId,
    },
    time::SECOND,
};

/// How long a request may take. It is well within a lease.
pub const PATIENCE: Millis = 10 * SECOND;

enum Task {
    Write(i64, Write),
    Page(Route, Call),
}

impl Engine {
    /// The first time, offers all that is stored. After a change of key or address, takes nothing for granted.
    pub(super) async fn introduce(&self, service: &Service) -> Result<()> {
        let account = service.account();
        let write = async |db: Db<'_>| {
            let known = db.sync_progress().await?;
            if known.account == account {
                return Ok(());
            }
            db.save_sync_progress(&Progress { account: account.clone(), ..Progress::default() }).await?;
            if known.account.is_empty() { db.offer_all().await } else { db.doubt_everything().await }
        };
        if !self.remote.introduced.get()
            && self.store.read(async |db| db.sync_progress().await).await?.account != account
        {
            self.store.write(write).await?;
        }
        self.remote.introduced.set(true);
        Ok(())
    }

    async fn sync_due(&self, db: Db<'_>) -> Result<Option<Millis>> {
        let (progress, now) = (db.sync_progress().await?, self.now());
        let searched = progress.searched();
        let write = match db.next_pair(&searched, now).await? {
            Some(_) => Some(now),
            None => db.next_pair_due(&searched).await?,
        };
        let allowed = self.allowed_at(db, &progress, Need::Write).await?;
        let mut times = Vec::from_iter(write);
        for route in LISTED {
            times.push(self.listing_due(db, &progress, route).await?);
        }
        Ok(times.into_iter().min().map(|time| time.max(allowed)))
    }

    /// Asks for the job if a request is due. Otherwise says when one will be.
    pub(crate) async fn queue_sync(&self) -> Result<Option<Millis>> {
        let Some(service) = self.remote.service() else { return Ok(None) };
        self.introduce(service).await?;
        let read = async |db: Db<'_>| match db.jobs(&[JobKind::Sync]).await?.is_empty() {
            true => self.sync_due(db).await,
            false => Ok(None),
        };
        match self.store.read(read).await? {
            Some(due) if due <= self.now() => {
                self.store.note(async |db| db.enqueue(ScopeId::NONE, JobKind::Sync, self.now()).await).await?;
                Ok(None)
            }
            later => Ok(later),
        }
    }

    async fn next_task(&self, db: Db<'_>, service: &Service, progress: &mut Progress) -> Result<Option<Task>> {
        let mut due = None;
        for route in LISTED.into_iter().rev() {
            due = (self.listing_due(db, progress, route).await? <= self.now()).then_some(route).or(due);
        }
        // Until we have seen what the account holds, a write might double something in it.
        let first_look = due.is_some_and(|route| progress.listing(route).is_first_look());
        let listing_first = first_look || (due == Some(Route::Memory) && self.remote.wrote_last.get());
        if !listing_first && let Some((pair, write)) = self.next_write(db, service, progress).await? {
            return Ok(Some(Task::Write(pair, write)));
        }
        Ok(due.map(|route| Task::Page(route, self.next_page(service, progress, route))))
    }

    /// Makes one request.
    pub(crate) async fn sync_step(&self, job: &Job) -> Result<Next> {
        let Some(service) = self.remote.service() else { return Ok(Next::Done) };
        self.introduce(service).await?;
        let decide = async |db: Db<'_>| {
            let mut progress = db.sync_progress().await?;
            if self.allowed_at(db, &progress, Need::Write).await? > self.now() || !db.renew(job, self.now()).await? {
                return Ok(None);
            }
            let task = self.next_task(db, service, &mut progress).await?;
            if task.is_some() {
                db.count_request(self.now()).await?;
                db.save_sync_progress(&progress).await?;
            }
            Ok(task)
        };
        let task = self.store.write(decide).await?;
        self.remote.wrote_last.set(matches!(task, Some(Task::Write(..))));
        match task {
            Some(Task::Write(pair, write)) => {
                let answer = self.send(service, &write.call, PATIENCE).await;
                self.store.write(async |db| self.note_write(db, service, pair, &write, &answer).await).await?;
            }
            Some(Task::Page(route, call)) => self.take_page(route, self.send(service, &call, PATIENCE).await).await?,
            None => {}
        }
        let due = self.store.read(async |db| self.sync_due(db).await).await?;
        Ok(if due.is_some_and(|due| due <= self.now()) { Next::At(self.now()) } else { Next::Done })
    }
}
