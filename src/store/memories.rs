//! The `memory` table: what is kept apart from the messages it came from.

use super::{
    Db,
    db::{IN_LIST, list, params},
    tombstones::Erased,
};
use crate::{
    Result,
    model::{
        id::Id,
        ports::{Cell, Millis},
        records::memory::{Memory, Status},
        row::Record,
        scope::ScopeId,
    },
};

/// Takes a time. See [`Memory::at`].
const HOLDS_AT: &str = "+status IN ('active', 'expired') AND coalesce(expires_at > ?, status = 'active')";

pub(super) fn select(condition: &str) -> String {
    format!("SELECT {} FROM memory m WHERE {condition}", Memory::columns("m"))
}

impl Db<'_> {
    pub async fn insert_memory(self, memory: &Memory) -> Result<i64> {
        let id = self.insert("memory", memory).await?;
        self.changed(memory.scope, Id::Memory(id)).await.map(|()| id)
    }

    pub async fn save_memory(self, memory: &Memory) -> Result<()> {
        self.update("memory", memory).await?;
        if memory.is_outdated() {
            self.withdraw_copy(memory).await?;
        }
        self.changed(memory.scope, Id::Memory(memory.id)).await
    }

    pub async fn memory_by_fingerprint(self, scope: ScopeId, fingerprint: &str) -> Result<Option<Memory>> {
        self.first(&select("scope = ? AND fingerprint = ?"), params![scope, fingerprint]).await
    }

    pub async fn memories(self, scopes: &[ScopeId], ids: &[i64]) -> Result<Vec<Memory>> {
        self.all(&select(&format!("+scope {IN_LIST} AND id {IN_LIST}")), &[list(scopes), list(ids)]).await
    }

    /// A person's memories that give a value to one of `subjects`, by id.
    pub async fn memories_on(self, scope: ScopeId, about: &str, subjects: &[&str]) -> Result<Vec<Memory>> {
        let condition = format!("scope = ? AND about = ? AND subject {IN_LIST} AND value IS NOT NULL ORDER BY id");
        self.all(&select(&condition), params![scope, about, list(subjects)]).await
    }

    /// Newest first.
    pub async fn memories_with_status(self, scopes: &[ScopeId], status: Status, limit: usize) -> Result<Vec<Memory>> {
        let condition = format!("scope {IN_LIST} AND status = ? ORDER BY id DESC LIMIT ?");
        self.all(&select(&condition), params![list(scopes), status, limit]).await
    }

    /// Those that hold at `time`, most important first.
    pub async fn standing_memories(
        self,
        scopes: &[ScopeId],
        people: &[String],
        time: Millis,
        limit: usize,
    ) -> Result<Vec<Memory>> {
        let condition = format!(
            "scope {IN_LIST} AND about {IN_LIST} AND standing = 1 AND {HOLDS_AT} AND session_only = 0
             ORDER BY subject = 'name' DESC, kind = 'constraint' DESC, importance DESC, last_seen DESC, id LIMIT ?"
        );
        self.memories_at(&condition, params![list(scopes), list(people), time, limit], time).await
    }

    /// Those that hold at `time`, newest first.
    pub async fn pinned_memories(self, scopes: &[ScopeId], time: Millis, limit: usize) -> Result<Vec<Memory>> {
        let condition = format!("scope {IN_LIST} AND pinned = 1 AND {HOLDS_AT} ORDER BY last_seen DESC LIMIT ?");
        self.memories_at(&condition, params![list(scopes), time, limit], time).await
    }

    async fn memories_at(self, condition: &str, cells: &[Cell], time: Millis) -> Result<Vec<Memory>> {
        let memories: Vec<Memory> = self.all(&select(condition), cells).await?;
        Ok(memories.into_iter().map(|memory| memory.at(time)).collect())
    }

    /// The named speakers who have standing memories.
    pub async fn standing_people(self, scope: ScopeId, limit: usize) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT about FROM memory WHERE scope = ? AND standing = 1 AND speaker IS NOT NULL LIMIT ?";
        self.all(sql, params![scope, limit]).await
    }

    /// The rows that were added last, newest first.
    pub async fn newest_memory_ids(self, scope: ScopeId, limit: usize) -> Result<Vec<i64>> {
        let sql = "SELECT id FROM memory WHERE scope = ? AND status IN ('active', 'expired') ORDER BY id DESC LIMIT ?";
        self.all(sql, params![scope, limit]).await
    }

    /// The memories of any scope that will end by themselves, soonest first, each with its end.
    pub async fn next_to_expire(self, limit: usize) -> Result<Vec<(Millis, (ScopeId, i64))>> {
        let sql = "SELECT expires_at, scope, id FROM memory WHERE expires_at IS NOT NULL AND retired_at IS NULL
                   AND +status IN ('active', 'pending_clarification') ORDER BY expires_at LIMIT ?";
        self.all(sql, params![limit]).await
    }

    /// Oldest first.
    pub async fn list_memories(self, scopes: &[ScopeId], history: bool) -> Result<Vec<Memory>> {
        let condition = format!("scope {IN_LIST} AND (? = 1 OR status = 'active') ORDER BY first_seen, id");
        self.all(&select(&condition), params![list(scopes), history]).await
    }

    /// How many active memories each category, or else kind, has; commonest first.
    pub async fn count_memories(self, scopes: &[ScopeId]) -> Result<Vec<(String, i64)>> {
        let sql = format!(
            "SELECT coalesce(category, kind), count(*) FROM memory
             WHERE scope {IN_LIST} AND status = 'active' GROUP BY 1 ORDER BY 2 DESC, 1"
        );
        self.all(&sql, &[list(scopes)]).await
    }

    pub async fn erase_memory(self, memory: &Memory) -> Result<()> {
        self.withdraw_copy(memory).await?;
        self.detach(memory.scope, Id::Memory(memory.id)).await?;
        self.add_tombstone(memory.scope, &Erased::Memory(&memory.fingerprint).digest()).await?;
        self.run("DELETE FROM undo WHERE scope = ? AND memory = ?", params![memory.scope, memory.id]).await?;
        self.run("DELETE FROM memory WHERE scope = ? AND id = ?", params![memory.scope, memory.id]).await?;
        self.changed(memory.scope, Id::Memory(memory.id)).await
    }
}
