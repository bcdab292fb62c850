//! The `session` table. A row is one stretch of a chat in one scope: people who share a host key
//! get a row each, and a chat that resumes after its session ended gets a new one.

use super::{
    Db,
    db::{IN_LIST, list, params},
};
use crate::{
    Result,
    model::{
        id::Id,
        ports::Millis,
        records::session::{Session, work_prefix},
        row::{Record, record},
        scope::ScopeId,
    },
};
use futures_util::future::try_join;

/// The host's reasons for an end after which a chat starts afresh. After any other it carries on.
pub(super) const RESETS: [&str; 4] = ["new", "reset", "daily", "deleted"];

record! {
SessionCounts { open: i64, all: i64 }
}

impl Db<'_> {
    /// The open session under `key`, made if need be, and marked active.
    pub async fn open_session(self, scope: ScopeId, key: &str, now: Millis) -> Result<Session> {
        let columns = Session::COLUMNS.join(", ");
        let claim = format!(
            "UPDATE session SET scope = ?, active_at = ? WHERE id =
               (SELECT id FROM session WHERE key = ? AND ended_at IS NULL AND scope IN (?, 0) ORDER BY scope DESC LIMIT 1)
             RETURNING {columns}"
        );
        // A server is asked both at once.
        let (claimed, _) =
            try_join(self.first::<Session>(&claim, params![scope, now, key, scope]), self.has_synced()).await?;
        if let Some(session) = claimed {
            return self.offer(scope, Id::Session(session.id)).await.map(|()| session);
        }
        let insert = format!(
            "INSERT INTO session (scope, key, started_at, active_at, compacted) VALUES (?, ?, ?, ?, 0) RETURNING {columns}"
        );
        let session: Session = self.one(&insert, params![scope, key, now, now]).await?;
        self.changed(scope, Id::Session(session.id)).await.map(|()| session)
    }

    /// Runs an UPDATE that ends sessions, and says how many.
    async fn end_some(self, sql: &str, params: &[crate::model::ports::Cell]) -> Result<usize> {
        let ended: Vec<(ScopeId, i64)> = self.all(&format!("{sql} RETURNING scope, id"), params).await?;
        for &(scope, id) in &ended {
            self.changed(scope, Id::Session(id)).await?;
        }
        Ok(ended.len())
    }

    pub async fn has_open_session(self, key: &str) -> Result<bool> {
        let sql = "SELECT id FROM session WHERE key = ? AND ended_at IS NULL";
        Ok(self.first::<i64>(sql, params![key]).await?.is_some())
    }

    /// The newest session under `key` in which anything was said, open or not.
    pub async fn last_session(self, scope: ScopeId, key: &str) -> Result<Option<Session>> {
        let sql = format!(
            "SELECT {} FROM session s WHERE scope = ? AND key = ?
               AND EXISTS (SELECT 1 FROM message m WHERE m.scope = s.scope AND m.session = s.id)
             ORDER BY id DESC LIMIT 1",
            Session::columns("s")
        );
        self.first(&sql, params![scope, key]).await
    }

    pub async fn session(self, scope: ScopeId, id: i64) -> Result<Option<Session>> {
        let sql = format!("SELECT {} FROM session s WHERE scope = ? AND id = ?", Session::columns("s"));
        self.first(&sql, params![scope, id]).await
    }

    /// The ids of all sessions under `key`.
    pub async fn session_ids(self, scopes: &[ScopeId], key: &str) -> Result<Vec<i64>> {
        self.all(&format!("SELECT id FROM session WHERE scope {IN_LIST} AND key = ?"), params![list(scopes), key]).await
    }

    /// The working sessions that were started from a chat, newest first.
    pub async fn work_sessions(self, scopes: &[ScopeId], chat: Option<&str>) -> Result<Vec<Session>> {
        let sql = format!(
            "SELECT {} FROM session s WHERE scope {IN_LIST} AND key > ? AND key < ? ORDER BY id DESC LIMIT 100",
            Session::columns("s")
        );
        let prefix = work_prefix(chat);
        self.all(&sql, params![list(scopes), &prefix, format!("{prefix}z")]).await
    }

    /// The sessions whose private memories a chat may see.
    pub async fn own_sessions(self, scopes: &[ScopeId], chat: Option<&str>) -> Result<Vec<i64>> {
        let work = self.work_sessions(scopes, chat).await?.into_iter().map(|session| session.id);
        Ok(self.session_ids(scopes, chat.unwrap_or_default()).await?.into_iter().chain(work).collect())
    }

    /// People's sessions, newest first, each with how many there are in all. `or_none` lets those through that have no project.
    pub async fn list_sessions(
        self,
        scope: ScopeId,
        (project, or_none): (Option<&str>, bool),
        open: Option<bool>,
        limit: usize,
    ) -> Result<Vec<(Session, usize)>> {
        let lowered = self.lowered();
        let state = open.map_or("", |open| if open { "AND ended_at IS NULL" } else { "AND ended_at IS NOT NULL" });
        let sql = format!(
            "SELECT {}, count(*) OVER () FROM session s WHERE scope = ? AND parent IS NULL AND key NOT LIKE 'past:%' {state}
               AND (? = 1 OR lower(project) = {lowered} OR (? = 1 AND project IS NULL)) ORDER BY id DESC LIMIT ?",
            Session::columns("s")
        );
        self.all(&sql, params![scope, project.is_none(), project, or_none, limit]).await
    }

    pub async fn first_activity(self, scope: ScopeId) -> Result<Option<Millis>> {
        self.one("SELECT min(started_at) FROM session WHERE scope = ? AND scope > 0", params![scope]).await
    }

    pub async fn last_activity(self, scope: ScopeId) -> Result<Option<Millis>> {
        self.one("SELECT max(active_at) FROM session WHERE scope = ?", params![scope]).await
    }

    /// The sessions that have been given any words.
    pub async fn described_sessions(self, scope: ScopeId) -> Result<Vec<Session>> {
        let sql = format!(
            "SELECT {} FROM session s WHERE scope = ? AND (title IS NOT NULL OR summary IS NOT NULL)",
            Session::columns("s")
        );
        self.all(&sql, params![scope]).await
    }

    pub async fn save_session(self, session: &Session) -> Result<()> {
        self.update("session", session).await?;
        self.changed(session.scope, Id::Session(session.id)).await
    }

    /// Marks the open session under `key` active: the one in `scope`, or any if the speaker is unknown.
    pub async fn touch_session(self, scope: Option<ScopeId>, key: &str, now: Millis) -> Result<()> {
        let sql = "UPDATE session SET active_at = ?
                   WHERE key = ? AND ended_at IS NULL AND scope IN (coalesce(?, scope), 0)";
        self.run(sql, params![now, key, scope]).await
    }

    /// The last session under a host key in each scope. For hooks that name a chat but no speaker.
    pub async fn last_sessions(self, key: &str) -> Result<Vec<Session>> {
        let sql = "SELECT id FROM scope WHERE EXISTS (SELECT 1 FROM session WHERE scope = scope.id AND key = ?)";
        let mut sessions = Vec::new();
        for scope in self.scope_ids(sql, params![key]).await? {
            sessions.extend(self.last_session(scope, key).await?);
        }
        Ok(sessions)
    }

    pub async fn clear_compacted(self, scope: ScopeId, key: &str) -> Result<()> {
        self.run("UPDATE session SET compacted = 0 WHERE scope = ? AND key = ? AND compacted = 1", params![scope, key])
            .await
    }

    pub async fn is_compacted(self, scope: ScopeId, key: &str) -> Result<bool> {
        let sql = "SELECT id FROM session WHERE scope = ? AND key = ? AND compacted = 1";
        Ok(self.first::<i64>(sql, params![scope, key]).await?.is_some())
    }

    pub async fn end_sessions(self, key: &str, reason: &str, now: Millis) -> Result<()> {
        let sql = "UPDATE session SET ended_at = ?, end_reason = ? WHERE key = ? AND ended_at IS NULL";
        self.end_some(sql, params![now, reason, key]).await?;
        if !RESETS.contains(&reason) {
            return Ok(());
        }
        // A session that had been closed as idle is reset all the same.
        let sql = "UPDATE session SET end_reason = ? WHERE id IN
                     (SELECT max(id) FROM session WHERE scope IN (SELECT id FROM scope) AND key = ? GROUP BY scope)";
        self.run(sql, params![reason, key]).await?;
        self.run("DELETE FROM working WHERE scope IN (SELECT id FROM scope) AND chat = ?", params![key]).await
    }

    /// Records a subagent's outcome, even if it ran for so long that its session was closed as idle.
    pub async fn end_subagent(self, key: &str, outcome: &str, now: Millis) -> Result<()> {
        let sql = "UPDATE session SET ended_at = ?, end_reason = ? WHERE scope IN (SELECT id FROM scope) AND key = ?";
        self.run(sql, params![now, outcome, key]).await
    }

    pub async fn has_idle_sessions(self, cutoff: Millis) -> Result<bool> {
        let sql = "SELECT id FROM session WHERE ended_at IS NULL AND active_at < ? LIMIT 1";
        Ok(self.first::<i64>(sql, params![cutoff]).await?.is_some())
    }

    /// Ends the sessions last active before `cutoff`, and says how many.
    pub async fn end_idle_sessions(self, cutoff: Millis) -> Result<usize> {
        let sql = "UPDATE session SET ended_at = active_at, end_reason = 'idle'
                   WHERE ended_at IS NULL AND active_at < ?";
        self.end_some(sql, params![cutoff]).await
    }

    /// Subagents do not count.
    pub async fn count_sessions(self, scopes: &[ScopeId]) -> Result<SessionCounts> {
        let sql = format!(
            "SELECT count(*) - count(ended_at), count(*) FROM session WHERE scope {IN_LIST} AND parent IS NULL"
        );
        self.one(&sql, &[list(scopes)]).await
    }

    /// How many subagents ended with each outcome.
    pub async fn subagent_outcomes(self, scopes: &[ScopeId]) -> Result<Vec<(String, i64)>> {
        let sql = format!(
            "SELECT coalesce(end_reason, 'running'), count(*) FROM session
             WHERE scope {IN_LIST} AND parent IS NOT NULL GROUP BY 1 ORDER BY 2 DESC"
        );
        self.all(&sql, &[list(scopes)]).await
    }
}
