//! Correcting the dates that a wrong clock left.

use super::{Db, db::params, memories::select};
use crate::{
    Result,
    model::{ports::Millis, records::memory::Memory, scope::ScopeId},
};
use std::ops::Range;

struct Dated {
    table: &'static str,
    columns: &'static [&'static str],
    /// Which rows have a time there.
    rows: &'static str,
}

/// Memories hold their times in JSON too, so they are not here.
const DATED: [Dated; 8] = [
    Dated { table: "message", columns: &["said_at"], rows: "" },
    Dated { table: "session", columns: &["started_at", "active_at", "ended_at"], rows: "" },
    Dated { table: "episode", columns: &["began_at", "ended_at"], rows: "" },
    Dated { table: "hint", columns: &["said_at"], rows: "" },
    Dated { table: "node", columns: &["created_at", "updated_at"], rows: "" },
    Dated { table: "working", columns: &["set_at"], rows: "" },
    Dated { table: "injection", columns: &["given_at"], rows: "" },
    Dated {
        table: "state",
        columns: &["value"],
        rows: "AND (key IN ('last-capture', 'capture-off-until', 'dream-at') OR key LIKE 'forgot:%')",
    },
];

impl Db<'_> {
    /// Says how many it moved.
    pub async fn move_dates(self, scope: ScopeId, within: &Range<Millis>, back_by: Millis) -> Result<usize> {
        let mut count = 0;
        for Dated { table, columns, rows } in DATED {
            for column in columns {
                let sql = format!(
                    "UPDATE {table} SET {column} = {column} - ? WHERE scope = ? AND {column} >= ? AND {column} < ? {rows} RETURNING 1"
                );
                count += self.all::<i64>(&sql, params![back_by, scope, within.start, within.end]).await?.len();
            }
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
