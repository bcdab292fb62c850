//! The queries of clean-up and consolidation, and the `undo` table. Those without a scope give only
//! counts, or ids together with their scope.

use super::{
    Db,
    db::{IN_LIST, list, params},
};
use crate::{
    Result,
    model::{
        id::Id,
        ports::Millis,
        records::memory::{Memory, Status},
        row::{FromRow, Record, Row, record},
        scope::ScopeId,
    },
};
use language::{claim::Stance, cues::Cues};
use std::ops::Range;

/// What consolidation may change of a memory.
pub struct Undo {
    pub scope: ScopeId,
    pub memory: i64,
    status: Status,
    subject: String,
    value: Option<String>,
    stance: Stance,
}

impl FromRow for Undo {
    fn from_row(row: &mut Row) -> Result<Self> {
        Ok(Self {
            scope: row.take()?,
            memory: row.take()?,
            status: row.take()?,
            subject: row.take()?,
            value: row.take()?,
            stance: row.take()?,
        })
    }
}

impl Undo {
    pub fn restore(&self, mut memory: Memory) -> Memory {
        memory.validity.0.clear();
        Memory {
            status: self.status,
            subject: self.subject.clone(),
            value: self.value.clone(),
            stance: self.stance,
            retired_at: None,
            ..memory
        }
    }
}

record! {
/// 0 where there is none.
#[derive(Default, PartialEq)]
NewestIds { memory: i64, message: i64 }
}

impl Db<'_> {
    /// Keeps the first state that it is given of each memory.
    pub async fn keep_for_undo(self, m: &Memory) -> Result<()> {
        let sql = "INSERT INTO undo VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";
        self.run(sql, params![m.scope, m.id, m.status, &m.subject, m.value.clone(), m.stance]).await
    }

    /// Undoing a consolidation must not bring back what has been replaced since.
    pub async fn exempt_from_undo(self, scope: ScopeId, memories: &[i64]) -> Result<()> {
        self.run(&format!("DELETE FROM undo WHERE scope = ? AND memory {IN_LIST}"), params![scope, list(memories)])
            .await
    }

    pub async fn take_undo(self) -> Result<Vec<Undo>> {
        self.all("DELETE FROM undo RETURNING scope, memory, status, subject, value, stance", &[]).await
    }

    pub async fn newest_ids(self) -> Result<NewestIds> {
        self.one("SELECT (SELECT coalesce(max(id), 0) FROM memory), (SELECT coalesce(max(id), 0) FROM message)", &[])
            .await
    }

    /// It stops counting at `enough`.
    pub async fn count_memories_after(self, id: i64, enough: i64) -> Result<i64> {
        self.one("SELECT count(*) FROM (SELECT 1 FROM memory WHERE id > ? LIMIT ?) some_of", params![id, enough]).await
    }

    /// In how many sessions a person has spoken since the message `id`. It stops counting at `enough`.
    pub async fn count_sessions_after(self, id: i64, enough: i64) -> Result<i64> {
        let sql = "SELECT count(*) FROM (SELECT DISTINCT session + 0 FROM message WHERE id > ? AND role = 'user' LIMIT ?) some_of";
        self.one(sql, params![id, enough]).await
    }

    /// The active and pending memories after `ids.start`, up to and including `ids.end`.
    pub async fn current_memory_ids(self, ids: Range<i64>, limit: usize) -> Result<Vec<(ScopeId, i64)>> {
        let sql = "SELECT scope, id FROM memory
                   WHERE id > ? AND id <= ? AND +status IN ('active', 'pending_clarification') ORDER BY id LIMIT ?";
        self.all(sql, params![ids.start, ids.end, limit]).await
    }

    pub async fn memories_retired_by(self, scope: ScopeId, cutoff: Millis, limit: usize) -> Result<Vec<Memory>> {
        let sql = format!("SELECT {} FROM memory m WHERE scope = ? AND retired_at <= ? LIMIT ?", Memory::columns("m"));
        self.all(&sql, params![scope, cutoff, limit]).await
    }

    /// Keeps the messages that `memory` came from known as outdated once it is gone.
    pub async fn flag_outlived_sources(self, memory: &Memory) -> Result<()> {
        let sql = "UPDATE message SET cues = cues | ?
                   WHERE id IN (SELECT target >> 2 FROM link WHERE scope = ? AND origin = ? AND kind = 'source'
                                  AND (end_byte > 0 OR ? <> 'rejected'))";
        self.run(sql, params![Cues::OUTLIVED.0, memory.scope, Id::Memory(memory.id), memory.status]).await
    }

    pub async fn messages_said_before(self, scope: ScopeId, cutoff: Millis, limit: usize) -> Result<Vec<i64>> {
        self.all("SELECT id FROM message WHERE scope = ? AND said_at < ? LIMIT ?", params![scope, cutoff, limit]).await
    }

    /// Messages that have `count` or more after them in their session.
    pub async fn messages_beyond(self, scope: ScopeId, count: i64, limit: usize) -> Result<Vec<i64>> {
        let sql = "SELECT m.id FROM session s CROSS JOIN message m ON m.scope = s.scope AND m.session = s.id AND m.turn <=
                     (SELECT turn FROM message WHERE scope = s.scope AND session = s.id ORDER BY turn DESC LIMIT 1 OFFSET ?)
                   WHERE s.scope = ? LIMIT ?";
        self.all(sql, params![count, scope, limit]).await
    }
}
