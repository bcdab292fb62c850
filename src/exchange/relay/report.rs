//! How sync is doing.

use super::{Relay, pace::Need, progress::Progress, service::Call};
use crate::{
    Error, Result,
    model::{id::Id, ports::Millis, records::outbox::Route, time::SECOND},
    store::{Db, outbox::OutboxCounts},
};
use serde::Serialize;

/// How long the service has to say how it is.
const PROBE: Millis = 3 * SECOND;
const REFUSALS_NAMED: usize = 5;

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
    pub details: Details,
}

/// What only the owner's status shows.
#[derive(Default)]
pub struct Details {
    /// When this was read.
    pub at: Millis,
    pub trouble: Option<Trouble>,
    pub last_pull: Option<Millis>,
    /// No request may go before then.
    pub next_request: Millis,
    /// Why the last request failed, if it did.
    pub failure: Option<String>,
    /// Rows of the last pull that were empty or too large.
    pub unusable: usize,
    /// The latest of the writes that were set aside, newest first.
    pub refusals: Vec<Refusal>,
}

/// The gravest thing that is wrong.
pub enum Trouble {
    Misconfigured(String),
    KeyRefused,
    Failing(String),
    PullFailed(String),
    WriteKeepsFailing { item: Id, times: i64 },
}

pub struct Refusal {
    pub item: Id,
    pub reason: String,
    pub at: Millis,
}

async fn trouble(db: Db<'_>, progress: &Progress) -> Result<Option<Trouble>> {
    Ok(match (progress.failure.clone(), progress.listing(Route::Memory).failure) {
        _ if progress.key_refused => Some(Trouble::KeyRefused),
        (Some(cause), _) => Some(Trouble::Failing(cause)),
        (_, Some(cause)) => Some(Trouble::PullFailed(cause)),
        _ => match db.worst_mapping().await? {
            Some((item, times)) if times > 1 => Some(Trouble::WriteKeepsFailing { item, times }),
            _ => None,
        },
    })
}

impl Relay {
    async fn read_state(&self, db: Db<'_>, endpoint: &str) -> Result<SyncState> {
        let progress = db.sync_progress::<Progress>().await?;
        let OutboxCounts { waiting: pending, refused: set_aside } = db.count_outbox().await?;
        let (at, pull) = (self.clock.now(), progress.listing(Route::Memory));
        let refusals = db.refused_mappings(REFUSALS_NAMED).await?.into_iter().map(|mapping| Refusal {
            item: mapping.item,
            reason: mapping.refusal.unwrap_or_default(),
            at: mapping.due_at,
        });
        Ok(SyncState {
            enabled: true,
            endpoint: Some(endpoint.to_owned()),
            connected: progress.failures == 0 && progress.last_success.is_some(),
            pending,
            set_aside,
            last_sync: progress.last_success,
            consecutive_errors: progress.failures,
            details: Details {
                at,
                next_request: self.allowed_at(db, &progress, Need::Write).await?,
                trouble: trouble(db, &progress).await?,
                last_pull: pull.finished_at,
                failure: progress.failure,
                unusable: pull.unusable,
                refusals: refusals.collect(),
            },
        })
    }

    pub async fn sync_state(&self) -> Result<SyncState> {
        match &self.service {
            None => Ok(SyncState::default()),
            Some(Ok(service)) => self.store.read(async |db| self.read_state(db, &service.url).await).await,
            Some(Err(fault)) => {
                let details = Details { trouble: Some(Trouble::Misconfigured(fault.clone())), ..Details::default() };
                Ok(SyncState { details, ..SyncState::default() })
            }
        }
    }

    /// Asks the service for its health, within a deadline, and gives how long that took. `None` without a key.
    pub async fn probe_service(&self) -> Option<Result<Millis>> {
        let service = self.service()?;
        let probe = async {
            if !self.reserve_request(service).await? {
                // No request may go now, so the last one speaks for it.
                let failure = self.store.read(async |db| db.sync_progress::<Progress>().await).await?.failure;
                return failure.map_or(Ok(self.latency.get()), |cause| Err(Error::internal(cause)));
            }
            let reply = self
                .send(service, &Call::bare("GET", "/v1/health".to_owned()), PROBE)
                .await
                .map_err(Error::internal)?;
            match reply["status"].as_str().map(str::to_lowercase).as_deref() {
                Some("ok" | "healthy" | "up") => Ok(self.latency.get()),
                _ => Err(Error::internal("the service does not call itself healthy")),
            }
        };
        Some(probe.await)
    }
}
