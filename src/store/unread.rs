//! The messages that the language model has yet to read.

use super::{
    Db,
    db::{IN_LIST, list, params},
};
use crate::{
    Result,
    model::{records::message::Message, row::Record, scope::ScopeId},
};
use language::cues::Cues;

impl Db<'_> {
    /// Marks a message for the language model to read.
    pub async fn await_model(self, scope: ScopeId, id: i64) -> Result<()> {
        self.run("UPDATE message SET awaits_model = 1 WHERE scope = ? AND id = ?", params![scope, id]).await
    }

    /// Marks all that people said, up to the message `last`, and that it has not read.
    pub async fn await_model_for_unread(self, scope: ScopeId, last: i64) -> Result<()> {
        let sql = "UPDATE message SET awaits_model = 1
                   WHERE scope = ? AND id <= ? AND role = 'user' AND from_tool = 0 AND awaits_model = 0 AND cues & ? = 0";
        self.run(sql, params![scope, last, Cues::READ.0]).await
    }

    /// Newest first, so that today's turns never wait behind a backfill.
    pub async fn awaiting_model(self, scope: ScopeId, limit: usize) -> Result<Vec<Message>> {
        let sql = format!(
            "SELECT {} FROM message m INDEXED BY message_awaiting WHERE scope = ? AND awaits_model = 1
             ORDER BY said_at DESC, id DESC LIMIT ?",
            Message::columns("m")
        );
        self.all(&sql, params![scope, limit]).await
    }

    /// In all scopes.
    pub async fn count_awaiting_model(self) -> Result<i64> {
        self.one("SELECT count(*) FROM message INDEXED BY message_awaiting WHERE awaits_model = 1", &[]).await
    }

    /// Takes the mark off, and gives those of `ids` that still had it.
    pub async fn stop_awaiting_model(self, scope: ScopeId, ids: &[i64]) -> Result<Vec<i64>> {
        let sql = format!(
            "UPDATE message SET awaits_model = 0 WHERE +scope = ? AND id {IN_LIST} AND +awaits_model = 1 RETURNING id"
        );
        self.all(&sql, params![scope, list(ids)]).await
    }
}
