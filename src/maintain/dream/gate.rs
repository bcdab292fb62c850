//! Whether consolidation is due. The cheapest test comes first.

use crate::{
    Engine, Result,
    store::{Db, scopes::ScopeId},
    time::HOUR,
};

/// When the last run began, or else when we first looked.
pub const LAST_RUN: &str = "dream-at";
/// The newest memory and message when the last run began, so that what arrived during it counts for the next.
pub const LAST_MEMORY: &str = "dream-memory";
pub const LAST_MESSAGE: &str = "dream-message";

impl Engine {
    /// Why consolidation has to wait, if it has.
    pub(crate) async fn dream_waits(&self, db: Db<'_>) -> Result<Option<String>> {
        let config = &self.settings.config.dream;
        let mark = async |key| Ok::<_, crate::Error>(db.state(ScopeId::NONE, key).await?.unwrap_or_default());
        if !config.enabled {
            return Ok(Some("switched off (dream.enabled)".to_owned()));
        }
        let last = db.state(ScopeId::NONE, LAST_RUN).await?.unwrap_or(self.now());
        let hours = (self.now() - last).max(0) as f64 / HOUR as f64;
        if hours < config.min_hours {
            return Ok(Some(format!("waiting for time to pass ({:.0} of {} hours)", hours.floor(), config.min_hours)));
        }
        let memories = db.count_memories_after(mark(LAST_MEMORY).await?, config.min_memories.max(1)).await?;
        if memories < config.min_memories.max(1) {
            return Ok(Some(format!("waiting for new memories ({memories} of {})", config.min_memories.max(1))));
        }
        let sessions = db.count_sessions_after(mark(LAST_MESSAGE).await?, config.min_sessions).await?;
        Ok((sessions < config.min_sessions)
            .then(|| format!("waiting for sessions ({sessions} of {})", config.min_sessions)))
    }
}
