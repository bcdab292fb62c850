//! Reading a scope whole, page by page, and finding its rows again by names that hold in any store.

use super::{
    Db,
    db::{IN_LIST, list, params},
    memories::select,
};
use crate::{
    Result,
    model::{
        id::Id,
        ports::Millis,
        records::{
            memory::{Memory, Status},
            message::Message,
            node::Node,
            outbox::Mapping,
            session::Session,
            working::Working,
        },
        row::{FromRow, Json, Record, record},
        scope::ScopeId,
    },
};
use serde_json::Value;
use std::collections::HashMap;

const PAGE: usize = 200;
/// A page of messages ends early once it has so many characters.
const PAGE_CHARS: usize = 1_000_000;

record! {
    /// `via` is a packed id, or 0.
    Link { origin: Id, kind: String, target: Id, via: i64, first_byte: i64, end_byte: i64, metadata: Option<String> }
}

/// The table of a row, and the column that names it within its scope.
fn naming(id: Id) -> (&'static str, &'static str) {
    match id {
        Id::Message(_) => ("message", "digest"),
        Id::Memory(_) => ("memory", "fingerprint"),
        Id::Session(_) => ("session", "key"),
        Id::Node(_) => ("node", "key"),
    }
}

record! {
/// A subject that has had several values, and its first memory.
Contested { about: String, subject: String, first: i64 }
}

record! {
/// What tells a session from the others in any store. `nth` counts those before it with the same key and start.
SessionMark { key: String, started_at: Millis, nth: usize }
}

impl Db<'_> {
    async fn page<T: Record>(self, table: &str, scope: ScopeId, after: i64) -> Result<Vec<T>> {
        // The inner query needs only an index, so whole rows are never sorted.
        let ids = format!("SELECT id FROM {table} WHERE scope = ? AND id > ? ORDER BY id LIMIT ?");
        let sql = format!("SELECT {} FROM {table} t WHERE id IN ({ids}) ORDER BY id", T::columns("t"));
        self.all(&sql, params![scope, after, PAGE]).await
    }

    pub async fn session_page(self, scope: ScopeId, after: i64) -> Result<Vec<Session>> {
        self.page("session", scope, after).await
    }

    pub async fn node_page(self, scope: ScopeId, after: i64) -> Result<Vec<Node>> {
        self.page("node", scope, after).await
    }

    pub async fn mapping_page(self, scope: ScopeId, after: i64) -> Result<Vec<Mapping>> {
        self.page("outbox", scope, after).await
    }

    pub async fn memory_page(self, scope: ScopeId, statuses: &[Status], after: i64) -> Result<Vec<Memory>> {
        let ids = format!("SELECT id FROM memory WHERE scope = ? AND status {IN_LIST} AND id > ? ORDER BY id LIMIT ?");
        self.all(&select(&format!("id IN ({ids}) ORDER BY id")), params![scope, list(statuses), after, PAGE]).await
    }

    /// Each with whether the language model has yet to read it.
    pub async fn message_page(self, scope: ScopeId, after: i64) -> Result<Vec<(Message, bool)>> {
        self.messages_after(scope, after, PAGE, PAGE_CHARS).await
    }

    pub async fn link_page(self, scope: ScopeId, after: Option<&Link>) -> Result<Vec<Link>> {
        let sql = format!(
            "SELECT {} FROM link l WHERE scope = ? AND (origin, kind, target, via) > (?, ?, ?, ?)
             ORDER BY origin, kind, target, via LIMIT ?",
            Link::columns("l")
        );
        let (origin, kind, target, via) = after
            .map_or((0, "", 0, 0), |link| (link.origin.packed(), link.kind.as_str(), link.target.packed(), link.via));
        self.all(&sql, params![scope, origin, kind, target, via, PAGE]).await
    }

    pub async fn working_page(self, scope: ScopeId, (chat, key): (&str, &str)) -> Result<Vec<(String, Working)>> {
        let columns = Working::columns("w");
        let sql = format!(
            "SELECT chat, {columns} FROM working w WHERE scope = ? AND (chat, key) > (?, ?) ORDER BY chat, key LIMIT ?"
        );
        self.all(&sql, params![scope, chat, key, PAGE]).await
    }

    pub async fn tombstone_page(self, scope: ScopeId, after: &str) -> Result<Vec<String>> {
        self.all(
            "SELECT digest FROM tombstone WHERE scope = ? AND digest > ? ORDER BY digest LIMIT ?",
            params![scope, after, PAGE],
        )
        .await
    }

    pub async fn state_page(self, scope: ScopeId, after: &str) -> Result<Vec<(String, i64)>> {
        self.all(
            "SELECT key, value FROM state WHERE scope = ? AND key > ? ORDER BY key LIMIT ?",
            params![scope, after, PAGE],
        )
        .await
    }

    /// The subjects after `(about, subject)` that have had several values.
    pub async fn contested_page(self, scope: ScopeId, (about, subject): (&str, &str)) -> Result<Vec<Contested>> {
        let sql = "SELECT about, subject, min(id) FROM memory WHERE scope = ? AND value IS NOT NULL AND (about, subject) > (?, ?)
                   GROUP BY about, subject HAVING count(*) > 1 ORDER BY about, subject LIMIT ?";
        self.all(sql, params![scope, about, subject, PAGE]).await
    }

    pub async fn count_items(self, scopes: &[ScopeId]) -> Result<usize> {
        let memories: usize =
            self.one(&format!("SELECT count(*) FROM memory WHERE scope {IN_LIST}"), &[list(scopes)]).await?;
        Ok(memories + self.totals(scopes).await?.messages as usize)
    }

    async fn by_id<T: FromRow>(self, sql: &str, scope: ScopeId, rows: &[i64]) -> Result<HashMap<i64, T>> {
        let sql = format!("{sql} WHERE +t.scope = ? AND t.id {IN_LIST}");
        Ok(self.all::<(i64, T)>(&sql, params![scope, list(rows)]).await?.into_iter().collect())
    }

    pub async fn session_names(self, scope: ScopeId, rows: &[i64]) -> Result<HashMap<i64, SessionMark>> {
        let sql = "SELECT t.id, t.key, t.started_at, (SELECT count(*) FROM session o
                     WHERE o.scope = t.scope AND o.key = t.key AND o.id < t.id AND o.started_at = t.started_at) FROM session t";
        self.by_id(sql, scope, rows).await
    }

    pub async fn session_named(self, scope: ScopeId, key: &str, started_at: Millis, nth: usize) -> Result<Option<i64>> {
        let sql = "SELECT id FROM session WHERE scope = ? AND key = ? AND started_at = ? ORDER BY id LIMIT 1 OFFSET ?";
        self.first(sql, params![scope, key, started_at, nth]).await
    }

    /// The digest, fingerprint or key of each of `rows`. `table` makes the id of one.
    pub async fn names(self, scope: ScopeId, table: fn(i64) -> Id, rows: &[i64]) -> Result<HashMap<i64, String>> {
        let (table, column) = naming(table(0));
        self.by_id(&format!("SELECT t.id, t.{column} FROM {table} t"), scope, rows).await
    }

    pub async fn named(self, scope: ScopeId, id: fn(i64) -> Id, name: &str) -> Result<Option<Id>> {
        let (table, column) = naming(id(0));
        Ok(self
            .first(&format!("SELECT id FROM {table} WHERE scope = ? AND {column} = ?"), params![scope, name])
            .await?
            .map(id))
    }

    /// It is added as ended if its chat has an open session already.
    pub async fn insert_session(self, mut session: Session) -> Result<i64> {
        let sql = "SELECT id FROM session WHERE key = ? AND scope = ? AND ended_at IS NULL";
        if session.ended_at.is_none() && self.first::<i64>(sql, params![&session.key, session.scope]).await?.is_some() {
            (session.ended_at, session.end_reason) = (Some(session.active_at), Some("idle".to_owned()));
        }
        let id = self.insert("session", &session).await?;
        self.changed(session.scope, Id::Session(id)).await.map(|()| id)
    }

    /// `turn` if no message of the session has it, and else the one after the last.
    pub async fn free_turn(self, scope: ScopeId, session: i64, turn: i64) -> Result<i64> {
        let sql = "SELECT id FROM message WHERE scope = ? AND session = ? AND turn = ?";
        match self.first::<i64>(sql, params![scope, session, turn]).await? {
            Some(_) => self.next_turn(scope, session).await,
            None => Ok(turn),
        }
    }

    pub async fn insert_link(self, scope: ScopeId, link: &Link) -> Result<()> {
        let sql = format!(
            "INSERT INTO link (scope, {}) VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            Link::COLUMNS.join(", ")
        );
        self.run(&sql, &[vec![scope.into()], link.cells()].concat()).await
    }

    /// A value that was set later stays.
    pub async fn merge_working(self, scope: ScopeId, chat: &str, entry: &Working) -> Result<()> {
        let sql = "SELECT value FROM working WHERE scope = ? AND chat = ? AND key = ? AND set_at >= ?";
        match self.first::<Json<Value>>(sql, params![scope, chat, &entry.key, entry.set_at]).await? {
            Some(_) => Ok(()),
            None => self.put_working(scope, chat, entry).await,
        }
    }
}
