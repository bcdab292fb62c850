//! Listing entities and projects for a person to look through, and what joins them.

use super::{
    Db,
    db::{IN_LIST, list, params},
};
use crate::{
    Result,
    model::{
        id::Id,
        records::node::{Alias, Node},
        row::{Json, Record},
        scope::ScopeId,
    },
};
use language::claim::EntityKind;

/// How many of an entity's relations, and of the newest memories that name it, are followed to its neighbours.
const FOLLOWED: usize = 40;

impl Db<'_> {
    /// Entities and projects, in no order.
    pub async fn people(self, scopes: &[ScopeId], rows: &[i64]) -> Result<Vec<Node>> {
        let columns = Node::columns("n");
        let sql = format!("SELECT {columns} FROM node n WHERE +scope {IN_LIST} AND id {IN_LIST} AND class <> 'agent'");
        self.all(&sql, &[list(scopes), list(rows)]).await
    }

    /// By their key.
    pub async fn people_of_kind(
        self,
        scope: ScopeId,
        kind: EntityKind,
        limit: usize,
        offset: usize,
    ) -> Result<Vec<Node>> {
        let sql = format!(
            "SELECT {} FROM node n INDEXED BY node_kind WHERE scope = ? AND kind = ? AND class <> 'agent'
             ORDER BY key LIMIT ? OFFSET ?",
            Node::columns("n")
        );
        self.all(&sql, params![scope, kind, limit, offset]).await
    }

    /// The rows of those whose key has `letters`, and then of those that may go by them under another name.
    pub async fn people_called(self, scopes: &[ScopeId], letters: &str, limit: usize) -> Result<Vec<i64>> {
        let has = |column: &str| format!("{}({column}, ?) > 0", self.either("instr", "strpos"));
        let sql = format!(
            "SELECT id FROM (SELECT id, 0 AS place FROM node INDEXED BY node_key WHERE scope {IN_LIST} AND {}
               UNION ALL SELECT id, 1 FROM node WHERE scope {IN_LIST} AND (stored = 1 OR detail LIKE '%\"aliases\"%') AND {}
               UNION ALL SELECT target >> 2, 1 FROM link INDEXED BY link_alias
                 WHERE scope {IN_LIST} AND kind = 'alias' AND {}) called ORDER BY place LIMIT ?",
            has("key"),
            has("lower(detail)"),
            has("lower(metadata)")
        );
        self.all(&sql, params![list(scopes), letters, list(scopes), letters, list(scopes), letters, limit]).await
    }

    /// The aliases of `nodes` that still hold, each with its node.
    pub async fn aliases_of(self, scopes: &[ScopeId], nodes: &[Node]) -> Result<Vec<(Id, Json<Alias>)>> {
        let sql = format!(
            "SELECT l.target, coalesce(l.metadata, '{{}}') FROM link l INDEXED BY link_alias
             LEFT JOIN memory m ON l.origin & 3 = 1 AND m.id = l.origin >> 2
             WHERE l.scope {IN_LIST} AND l.target {IN_LIST} AND l.kind = 'alias'
               AND coalesce(m.status, 'active') IN ('active', 'merged')"
        );
        self.all(&sql, &[list(scopes), list(nodes.iter().map(|node| Id::Node(node.id).packed()))]).await
    }

    pub async fn count_entities(self, scopes: &[ScopeId]) -> Result<i64> {
        self.one(&format!("SELECT count(*) FROM node WHERE scope {IN_LIST} AND class = 'entity'"), &[list(scopes)])
            .await
    }

    /// The nodes that `node` has a current relation to, with its name, and then those that a memory names with it.
    pub async fn neighbours(self, node: &Node) -> Result<Vec<(Id, String)>> {
        let sql = "SELECT * FROM (SELECT +l.target, l.kind FROM link l LEFT JOIN memory m ON l.via & 3 = 1 AND m.id = l.via >> 2
                     WHERE l.scope = ? AND l.origin = ? AND coalesce(m.status, 'active') = 'active' LIMIT ?) stated
                   UNION
                   SELECT l.target, '' FROM
                     (SELECT scope, origin FROM link INDEXED BY link_target
                      WHERE scope = ? AND target = ? AND origin & 3 = 1 ORDER BY origin DESC LIMIT ?) named
                   JOIN memory m ON m.id = named.origin >> 2 AND m.status = 'active'
                   JOIN link l ON l.scope = named.scope AND l.origin = named.origin AND l.target & 3 = 3
                   ORDER BY 2 DESC, 1";
        let own = Id::Node(node.id);
        self.all(sql, params![node.scope, own, FOLLOWED, node.scope, own, FOLLOWED]).await
    }
}
