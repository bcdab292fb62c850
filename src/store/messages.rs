//! The `message` table, which holds what was said, and the tombstones of what was erased from it.

use super::{
    Db,
    db::{IN_LIST, list, params},
    scopes::Totals,
};
use crate::{
    Result,
    model::{
        id::Id,
        ports::Millis,
        records::{
            message::{Message, Role},
            session::Session,
        },
        row::Record,
        scope::ScopeId,
    },
};
use language::cues::Cues;
use std::{collections::HashSet, ops::Range};

/// The columns of the table `m`, with only the first `chars` of the text and no tool calls.
pub(super) fn opening_columns(chars: usize) -> String {
    let columns = Message::columns("m").replace("m.text", &format!("substr(m.text, 1, {chars})"));
    columns.replace("m.tool_calls", "CAST(NULL AS TEXT)")
}

impl Db<'_> {
    /// Those of `digests` that are stored, or were.
    pub async fn known_digests(self, scope: ScopeId, digests: &[String]) -> Result<HashSet<String>> {
        let sql = format!(
            "SELECT digest FROM message WHERE scope = ? AND digest {IN_LIST}
             UNION ALL SELECT digest FROM tombstone WHERE scope = ? AND digest {IN_LIST}"
        );
        Ok(self.all(&sql, params![scope, list(digests), scope, list(digests)]).await?.into_iter().collect())
    }

    pub async fn message_ids(self, scopes: &[ScopeId], digests: &[String]) -> Result<Vec<i64>> {
        let sql = format!("SELECT id FROM message WHERE scope {IN_LIST} AND digest {IN_LIST}");
        self.all(&sql, &[list(scopes), list(digests)]).await
    }

    pub async fn next_turn(self, scope: ScopeId, session: i64) -> Result<i64> {
        let sql = "SELECT coalesce(max(turn) + 1, 0) FROM message WHERE scope = ? AND session = ?";
        self.one(sql, params![scope, session]).await
    }

    /// The same in the session that is open under `key`, if one is.
    pub async fn next_turn_of_chat(self, scope: ScopeId, key: &str) -> Result<i64> {
        let sql = "SELECT coalesce(max(turn) + 1, 0) FROM message WHERE scope = ?
                   AND session = (SELECT id FROM session WHERE key = ? AND scope = ? AND ended_at IS NULL)";
        self.one(sql, params![scope, key, scope]).await
    }

    pub async fn insert_message(self, message: &Message) -> Result<i64> {
        self.add_to_totals(message.scope, Totals { messages: 1, ..Totals::default() }).await?;
        self.insert("message", message).await
    }

    pub async fn messages(self, scopes: &[ScopeId], ids: &[i64]) -> Result<Vec<Message>> {
        // The plus keeps the planner on the primary key, here and in the other look-ups by id.
        let sql = format!("SELECT {} FROM message m WHERE +scope {IN_LIST} AND id {IN_LIST}", Message::columns("m"));
        self.all(&sql, &[list(scopes), list(ids)]).await
    }

    /// The messages of a session whose turn lies in `turns`, in order.
    pub async fn turns(self, scope: ScopeId, session: i64, turns: Range<i64>) -> Result<Vec<Message>> {
        let sql = format!(
            "SELECT {} FROM message m WHERE scope = ? AND session = ? AND turn >= ? AND turn < ? ORDER BY turn",
            Message::columns("m")
        );
        self.all(&sql, params![scope, session, turns.start, turns.end]).await
    }

    /// The first `count` of those, each with only the first `chars` of its text.
    pub async fn openings(
        self,
        scope: ScopeId,
        session: i64,
        turns: Range<i64>,
        chars: usize,
        count: usize,
    ) -> Result<Vec<Message>> {
        let sql = format!(
            "SELECT {} FROM message m WHERE scope = ? AND session = ? AND turn >= ? AND turn < ? ORDER BY turn LIMIT ?",
            opening_columns(chars)
        );
        self.all(&sql, params![scope, session, turns.start, turns.end, count]).await
    }

    /// The latest `count` that were said or sent during `period`.
    pub async fn said_during(self, scope: ScopeId, period: &Range<Millis>, count: usize) -> Result<Vec<Message>> {
        let sql = format!(
            "SELECT {} FROM message m WHERE scope = ? AND said_at >= ? AND said_at < ?
               AND (from_tool = 0 OR role = 'user')
             ORDER BY said_at DESC LIMIT ?",
            Message::columns("m")
        );
        self.all(&sql, params![scope, period.start, period.end, count]).await
    }

    /// The newest `count` messages of `session` in one role that have at least `chars` characters.
    pub async fn long_messages(
        self,
        session: &Session,
        role: Role,
        chars: usize,
        count: usize,
    ) -> Result<Vec<Message>> {
        let sql = format!(
            "SELECT {} FROM message m WHERE scope = ? AND session = ? AND role = ? AND length(text) >= ?
             ORDER BY turn DESC LIMIT ?",
            Message::columns("m")
        );
        self.all(&sql, params![session.scope, session.id, role, chars, count]).await
    }

    /// In the order of their arrival.
    /// At most `limit`, and no more once they have `chars`. Each with whether the language model has yet to read it.
    pub async fn messages_after(
        self,
        scope: ScopeId,
        id: i64,
        limit: usize,
        chars: usize,
    ) -> Result<Vec<(Message, bool)>> {
        let sql = format!(
            "SELECT awaits_model, {} FROM message m WHERE id IN (SELECT id FROM
               (SELECT id, sum(size) OVER (ORDER BY id) - size AS earlier FROM
                 (SELECT id, length(text) + coalesce(length(tool_calls), 0) AS size FROM message
                  WHERE scope = ? AND id > ? ORDER BY id LIMIT ?) sized) summed WHERE earlier < ?) ORDER BY id",
            Message::columns("m")
        );
        let rows: Vec<(bool, Message)> =
            self.all(&sql, params![scope, id, limit, chars.min(i32::MAX as usize)]).await?;
        Ok(rows.into_iter().map(|(awaits, message)| (message, awaits)).collect())
    }

    pub async fn has_messages_after(self, scope: ScopeId, id: i64) -> Result<bool> {
        let sql = "SELECT id FROM message WHERE scope = ? AND id > ? LIMIT 1";
        Ok(self.first::<i64>(sql, params![scope, id]).await?.is_some())
    }

    pub async fn add_cue(self, scope: ScopeId, ids: &[i64], cue: Cues) -> Result<()> {
        let sql = format!("UPDATE message SET cues = cues | ? WHERE +scope = ? AND id {IN_LIST}");
        self.run(&sql, params![cue.0, scope, list(ids)]).await
    }

    /// The last `count` things that people and the assistant said before `message` in its session, latest first.
    /// What comes from a tool is left out.
    pub async fn said_before(self, message: &Message, count: usize) -> Result<Vec<Message>> {
        let sql = format!(
            "SELECT {} FROM message m WHERE scope = ? AND session = ? AND turn < ?
               AND role IN ('user', 'assistant') AND from_tool = 0 AND text <> '' ORDER BY turn DESC LIMIT ?",
            Message::columns("m")
        );
        self.all(&sql, params![message.scope, message.session, message.turn, count]).await
    }

    /// The cues of the last message from a person before `message` in its session.
    pub async fn cues_before(self, message: &Message) -> Result<Cues> {
        let sql =
            "SELECT cues FROM message WHERE scope = ? AND session = ? AND turn < ? AND role = 'user' AND from_tool = 0
                   ORDER BY turn DESC LIMIT 1";
        Ok(Cues(self.first(sql, params![message.scope, message.session, message.turn]).await?.unwrap_or_default()))
    }

    pub async fn count_messages_since(self, scopes: &[ScopeId], since: Millis) -> Result<i64> {
        let sql = format!("SELECT count(*) FROM message WHERE scope {IN_LIST} AND said_at >= ?");
        self.one(&sql, params![list(scopes), since]).await
    }

    pub async fn erase_message(self, message: &Message) -> Result<()> {
        self.detach(message.scope, Id::Message(message.id)).await?;
        self.add_tombstone(message.scope, &message.digest).await?;
        self.add_to_totals(message.scope, Totals { messages: -1, ..Totals::default() }).await?;
        self.run("DELETE FROM message WHERE scope = ? AND id = ?", params![message.scope, message.id]).await?;
        self.erase_hints(message).await?;
        self.unwrite_episode(message).await
    }
}
