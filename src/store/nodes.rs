//! The `node` table: entities, projects and agents.

use super::{
    Db,
    db::{IN_LIST, list, params},
    mentions::{ALIAS, REFERS},
    tombstones::Erased,
};
use crate::{
    Result,
    model::{
        id::Id,
        records::{
            link::Relation,
            node::{Class, Node},
        },
        row::Record,
        scope::ScopeId,
    },
};
use std::collections::HashMap;

fn select(condition: &str) -> String {
    format!("SELECT {} FROM node n WHERE {condition}", Node::columns("n"))
}

impl Db<'_> {
    /// Adds the node if its id is 0, and gives the id.
    pub async fn save_node(self, node: &Node) -> Result<i64> {
        let id = match node.id {
            0 => self.insert("node", node).await?,
            id => self.update("node", node).await.map(|()| id)?,
        };
        self.changed(node.scope, Id::Node(id)).await.map(|()| id)
    }

    pub async fn node_by_key(self, scope: ScopeId, key: &str) -> Result<Option<Node>> {
        self.first(&select("scope = ? AND key = ?"), params![scope, key]).await
    }

    pub async fn nodes(self, scope: ScopeId, ids: &[i64]) -> Result<Vec<Node>> {
        self.all(&select(&format!("+scope = ? AND id {IN_LIST}")), params![scope, list(ids)]).await
    }

    /// Newest first.
    pub async fn list_nodes(self, scope: ScopeId, class: Class, limit: usize, offset: usize) -> Result<Vec<Node>> {
        let sql = select("scope = ? AND class = ? ORDER BY id DESC LIMIT ? OFFSET ?");
        self.all(&sql, params![scope, class, limit, offset]).await
    }

    /// The newest of the entities that [`Self::entities_starting`] would not find by each of their names: people, who
    /// have short forms, those that were renamed, and those with more in their name than plain letters and digits.
    pub async fn unlisted_entities(self, scope: ScopeId, limit: usize) -> Result<Vec<Node>> {
        let condition = format!(
            r#"scope = ? AND class = 'entity' AND (kind = 'person' OR detail LIKE '%"aliases"%' OR {})
               ORDER BY id DESC LIMIT ?"#,
            self.either("key GLOB '*[^a-z0-9 ]*'", "key ~ '[^a-z0-9 ]'")
        );
        self.all(&select(&condition), params![scope, limit]).await
    }

    /// The entities whose name has one of `words`, which are in lower case, as its first.
    pub async fn entities_starting(self, scope: ScopeId, words: &[String], limit: usize) -> Result<Vec<Node>> {
        let starts = "n.scope = ? AND n.key >= w.value AND n.key < w.value || '!'";
        let from = match self.is_server() {
            true => format!("unnest(?::text[]) w (value), LATERAL (SELECT * FROM node n WHERE {starts} OFFSET 0) n"),
            false => format!("json_each(?) w CROSS JOIN node n ON {starts}"),
        };
        self.all(&format!("SELECT {} FROM {from} LIMIT ?", Node::columns("n")), params![list(words), scope, limit])
            .await
    }

    pub async fn count_nodes(self, scope: ScopeId, class: Class) -> Result<usize> {
        self.one("SELECT count(*) FROM node WHERE scope = ? AND class = ?", params![scope, class]).await
    }

    pub async fn erase_node(self, node: &Node) -> Result<()> {
        self.unlink(node.scope, Id::Node(node.id)).await?;
        self.add_tombstone(node.scope, &Erased::Node(&node.key).digest()).await?;
        self.run("DELETE FROM node WHERE scope = ? AND id = ?", params![node.scope, node.id]).await?;
        if node.stored { self.changed(node.scope, Id::Node(node.id)).await } else { Ok(()) }
    }

    /// The entities that each of `memories` names or is tied to.
    pub async fn nodes_of(self, scopes: &[ScopeId], memories: &[i64]) -> Result<HashMap<Id, Vec<Node>>> {
        let sql = format!(
            "SELECT DISTINCT l.origin, {} FROM link l JOIN node n ON n.id = l.target >> 2
             WHERE l.scope {IN_LIST} AND l.origin {IN_LIST} AND l.target & 3 = 3 AND n.class = 'entity'",
            Node::columns("n")
        );
        let origins = list(memories.iter().map(|&row| Id::Memory(row).packed()));
        Ok(super::links::grouped(self.all(&sql, &[list(scopes), origins]).await?))
    }

    /// The relations between nodes that each of `memories` states.
    pub async fn relations_of(self, scopes: &[ScopeId], memories: &[i64]) -> Result<HashMap<Id, Vec<Relation>>> {
        let sql = format!(
            "SELECT l.via, a.name, l.kind, b.name FROM link l INDEXED BY link_via
             JOIN node a ON a.id = l.origin >> 2 JOIN node b ON b.id = l.target >> 2
             WHERE l.scope {IN_LIST} AND l.via {IN_LIST} AND l.via > 0 AND l.origin & 3 = 3"
        );
        let stated_by = list(memories.iter().map(|&row| Id::Memory(row).packed()));
        Ok(super::links::grouped(self.all(&sql, &[list(scopes), stated_by]).await?))
    }

    /// Erases those of `nodes` that nothing names any more, with their relations.
    pub async fn drop_orphans(self, scope: ScopeId, nodes: &[Id]) -> Result<()> {
        let rows: Vec<i64> = nodes.iter().filter_map(|id| id.node()).collect();
        if rows.is_empty() {
            return Ok(());
        }
        for node in self.nodes(scope, &rows).await?.iter().filter(|node| !node.stored) {
            let sql = "SELECT origin FROM link INDEXED BY link_target WHERE scope = ? AND target = ? AND origin & 3 < 2
                   AND kind NOT IN (?, ?) LIMIT 1";
            if self.first::<Id>(sql, params![scope, Id::Node(node.id), REFERS, ALIAS]).await?.is_none() {
                self.erase_node(node).await?;
            }
        }
        Ok(())
    }
}
