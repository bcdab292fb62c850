//! Correcting the dates that a wrong clock left.

use super::{
    Db,
    db::params,
    memories::{Memory, select},
    scopes::ScopeId,
};
use crate::{Result, ports::Millis};
use std::ops::Range;

/// A table, a column of times, and which rows have one there. Memories hold theirs in JSON too, so they are not here.
const DATED: [(&str, &str, &str); 9] = [
    ("message", "said_at", ""),
    ("session", "started_at", ""),
    ("session", "active_at", ""),
    ("session", "ended_at", ""),
    ("node", "created_at", ""),
    ("node", "updated_at", ""),
    ("working", "set_at", ""),
    ("injection", "given_at", ""),
    ("state", "value", "AND (key IN ('last-capture', 'capture-off-until', 'dream-at') OR key LIKE 'forgot:%')"),
];

impl Db<'_> {
    /// Says how many it moved.
    pub async fn move_dates(self, scope: ScopeId, within: &Range<Millis>, back_by: Millis) -> Result<usize> {
        let mut count = 0;
        for (table, column, rows) in DATED {
            let sql = format!(
                "UPDATE {table} SET {column} = {column} - ? WHERE scope = ? AND {column} >= ? AND {column} < ? {rows} RETURNING 1"
            );
            count += self.all::<i64>(&sql, params![back_by, scope, within.start, within.end]).await?.len();
        }
        Ok(count)
    }

    pub async fn memories_dated(self, scope: ScopeId, within: &Range<Millis>) -> Result<Vec<Memory>> {
        self.all(
            &select("scope = ? AND (last_seen >= ? OR retired_at >= ?)"),
            params![scope, within.start, within.start],
        )
        .await
    }
}
