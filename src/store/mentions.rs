//! The links from items to the entities that they name.

use super::{
    Db,
    db::{IN_LIST, list, params},
};
use crate::{
    Result,
    model::{
        id::Id,
        records::node::{Alias, Node},
        row::{Json, record},
        scope::ScopeId,
    },
};

/// From a message or a memory to a node that it names.
pub const MENTIONS: &str = "mentions";
/// The same by a nickname or a role. It does not keep the node, whose name the item lacks.
pub const REFERS: &str = "refers-to";
/// From an item that says how an entity is referred to. Its metadata is an [`Alias`].
pub(super) const ALIAS: &str = "alias";

record! {
    AliasRow {
        node: Id,
        item: Id,
        /// The item still holds.
        is_current: bool,
        alias: Option<String>,
    }
}

impl Db<'_> {
    pub async fn save_alias(self, scope: ScopeId, item: Id, node: Id, alias: &Alias) -> Result<()> {
        let sql = "INSERT INTO link VALUES (?, ?, ?, ?, 0, 0, 0, ?)
                   ON CONFLICT (scope, origin, kind, target, via) DO UPDATE SET metadata = excluded.metadata";
        self.run(sql, params![scope, item, ALIAS, node, Json(alias)]).await
    }

    /// Those of the newest entities first.
    pub async fn aliases(self, scope: ScopeId, limit: usize) -> Result<Vec<AliasRow>> {
        let sql = "SELECT l.target, l.origin, CASE WHEN coalesce(m.status, 'active') IN ('active', 'merged') THEN 1 ELSE 0 END,
                          l.metadata
                   FROM link l INDEXED BY link_alias LEFT JOIN memory m ON l.origin & 3 = 1 AND m.id = l.origin >> 2
                   WHERE l.scope = ? AND l.kind = 'alias' ORDER BY l.target DESC, l.origin LIMIT ?";
        self.all(sql, params![scope, limit]).await
    }

    /// Those that `item` gives, each with its entity.
    pub async fn aliases_by(self, scope: ScopeId, item: Id) -> Result<Vec<(Id, Json<Alias>)>> {
        let sql = "SELECT target, coalesce(metadata, '{}') FROM link WHERE scope = ? AND origin = ? AND kind = ?";
        self.all(sql, params![scope, item, ALIAS]).await
    }

    /// Of the items that name `node`, the newest messages, or the newest current memories.
    pub async fn naming(self, node: &Node, memories: bool, limit: usize) -> Result<Vec<Id>> {
        let wanted = match memories {
            true => "origin & 3 = 1 AND (SELECT m.status FROM memory m WHERE m.id = link.origin >> 2) = 'active'",
            false => "origin & 3 = 0",
        };
        let sql = format!(
            "SELECT DISTINCT origin FROM link INDEXED BY link_target WHERE scope = ? AND target = ? AND {wanted}
             ORDER BY origin DESC LIMIT ?"
        );
        self.all(&sql, params![node.scope, Id::Node(node.id), limit]).await
    }

    pub async fn first_naming(self, node: &Node) -> Result<Option<Id>> {
        let sql = "SELECT origin FROM link INDEXED BY link_target
                   WHERE scope = ? AND target = ? AND origin & 3 = 0 AND kind = ? ORDER BY origin LIMIT 1";
        self.first(sql, params![node.scope, Id::Node(node.id), MENTIONS]).await
    }

    /// The nodes that each of `items` is linked to.
    pub async fn named_by(self, scope: ScopeId, items: &[Id]) -> Result<Vec<(Id, Id)>> {
        let sql = format!("SELECT origin, target FROM link WHERE scope = ? AND origin {IN_LIST} AND target & 3 = 3");
        self.all(&sql, params![scope, list(items.iter().map(|id| id.packed()))]).await
    }

    /// The memories that were indexed after the passage `id`, each with its passage.
    pub async fn memories_indexed_after(self, scope: ScopeId, id: i64, limit: usize) -> Result<Vec<(i64, Id)>> {
        let sql = "SELECT id, item FROM passage WHERE id > ? AND +scope = ? AND item & 3 = 1 ORDER BY id LIMIT ?";
        self.all(sql, params![id, scope, limit]).await
    }

    /// Gives `into` a copy of each link from or to `from`, but for those between the two.
    pub async fn copy_links(self, from: &Node, into: &Node) -> Result<()> {
        let (old, new) = (Id::Node(from.id), Id::Node(into.id));
        for sql in [
            "INSERT INTO link SELECT scope, origin, kind, ?, via, first_byte, end_byte, metadata
             FROM link INDEXED BY link_target WHERE scope = ? AND target = ? AND origin <> ? ON CONFLICT DO NOTHING",
            "INSERT INTO link SELECT scope, ?, kind, target, via, first_byte, end_byte, metadata
             FROM link WHERE scope = ? AND origin = ? AND target <> ? ON CONFLICT DO NOTHING",
        ] {
            self.run(sql, params![new, from.scope, old, new]).await?;
        }
        Ok(())
    }
}
