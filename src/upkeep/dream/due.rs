//! Whether consolidation is due. The cheapest test comes first.

use super::{Dream, is_running, state_or_zero};
use crate::{
    Result,
    model::{scope::ScopeId, time::HOUR},
    store::Db,
};

/// When the last run began, or else when we first looked.
pub const LAST_RUN: &str = "dream-at";
/// The newest memory and message when the last run began, so that what arrived during it counts for the next.
pub const LAST_MEMORY: &str = "dream-memory";
pub const LAST_MESSAGE: &str = "dream-message";

/// What consolidation waits for.
pub enum Wait {
    SwitchedOff,
    Hours { passed: f64, needed: f64 },
    Memories { new: i64, needed: i64 },
    Sessions { new: i64, needed: i64 },
}

pub enum State {
    Running,
    Due,
    Waiting(Wait),
}

impl Dream {
    pub(super) async fn read_wait(&self, db: Db<'_>) -> Result<Option<Wait>> {
        let config = &self.settings.config.dream;
        if !config.enabled {
            return Ok(Some(Wait::SwitchedOff));
        }
        let last = db.state(ScopeId::NONE, LAST_RUN).await?.unwrap_or(self.clock.now());
        let passed = (self.clock.now() - last).max(0) as f64 / HOUR as f64;
        if passed < config.min_hours {
            return Ok(Some(Wait::Hours { passed, needed: config.min_hours }));
        }
        let needed = config.min_memories.max(1);
        let new = db.count_memories_after(state_or_zero(db, LAST_MEMORY).await?, needed).await?;
        if new < needed {
            return Ok(Some(Wait::Memories { new, needed }));
        }
        let needed = config.min_sessions;
        let new = db.count_sessions_after(state_or_zero(db, LAST_MESSAGE).await?, needed).await?;
        Ok((new < needed).then_some(Wait::Sessions { new, needed }))
    }

    /// `None` if a run is due.
    pub async fn waits_for(&self) -> Result<Option<Wait>> {
        self.store.read(async |db| self.read_wait(db).await).await
    }

    pub async fn state(&self, db: Db<'_>) -> Result<State> {
        if is_running(db).await? {
            return Ok(State::Running);
        }
        Ok(self.read_wait(db).await?.map_or(State::Due, State::Waiting))
    }
}
