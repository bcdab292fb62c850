//! Keeping replaced values in the past. One is no truer because what replaced it is forgotten or corrected.

use crate::{
    Result,
    model::{
        ports::Millis,
        records::memory::{Memory, Status},
    },
    store::Db,
};
use std::collections::HashMap;

/// The superseded values of some subjects by their rows, as they stood before a change.
pub struct Replaced(HashMap<i64, Memory>);

impl Replaced {
    /// Those on the subjects of `memories`, which lie in one scope.
    pub async fn read(db: Db<'_>, memories: impl Iterator<Item = &Memory>) -> Result<Self> {
        let mut replaced = HashMap::new();
        for memory in memories.filter(|memory| memory.value.is_some()) {
            let values = db.memories_on(memory.scope, &memory.about, &[&memory.subject]).await?.into_iter();
            replaced.extend(values.filter(|value| value.status == Status::Superseded).map(|value| (value.id, value)));
        }
        Ok(Self(replaced))
    }

    pub fn without(mut self, row: i64) -> Self {
        self.0.remove(&row);
        self
    }

    /// Gives `status` and an end to those that the change has made current. The end keeps any later settling from
    /// doing so again.
    pub async fn keep_as(self, db: Db<'_>, status: Status, now: Millis) -> Result<()> {
        let Some(scope) = self.0.values().next().map(|value| value.scope) else { return Ok(()) };
        let mut revived = db.memories(&[scope], &Vec::from_iter(self.0.keys().copied())).await?;
        revived.retain(|memory| memory.status == Status::Active);
        let rows = Vec::from_iter(revived.iter().map(|memory| memory.id));
        for memory in revived {
            let Memory { validity, retired_at, last_seen, .. } = self.0[&memory.id].clone();
            let end = validity.0.last().and_then(|span| span.to).unwrap_or(last_seen).min(now);
            db.save_memory(&Memory { status, expires_at: Some(end), validity, retired_at, ..memory }).await?;
        }
        if rows.is_empty() { Ok(()) } else { db.flag_stale_sources(scope, &rows).await }
    }
}
