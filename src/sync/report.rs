//! How sync is doing.

use super::{pace::Need, service::Call};
use crate::{
    Engine, Error, Result,
    commands::Problem,
    ports::Millis,
    store::{Db, outbox::Route},
    text,
    time::{self, DAY, SECOND},
};
use serde::Serialize;

/// How long the service has to say how it is.
const PROBE: Millis = 3 * SECOND;
const REFUSALS_SHOWN: usize = 5;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SyncState {
    pub enabled: bool,
    pub endpoint: Option<String>,
    /// The last request was answered.
    pub connected: bool,
    /// Writes that have yet to go out.
    pub pending: usize,
    /// Writes that the service refused for good.
    pub set_aside: usize,
    pub last_sync: Option<Millis>,
    pub consecutive_errors: i64,
    #[serde(skip)]
    lines: Vec<String>,
    #[serde(skip)]
    problems: Vec<Problem>,
}

impl SyncState {
    /// For the owner's status.
    pub fn lines(&self) -> Vec<String> {
        self.lines.clone()
    }

    pub fn problems(&self) -> Vec<Problem> {
        self.problems.clone()
    }
}

impl Engine {
    async fn read_sync_state(&self, db: Db<'_>, endpoint: &str) -> Result<SyncState> {
        let (progress, (pending, set_aside), now) = (db.sync_progress().await?, db.count_outbox().await?, self.now());
        let (pull, refused) = (progress.listing(Route::Memory), db.refused_pairs(REFUSALS_SHOWN).await?);
        let mut lines = vec![
            format!("Sync: {} with {endpoint}", if progress.key_refused { "paused" } else { "on" }),
            format!("Outbox: {} waiting", text::count(pending, "write", "writes")),
            format!("Last pull: {}", pull.finished_at.map_or("never".to_owned(), |at| time::ago(at, now))),
        ];
        let wait = self.allowed_at(db, &progress, Need::Write).await? - now;
        if wait > 0 {
            let why = progress.failure.as_deref().unwrap_or("the configured rate is reached");
            lines.push(format!("Next request: in {} s, as {why}", wait / SECOND + 1));
        }
        if pull.unusable > 0 {
            lines.push(format!("Not pulled, being empty or too large: {}", text::count(pull.unusable, "row", "rows")));
        }
        if set_aside > 0 {
            lines.push(format!("Set aside: {}", text::count(set_aside, "write", "writes")));
            lines.extend(
                refused.iter().map(|pair| format!("  [{}] {}", pair.item, pair.refusal.as_deref().unwrap_or(""))),
            );
        }

        let retried = "it is retried by itself; if it lasts, check apiUrl and the network";
        let mut problems = Vec::from_iter(match (&progress.failure, &pull.failure) {
            _ if progress.key_refused => Some(Problem::new(
                "Sync is paused: MemoryRelay refused the key (401). Memory works locally.",
                "set a valid apiKey; the writes that wait then go out",
            )),
            (Some(cause), _) => Some(Problem::new("Sync is failing. Memory works locally.", retried).detail(cause)),
            (_, Some(cause)) => Some(Problem::new("The last pull from MemoryRelay failed.", retried).detail(cause)),
            _ => db.worst_pair().await?.filter(|(_, failures)| *failures > 1).map(|(item, failures)| {
                Problem::new("A write to MemoryRelay keeps failing.", retried)
                    .detail(format!("[{item}] {failures} times"))
            }),
        });
        if refused.first().is_some_and(|pair| pair.due_at > now - DAY) {
            let summary = format!(
                "Sync has set aside {} that MemoryRelay will not take.",
                text::count(set_aside, "write", "writes")
            );
            problems.push(Problem::new(
                summary,
                "the owner's /memory-status names them; one that is changed is tried again",
            ));
        }
        Ok(SyncState {
            enabled: true,
            endpoint: Some(endpoint.to_owned()),
            connected: progress.failures == 0 && progress.last_success.is_some(),
            pending,
            set_aside,
            last_sync: progress.last_success,
            consecutive_errors: progress.failures,
            lines,
            problems,
        })
    }

    pub(crate) async fn sync_state(&self) -> Result<SyncState> {
        match &self.remote.service {
            None => Ok(SyncState::default()),
            Some(Ok(service)) => self.store.read(async |db| self.read_sync_state(db, &service.url).await).await,
            Some(Err(fault)) => {
                let problem = Problem::new(format!("Nothing is synced: {fault}."), "correct it in Keepsake's config");
                Ok(SyncState { problems: vec![problem], ..SyncState::default() })
            }
        }
    }

    /// Asks the service for its health, within a deadline, and gives how long that took. `None` without a key.
    pub(crate) async fn probe_service(&self) -> Option<Result<Millis>> {
        let service = self.remote.service()?;
        let probe = async {
            if !self.reserve_request(service).await? {
                // No request may go now, so the last one speaks for it.
                let failure = self.store.read(async |db| db.sync_progress().await).await?.failure;
                return failure.map_or(Ok(self.remote.latency.get()), |cause| Err(Error::internal(cause)));
            }
            let reply = self
                .send(service, &Call::bare("GET", "/v1/health".to_owned()), PROBE)
                .await
                .map_err(Error::internal)?;
            match reply["status"].as_str().map(str::to_lowercase).as_deref() {
                Some("ok" | "healthy" | "up") => Ok(self.remote.latency.get()),
                _ => Err(Error::internal("the service does not call itself healthy")),
            }
        };
        Some(probe.await)
    }
}
