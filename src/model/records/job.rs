//! Background work that is waiting or under way.

use crate::{
    Result,
    model::{
        ports::Millis,
        row::{FromRow, Row, word_enum},
        scope::ScopeId,
        time::{DAY, HOUR, SECOND},
    },
};

word_enum! { JobKind { Scrub = "scrub", Extract = "extraction", Embed = "embedding", Refine = "refinement", Summarise = "summary", Dream = "consolidation", Backfill = "backfill", Cleanup = "clean-up", Backup = "backup", Sync = "sync", Rebuild = "indexing" } }

/// A holder that has not reported back by then is taken for dead.
pub const LEASE: Millis = 30 * SECOND;
/// Nothing is put off for this long, so a later time was set by a wrong clock.
const HORIZON: Millis = 2 * DAY;

#[derive(Clone, Debug)]
pub struct Job {
    pub scope: ScopeId,
    pub kind: JobKind,
    /// While it is held, the end of the lease.
    pub due_at: Millis,
    /// How often it was asked for, which tells whether that happened during a run.
    pub requests: i64,
    pub holder: Option<i64>,
    pub attempts: i64,
    pub error: Option<String>,
}

impl FromRow for Job {
    fn from_row(row: &mut Row) -> Result<Self> {
        Ok(Self {
            scope: row.take()?,
            kind: row.take()?,
            due_at: row.take()?,
            requests: row.take()?,
            holder: row.take()?,
            attempts: row.take()?,
            error: row.take()?,
        })
    }
}

impl Job {
    /// To its own holder, a job is due.
    pub fn as_seen_by(&self, holder: i64) -> Self {
        Self { due_at: if self.holder == Some(holder) { 0 } else { self.due_at }, ..self.clone() }
    }

    pub fn is_due(&self, now: Millis) -> bool {
        self.due_at <= now || self.due_at > now + if self.holder.is_some() { 2 * LEASE } else { HORIZON }
    }
}

/// How a run of a job ended.
pub enum Next {
    Done,
    /// There is more to do, from this time on.
    At(Millis),
}

pub fn backoff(attempts: i64) -> Millis {
    ((2 * SECOND) << (attempts - 1).clamp(0, 20)).min(HOUR)
}
