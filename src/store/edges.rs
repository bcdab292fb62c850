//! Walking the links around a node.

use super::mentions::{MENTIONS, REFERS};
use super::{Db, db::params};
use crate::{
    Result,
    model::{
        id::Id,
        records::{link::Edge, node::Node},
        row::record,
        scope::ScopeId,
    },
};

record! {
    EdgeRow { origin: Id, kind: String, target: Id, via: i64 }
}

record! {
#[derive(Default)]
EdgeCounts { memories: i64, nodes: i64, messages: i64 }
}

impl Db<'_> {
    /// At most `limit` of the links from and to a row, those of the newest rows first. Messages are left out.
    pub async fn edges(self, scope: ScopeId, row: Id, limit: usize) -> Result<Vec<Edge>> {
        // Without the plus, the planner reads all the scope's links to have them in order.
        let sql = "SELECT origin, kind, target, via FROM link INDEXED BY link_target WHERE scope = ? AND target = ?
                     AND origin & 3 <> 0 AND kind <> 'alias'
                   UNION ALL SELECT origin, kind, +target, via FROM link WHERE scope = ? AND origin = ? AND target & 3 = 3
                   ORDER BY 1 DESC, 3 DESC, 2 LIMIT ?";
        let rows: Vec<EdgeRow> = self.all(sql, params![scope, row, scope, row, limit]).await?;
        let edge = |EdgeRow { origin, kind, target, via }| Edge {
            origin,
            label: kind.strip_prefix("tie:").unwrap_or(if kind == REFERS { MENTIONS } else { &kind }).to_owned(),
            target,
            via: (via > 0).then(|| Id::unpack(via)),
        };
        Ok(rows.into_iter().map(edge).collect())
    }

    /// How many memories, other nodes and messages a node is linked to.
    pub async fn count_edges(self, node: &Node) -> Result<EdgeCounts> {
        let sql = "SELECT count(DISTINCT other) FILTER (WHERE other & 3 = 1), count(DISTINCT other) FILTER (WHERE other & 3 = 3),
                          count(DISTINCT other) FILTER (WHERE other & 3 = 0)
                   FROM (SELECT origin AS other FROM link INDEXED BY link_target WHERE scope = ? AND target = ?
                         UNION ALL SELECT target FROM link WHERE scope = ? AND origin = ?) e";
        self.one(sql, params![node.scope, Id::Node(node.id), node.scope, Id::Node(node.id)]).await
    }
}
