//! The `node` table: the people, places and things that memories name.

use super::{
    Db,
    db::{IN_LIST, Record, list, params, record},
    scopes::ScopeId,
};
use crate::{Result, extract::claim::EntityKind, id::Id};
use std::collections::HashMap;

record! { Node { id: i64, scope: ScopeId, key: String, kind: EntityKind, name: String } }

/// From a message or a memory to a node that it names.
const MENTIONS: &str = "mentions";

impl Db<'_> {
    /// Finds or adds the node with this name, and notes that `item` names it.
    pub async fn mention_node(self, scope: ScopeId, item: Id, name: &str, kind: EntityKind) -> Result<Id> {
        let sql = "INSERT INTO node (scope, key, kind, name) VALUES (?, ?, ?, ?) ON CONFLICT (scope, key)
                   DO UPDATE SET kind = CASE node.kind WHEN 'other' THEN excluded.kind ELSE node.kind END RETURNING id";
        let node = Id::Node(self.one(sql, params![scope, name.to_lowercase(), kind, name]).await?);
        self.link(scope, item, MENTIONS, node, None).await?;
        Ok(node)
    }

    /// The nodes that each of `memories` names.
    pub async fn nodes_of(self, scopes: &[ScopeId], memories: &[i64]) -> Result<HashMap<Id, Vec<Node>>> {
        let sql = format!(
            "SELECT l.origin, {} FROM link l JOIN node n ON n.id = l.target >> 2
             WHERE l.scope {IN_LIST} AND l.origin {IN_LIST} AND l.kind = ?",
            Node::columns("n")
        );
        let origins = list(memories.iter().map(|&row| Id::Memory(row).packed()));
        Ok(super::links::grouped(self.all(&sql, params![list(scopes), origins, MENTIONS]).await?))
    }

    /// The relations between nodes that each of `memories` states: from, label and to.
    pub async fn relations_of(
        self,
        scopes: &[ScopeId],
        memories: &[i64],
    ) -> Result<HashMap<Id, Vec<(String, String, String)>>> {
        let sql = format!(
            "SELECT l.via, a.name, l.kind, b.name FROM link l INDEXED BY link_via
             JOIN node a ON a.id = l.origin >> 2 JOIN node b ON b.id = l.target >> 2
             WHERE l.scope {IN_LIST} AND l.via {IN_LIST} AND l.via > 0 AND l.origin & 3 = 3"
        );
        let stated_by = list(memories.iter().map(|&row| Id::Memory(row).packed()));
        Ok(super::links::grouped(self.all(&sql, &[list(scopes), stated_by]).await?))
    }

    /// Erases those of `nodes` that nothing names any more, with their relations.
    pub(super) async fn drop_orphans(self, scope: ScopeId, nodes: &[Id]) -> Result<()> {
        for &node in nodes {
            let Id::Node(row) = node else { continue };
            let sql = "SELECT origin FROM link INDEXED BY link_target WHERE scope = ? AND target = ? AND origin & 3 < 2 LIMIT 1";
            if self.first::<Id>(sql, params![scope, node]).await?.is_none() {
                self.unlink(scope, node).await?;
                self.run("DELETE FROM node WHERE scope = ? AND id = ?", params![scope, row]).await?;
            }
        }
        Ok(())
    }
}
