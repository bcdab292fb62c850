//! Queries on a chat as a whole: all the session rows under one key in one scope.

use super::{
    Db,
    db::{IN_LIST, list, params},
    sessions::RESETS,
    tombstones::Erased,
};
use crate::{
    Result,
    model::{
        records::{
            memory::Memory,
            message::Message,
            session::{Outline, Session, Summary},
        },
        row::Record,
        scope::ScopeId,
    },
};

impl Db<'_> {
    /// The chats in which anything was said, the one with the latest message first.
    pub async fn chats(self, scope: ScopeId, limit: usize) -> Result<Vec<Summary>> {
        let sql =
            "SELECT key, total, asked, first_at, last_at, (SELECT substr(text, 1, 1000) FROM message WHERE id = opener)
                   FROM (SELECT s.key, count(*) AS total, count(*) FILTER (WHERE m.role = 'user' AND m.from_tool = 0) AS asked,
                           min(m.said_at) AS first_at, max(m.said_at) AS last_at, max(m.id) AS newest,
                           coalesce(min(m.id) FILTER (WHERE m.role = 'user' AND m.from_tool = 0), min(m.id)) AS opener
                         FROM session s CROSS JOIN message m ON m.scope = s.scope AND m.session = s.id
                         WHERE s.scope = ? GROUP BY s.key ORDER BY last_at DESC, newest DESC LIMIT ?) c
                   ORDER BY last_at DESC, newest DESC";
        self.all(sql, params![scope, limit]).await
    }

    /// The ids of the sessions under `key` since it was last reset.
    pub async fn sessions_since_reset(self, scope: ScopeId, key: &str) -> Result<Vec<i64>> {
        let sql = format!(
            "SELECT id FROM session WHERE scope = ? AND key = ? AND id >
               (SELECT coalesce(max(id), 0) FROM session WHERE scope = ? AND key = ? AND end_reason {IN_LIST})"
        );
        self.all(&sql, params![scope, key, scope, key, list(RESETS)]).await
    }

    /// Takes back the resets that ended `session` or a later one of its chat.
    pub async fn undo_resets(self, session: &Session) -> Result<()> {
        let sql = format!(
            "UPDATE session SET end_reason = 'resumed' WHERE scope = ? AND key = ? AND id >= ? AND end_reason {IN_LIST}"
        );
        self.run(&sql, params![session.scope, &session.key, session.id, list(RESETS)]).await
    }

    /// The latest messages of `sessions` but for the system's, latest first.
    pub async fn outlines(self, scope: ScopeId, sessions: &[i64], limit: usize) -> Result<Vec<Outline>> {
        let sql = format!(
            "SELECT id, role, said_at, octet_length(text) + coalesce(octet_length(tool_calls), 0)
             FROM message INDEXED BY message_turn WHERE scope = ? AND session {IN_LIST} AND role <> 'system'
             ORDER BY said_at DESC, id DESC LIMIT ?"
        );
        self.all(&sql, params![scope, list(sessions), limit]).await
    }

    /// The ids of the system messages of `sessions`. Of those with the same text, only the first.
    pub async fn system_messages(self, scope: ScopeId, sessions: &[i64]) -> Result<Vec<i64>> {
        let sql = format!(
            "SELECT min(id) FROM message INDEXED BY message_system
             WHERE scope = ? AND session {IN_LIST} AND role = 'system' GROUP BY text"
        );
        self.all(&sql, params![scope, list(sessions)]).await
    }

    pub async fn messages_in(self, scope: ScopeId, sessions: &[i64], limit: usize) -> Result<Vec<Message>> {
        let sql =
            format!("SELECT {} FROM message m WHERE scope = ? AND session {IN_LIST} LIMIT ?", Message::columns("m"));
        self.all(&sql, params![scope, list(sessions), limit]).await
    }

    /// The memories that are private to `sessions`, or were taken from them and have no source left.
    pub async fn memories_left_by(self, scope: ScopeId, sessions: &[i64], limit: usize) -> Result<Vec<Memory>> {
        let sql = format!(
            "SELECT {} FROM memory m WHERE scope = ? AND session {IN_LIST} AND (session_only = 1 OR stored = 0 AND NOT EXISTS
               (SELECT 1 FROM link WHERE scope = m.scope AND origin = m.id << 2 | 1 AND kind = 'source')) LIMIT ?",
            Memory::columns("m")
        );
        self.all(&sql, params![scope, list(sessions), limit]).await
    }

    pub async fn erase_sessions(self, scope: ScopeId, key: &str) -> Result<()> {
        self.add_tombstone(scope, &Erased::Chat(key).digest()).await?;
        for id in self.all("DELETE FROM session WHERE scope = ? AND key = ? RETURNING id", params![scope, key]).await? {
            self.changed(scope, crate::model::id::Id::Session(id)).await?;
        }
        Ok(())
    }
}
