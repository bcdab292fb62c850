//! Pages, counts and series for the owner's web page.

use super::{
    Db,
    db::{IN_LIST, list, params},
    memories,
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
        },
        row::Record,
        scope::{Scope, ScopeId},
        time::DAY,
    },
};
use language::claim::Kind;

/// Above every id, and still exact as a JS number.
const NO_ROW: i64 = 1 << 52;
/// How many of an entity's newest mentions are followed to its neighbours.
const MENTIONS: usize = 200;

/// Pairs of a day's number and a count, in order.
pub type Daily = Vec<(i64, i64)>;

/// One scope is read from its index. Several are read down the primary key, which spares sorting them all.
fn by_id(scopes: &[ScopeId]) -> (String, crate::model::ports::Cell) {
    match scopes {
        [scope] => ("scope = ?".to_owned(), (*scope).into()),
        _ => (format!("+scope {IN_LIST}"), list(scopes)),
    }
}

impl Db<'_> {
    /// The owner's and the shared ones first, then the largest.
    pub async fn scopes_by_size(self) -> Result<Vec<(ScopeId, Scope)>> {
        let sql = "SELECT id, key FROM scope ORDER BY CASE WHEN key LIKE '%/%/%' THEN 1 ELSE 0 END, passages DESC, id";
        Ok(self.all(sql, &[]).await?.into_iter().map(|(id, key)| (id, Scope::stored(key))).collect())
    }

    /// Newest first, from before the row `before`.
    pub async fn page_of_memories(
        self,
        scopes: &[ScopeId],
        statuses: &[Status],
        kind: Option<Kind>,
        before: Option<i64>,
        limit: usize,
    ) -> Result<Vec<Memory>> {
        let (index, of_kind) =
            if kind.is_some() { ("memory_kind", "kind = ?") } else { ("memory_status", "kind <> ?") };
        let ids = format!(
            "SELECT id FROM memory INDEXED BY {index}
             WHERE scope {IN_LIST} AND status {IN_LIST} AND {of_kind} AND id < ? ORDER BY id DESC LIMIT ?"
        );
        let (sql, kind) = (memories::select(&format!("id IN ({ids}) ORDER BY id DESC")), kind.map_or("", Kind::word));
        self.all(&sql, params![list(scopes), list(statuses), kind, before.unwrap_or(NO_ROW), limit]).await
    }

    /// Newest first, from before the row `before`.
    pub async fn page_of_messages(self, scopes: &[ScopeId], before: Option<i64>, limit: usize) -> Result<Vec<Message>> {
        let ((within, scopes), columns) = (by_id(scopes), Message::columns("m"));
        let sql = format!("SELECT {columns} FROM message m WHERE {within} AND id < ? ORDER BY id DESC LIMIT ?");
        self.all(&sql, params![scopes, before.unwrap_or(NO_ROW), limit]).await
    }

    /// Commonest first.
    pub async fn count_kinds(self, scopes: &[ScopeId], statuses: &[Status]) -> Result<Vec<(Kind, i64)>> {
        let sql = format!(
            "SELECT kind, count(*) FROM memory INDEXED BY memory_census
             WHERE scope {IN_LIST} AND status {IN_LIST} GROUP BY kind ORDER BY 2 DESC, 1"
        );
        self.all(&sql, &[list(scopes), list(statuses)]).await
    }

    pub async fn count_conflicts(self, scopes: &[ScopeId]) -> Result<i64> {
        let sql = format!("SELECT count(*) FROM memory WHERE scope {IN_LIST} AND status = ?");
        self.one(&sql, params![list(scopes), Status::Pending]).await
    }

    pub async fn count_entities(self, scopes: &[ScopeId]) -> Result<i64> {
        self.one(&format!("SELECT count(*) FROM node WHERE scope {IN_LIST} AND class = 'entity'"), &[list(scopes)])
            .await
    }

    /// When the current memories, and the messages, were first said. Days begin `offset` before they do in UTC.
    pub async fn growth(self, scopes: &[ScopeId], offset: Millis) -> Result<(Daily, Daily)> {
        let daily = async |time: &str, rows: &str| {
            let sql = format!(
                "SELECT ({time} + CAST(? AS BIGINT)) / {DAY}, count(*)
                 FROM {rows} scope {IN_LIST} GROUP BY 1 ORDER BY 1"
            );
            self.all(&sql, params![offset, list(scopes)]).await
        };
        Ok((
            daily("first_seen", "memory INDEXED BY memory_census WHERE status = 'active' AND").await?,
            daily("said_at", "message WHERE").await?,
        ))
    }

    pub async fn entity(self, scopes: &[ScopeId], row: i64) -> Result<Option<Node>> {
        let columns = Node::columns("n");
        let sql = format!("SELECT {columns} FROM node n WHERE +scope {IN_LIST} AND id = ? AND class = 'entity'");
        self.first(&sql, params![list(scopes), row]).await
    }

    /// The entities with the most links to them, and how many each has.
    pub async fn most_named(self, scopes: &[ScopeId], limit: usize) -> Result<Vec<(Node, i64)>> {
        let sql = format!(
            "SELECT {}, (SELECT count(*) FROM link l INDEXED BY link_target
                         WHERE l.scope = n.scope AND l.target = n.id * 4 + 3 AND l.kind <> 'alias') AS links
             FROM node n WHERE n.scope {IN_LIST} AND n.class = 'entity' ORDER BY links DESC, n.id DESC LIMIT ?",
            Node::columns("n")
        );
        self.all(&sql, params![list(scopes), limit]).await
    }

    /// The nodes that `node` has a current relation to, with its name, and those that a memory names with it.
    pub async fn neighbours(self, node: &Node) -> Result<Vec<(Id, String)>> {
        let sql = "SELECT +l.target, l.kind FROM link l LEFT JOIN memory m ON l.via & 3 = 1 AND m.id = l.via >> 2
                   WHERE l.scope = ? AND l.origin = ? AND coalesce(m.status, 'active') = 'active'
                   UNION
                   SELECT l.target, '' FROM
                     (SELECT scope, origin FROM link INDEXED BY link_target
                      WHERE scope = ? AND target = ? AND origin & 3 = 1 ORDER BY origin DESC LIMIT ?) named
                   JOIN memory m ON m.id = named.origin >> 2 AND m.status = 'active'
                   JOIN link l ON l.scope = named.scope AND l.origin = named.origin AND l.target & 3 = 3";
        self.all(sql, params![node.scope, Id::Node(node.id), node.scope, Id::Node(node.id), MENTIONS]).await
    }
}
