//! The sync job: what to ask of the service next, and when.

use super::{
    Relay,
    pace::Need,
    progress::Progress,
    pull::LISTED,
    push::Attempt,
    service::{Call, Service, TIMEOUT},
};
use crate::{
    Result,
    model::{
        ports::Millis,
        records::{
            job::{Job, JobKind, Next},
            outbox::Route,
        },
        scope::ScopeId,
    },
    store::{Db, Lock},
};

enum Task {
    Write(Attempt),
    Page(Route, Call),
}

impl Relay {
    async fn sync_due(&self, db: Db<'_>) -> Result<Option<Millis>> {
        let (progress, now) = (db.sync_progress::<Progress>().await?, self.clock.now());
        let unlisted = progress.unlisted_routes();
        let write = match db.next_mapping(&unlisted, now).await? {
            Some(_) => Some(now),
            None => db.next_mapping_due(&unlisted).await?,
        };
        let allowed = self.allowed_at(db, &progress, Need::Write).await?;
        let mut times = Vec::from_iter(write);
        for route in LISTED {
            times.push(self.listing_due(db, &progress, route).await?);
        }
        Ok(times.into_iter().min().map(|time| time.max(allowed)))
    }

    /// Asks for the job if a request is due. Otherwise says when one will be.
    pub async fn queue_sync(&self) -> Result<Option<Millis>> {
        let Some(service) = self.service() else { return Ok(None) };
        self.check_account(service).await?;
        let read = async |db: Db<'_>| match db.jobs(&[JobKind::Sync]).await?.is_empty() {
            true => self.sync_due(db).await,
            false => Ok(None),
        };
        match self.store.read(read).await? {
            Some(due) if due <= self.clock.now() => {
                self.store
                    .note(Lock::None, async |db| db.enqueue(ScopeId::NONE, JobKind::Sync, self.clock.now()).await)
                    .await?;
                Ok(None)
            }
            later => Ok(later),
        }
    }

    async fn next_task(&self, db: Db<'_>, service: &Service, progress: &mut Progress) -> Result<Option<Task>> {
        let mut due = None;
        for route in LISTED.into_iter().rev() {
            due = (self.listing_due(db, progress, route).await? <= self.clock.now()).then_some(route).or(due);
        }
        // Until we have seen what the account holds, a write might double something in it.
        let first_round = due.is_some_and(|route| progress.listing(route).is_first_round());
        let listing_first = first_round || (due == Some(Route::Memory) && self.wrote_last.get());
        if !listing_first && let Some(attempt) = self.next_write(db, service, progress).await? {
            return Ok(Some(Task::Write(attempt)));
        }
        Ok(due.map(|route| Task::Page(route, self.next_page(service, progress, route))))
    }

    /// Makes one request.
    pub async fn sync_step(&self, job: &Job) -> Result<Next> {
        let Some(service) = self.service() else { return Ok(Next::Done) };
        self.check_account(service).await?;
        let decide = async |db: Db<'_>| {
            let mut progress = db.sync_progress::<Progress>().await?;
            if self.allowed_at(db, &progress, Need::Write).await? > self.clock.now()
                || !db.renew(job, self.clock.now()).await?
            {
                return Ok(None);
            }
            let task = self.next_task(db, service, &mut progress).await?;
            if task.is_some() {
                db.count_request(self.clock.now()).await?;
                db.save_sync_progress(&progress).await?;
            }
            Ok(task)
        };
        let task = self.store.write(Lock::Sync, decide).await?;
        self.wrote_last.set(matches!(task, Some(Task::Write(..))));
        match task {
            Some(Task::Write(attempt)) => {
                let answer = self.send(service, &attempt.write.call, TIMEOUT).await;
                self.store.write(Lock::Sync, async |db| self.note_write(db, service, &attempt, &answer).await).await?;
            }
            Some(Task::Page(route, call)) => self.take_page(route, self.send(service, &call, TIMEOUT).await).await?,
            None => {}
        }
        let due = self.store.read(async |db| self.sync_due(db).await).await?;
        Ok(if due.is_some_and(|due| due <= self.clock.now()) { Next::At(self.clock.now()) } else { Next::Done })
    }
}
