//! The `job` table. A row says that a scope has work of one kind; the work itself is found in the
//! other tables, so the queue is bounded and holds no text.

use super::{
    Db,
    db::{IN_LIST, list, params},
};
use crate::{
    Result,
    model::{
        ports::Millis,
        records::job::{Job, JobKind, LEASE},
        scope::ScopeId,
    },
};

const COLUMNS: &str = "scope, kind, due_at, requests, holder, attempts, error";

impl Db<'_> {
    /// Asks for a run. A job that is held or backing off keeps its time.
    pub async fn enqueue(self, scope: ScopeId, kind: JobKind, due_at: Millis) -> Result<()> {
        self.enqueue_each(scope, &[kind], due_at).await
    }

    pub async fn enqueue_each(self, scope: ScopeId, kinds: &[JobKind], due_at: Millis) -> Result<()> {
        let sql = format!(
            "INSERT INTO job (scope, kind, due_at) VALUES {}
             ON CONFLICT (scope, kind) DO UPDATE SET requests = job.requests + 1",
            vec!["(?, ?, ?)"; kinds.len()].join(", ")
        );
        self.run(&sql, &Vec::from_iter(kinds.iter().flat_map(|&kind| [scope.into(), kind.into(), due_at.into()]))).await
    }

    /// Asks for a run now, even of a job that has been put off. One that is held or backing off keeps its time.
    pub async fn hasten(self, scope: ScopeId, kind: JobKind, now: Millis) -> Result<()> {
        self.enqueue(scope, kind, now).await?;
        let sql = "UPDATE job SET due_at = ? WHERE scope = ? AND kind = ? AND due_at > ? AND holder IS NULL AND error IS NULL";
        self.run(sql, params![now, scope, kind, now]).await
    }

    /// The jobs of these kinds, soonest first.
    pub async fn jobs(self, kinds: &[JobKind]) -> Result<Vec<Job>> {
        self.all(&format!("SELECT {COLUMNS} FROM job WHERE kind {IN_LIST} ORDER BY due_at"), &[list(kinds)]).await
    }

    pub async fn every_job(self) -> Result<Vec<Job>> {
        self.all(&format!("SELECT {COLUMNS} FROM job ORDER BY due_at"), &[]).await
    }

    /// Makes due the jobs that are backing off, or whose holder is gone.
    pub async fn retry_jobs(self, now: Millis) -> Result<()> {
        let sql = "UPDATE job SET holder = NULL, due_at = ?, attempts = 0, error = NULL
                   WHERE CASE WHEN holder IS NULL THEN error IS NOT NULL ELSE due_at < ? END";
        self.run(sql, params![now, now]).await
    }

    /// Takes the lease, unless someone changed the job since it was read. The attempt counts from
    /// here, so that a job which kills its process also backs off.
    pub async fn lease(self, job: &Job, holder: i64, now: Millis) -> Result<Option<Job>> {
        let unless_taken = self.either("", "FOR UPDATE SKIP LOCKED");
        let sql = format!(
            "UPDATE job SET holder = ?, due_at = ?, attempts = attempts + 1 WHERE (scope, kind) IN
               (SELECT scope, kind FROM job WHERE scope = ? AND kind = ? AND due_at = ? {unless_taken})
             RETURNING {COLUMNS}"
        );
        self.first(&sql, params![holder, now + LEASE, job.scope, job.kind, job.due_at]).await
    }

    /// Makes the lease last from now on, and says whether it is still ours.
    pub async fn renew(self, job: &Job, now: Millis) -> Result<bool> {
        let sql = "UPDATE job SET due_at = ? WHERE scope = ? AND kind = ? AND holder = ? RETURNING scope";
        Ok(self.first::<ScopeId>(sql, params![now + LEASE, job.scope, job.kind, job.holder]).await?.is_some())
    }

    /// Gives the lease back and sets the next run. A holder whose lease was taken over changes nothing.
    pub async fn release(self, job: &Job, due_at: Millis, error: Option<&str>) -> Result<()> {
        let sql = "UPDATE job SET holder = NULL, due_at = ?, attempts = ?, error = ?
                   WHERE scope = ? AND kind = ? AND holder = ?";
        let attempts = if error.is_some() { job.attempts } else { 0 };
        self.run(sql, params![due_at, attempts, error, job.scope, job.kind, job.holder]).await
    }

    pub async fn release_all(self, holder: i64, now: Millis) -> Result<()> {
        self.run(
            "UPDATE job SET holder = NULL, due_at = ?, attempts = attempts - 1 WHERE holder = ?",
            params![now, holder],
        )
        .await
    }

    /// Ends the job, or makes it due again if it was asked for during the run.
    pub async fn finish(self, job: &Job, now: Millis) -> Result<()> {
        let sql = "DELETE FROM job WHERE scope = ? AND kind = ? AND holder = ? AND requests = ?";
        self.run(sql, params![job.scope, job.kind, job.holder, job.requests]).await?;
        self.release(job, now, None).await
    }
}
