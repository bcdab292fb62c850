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
        records::memory::{Memory, Status},
        row::Record,
        scope::ScopeId,
    },
};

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

    /// Most important first.
    pub async fn standing_memories(self, scopes: &[ScopeId], people: &[String], limit: usize) -> Result<Vec<Memory>> {
        let condition = format!(
            "scope {IN_LIST} AND about {IN_LIST} AND standing = 1 AND +status = 'active' AND session_only = 0
             ORDER BY subject = 'name' DESC, kind = 'constraint' DESC, importance DESC, last_seen DESC LIMIT ?"
        );
        self.all(&select(&condition), params![list(scopes), list(people), limit]).await
    }

    /// Newest first.
    pub async fn pinned_memories(self, scopes: &[ScopeId], limit: usize) -> Result<Vec<Memory>> {
        let condition =
            format!("scope {IN_LIST} AND pinned = 1 AND +status = 'active' ORDER BY last_seen DESC LIMIT ?");
        self.all(&select(&condition), params![list(scopes), limit]).await
    }

    /// The named speakers who have standing memories.
    pub async fn standing_people(self, scope: ScopeId, limit: usize) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT about FROM memory WHERE scope = ? AND standing = 1 AND speaker IS NOT NULL LIMIT ?";
        self.all(sql, params![scope, limit]).await
    }

    /// The subjects of the newest memories that have a value.
    pub async fn recent_subjects(self, scope: ScopeId, limit: usize) -> Result<Vec<String>> {
        let sql = "SELECT subject FROM
                     (SELECT subject, id FROM memory WHERE scope = ? AND status = 'active' AND value IS NOT NULL
                        AND stored = 0 ORDER BY id DESC LIMIT 1000) newest
                   GROUP BY subject ORDER BY max(id) DESC LIMIT ?";
        self.all(sql, params![scope, limit]).await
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
