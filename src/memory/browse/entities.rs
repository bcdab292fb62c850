//! People, places and things: those named most, or one entity's neighbours.

use super::{Browse, scopes::Scopes};
use crate::{
    Error, Result,
    memory::catalog::graph::Walk,
    model::{
        id::Id,
        records::{item::Item, node::Node},
    },
    store::Db,
};
use std::collections::BTreeMap;

/// Entities, the most important first, and what joins them.
pub struct Network {
    pub nodes: Vec<Node>,
    /// For two places in `nodes`, the lower first, their relation. It is empty if a memory merely names both.
    pub edges: BTreeMap<(usize, usize), String>,
}

pub struct Named {
    pub entity: Node,
    pub times: i64,
}

pub struct MostNamed {
    pub listed: Vec<Named>,
    /// Among the first of those.
    pub network: Network,
}

pub struct Neighbourhood {
    pub centre: Node,
    pub network: Network,
    /// The current ones that name the centre.
    pub memories: Vec<Item>,
    /// The latest messages that do.
    pub mentions: Vec<Item>,
    /// There is more than the limit let in.
    pub truncated: bool,
}

async fn network(db: Db<'_>, nodes: Vec<Node>) -> Result<Network> {
    let mut edges = BTreeMap::<_, String>::new();
    for (from, node) in nodes.iter().enumerate() {
        for (other, relation) in db.neighbours(node).await? {
            let Some(to) = nodes.iter().position(|node| Id::Node(node.id) == other).filter(|to| *to != from) else {
                continue;
            };
            let name = edges.entry((from.min(to), from.max(to))).or_default();
            if name.is_empty() {
                *name = relation.trim_start_matches("tie:").replace('_', " ");
            }
        }
    }
    Ok(Network { nodes, edges })
}

impl Browse {
    /// Lists up to `listed` entities, and gives the network among the first `joined`.
    pub async fn most_named(&self, scopes: &Scopes, listed: usize, joined: usize) -> Result<MostNamed> {
        let read = async |db: Db<'_>| {
            let counted = db.most_named(&scopes.shown(), listed).await?;
            let listed: Vec<_> = counted.into_iter().map(|(entity, times)| Named { entity, times }).collect();
            let first = listed.iter().take(joined).map(|named| named.entity.clone()).collect();
            Ok(MostNamed { network: network(db, first).await?, listed })
        };
        self.store.read(read).await
    }

    /// Up to `breadth` of an entity's neighbours, and of its memories.
    pub async fn neighbourhood(&self, scopes: &Scopes, id: &str, breadth: usize) -> Result<Neighbourhood> {
        let row = Id::parse(id).and_then(Id::node).unwrap_or_default();
        let read = async |db: Db<'_>| {
            let centre = db.entity(&scopes.every(), row).await?.ok_or_else(|| Error::no_such("entity", id))?;
            let walk = Walk { scopes: &[centre.scope], own_sessions: &[], depth: 1, breadth };
            let graph = walk.from(db, centre.clone()).await?;
            Ok(Neighbourhood {
                network: network(db, graph.nodes()).await?,
                memories: graph.items(),
                truncated: graph.truncated,
                mentions: graph.mentions,
                centre,
            })
        };
        self.store.read(read).await
    }
}
