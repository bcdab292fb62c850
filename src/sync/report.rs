//! How sync is doing.

use crate::{Engine, Result, commands::Problem, ports::Millis};
use serde::Serialize;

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
}

impl SyncState {
    /// For the owner's status.
    pub fn lines(&self) -> Vec<String> {
        Vec::new()
    }

    pub fn problems(&self) -> Vec<Problem> {
        Vec::new()
    }
}

impl Engine {
    pub(crate) async fn sync_state(&self) -> Result<SyncState> {
        Ok(SyncState::default())
    }

    /// Asks the service for its health, within a deadline, and gives how long that took. `None` without a key.
    pub(crate) async fn probe_service(&self) -> Option<Result<Millis>> {
        None
    }
}
