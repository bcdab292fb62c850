//! The neighbourhood of an entity. Two entities are a step apart if a relation joins them or a memory names both.

use crate::{
    Result,
    model::{
        id::Id,
        records::{
            item::Item,
            link::Edge,
            memory::{Memory, Status},
            node::{Class, Node},
        },
        scope::ScopeId,
        sorting::sort_by_key,
    },
    store::Db,
};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// How many of an entity's newest links are looked at.
const LINKS: usize = 500;
/// A walk stops at this many entities.
const ENTITIES: usize = 200;
/// Joins two entities that one memory names.
const TOGETHER: &str = "mentioned_with";

#[derive(Clone)]
pub struct Reached {
    pub node: Node,
    /// Steps from the first entity.
    pub distance: usize,
}

pub struct Linked {
    pub item: Item,
    /// The entity that it was reached from, and how it is linked to that.
    pub entity: Id,
    pub label: String,
}

#[derive(Default)]
pub struct Graph {
    pub entities: Vec<Reached>,
    pub edges: Vec<Edge>,
    pub memories: Vec<Linked>,
    /// The latest messages that name the first entity.
    pub mentions: Vec<Item>,
    /// There is more than the limits let in.
    pub truncated: bool,
}

pub struct Walk<'a> {
    pub scopes: &'a [ScopeId],
    /// The sessions whose private memories may be seen.
    pub own_sessions: &'a [i64],
    pub depth: usize,
    /// The most new entities, and memories, that one entity adds.
    pub breadth: usize,
}

impl Walk<'_> {
    /// Those of the items behind `edges` that still hold, and may be seen.
    async fn current(&self, db: Db<'_>, edges: &[Edge]) -> Result<HashMap<Id, Item>> {
        let ids: Vec<Id> = edges.iter().flat_map(|edge| [Some(edge.origin), edge.via]).flatten().collect();
        let visible = |memory: &Memory| {
            memory.status != Status::Merged
                && (!memory.session_only || memory.session.is_some_and(|own| self.own_sessions.contains(&own)))
        };
        let items = db.items(self.scopes, &ids).await?.into_iter();
        Ok(items
            .filter(|item| !item.is_outdated() && item.memory().is_none_or(visible))
            .map(|item| (item.id(), item))
            .collect())
    }

    /// Adds the memories of `entity`, and gives its edges to other entities, stated relations first.
    async fn step(&self, db: Db<'_>, entity: &Node, graph: &mut Graph) -> Result<Vec<Edge>> {
        let own = Id::Node(entity.id);
        let links = db.edges(entity.scope, own, LINKS).await?;
        let mut items = self.current(db, &links).await?;
        let (mut edges, holders): (Vec<Edge>, Vec<Edge>) =
            links.into_iter().partition(|link| link.origin.node().is_some());
        edges.retain(|edge| edge.via.is_none_or(|via| items.contains_key(&via)));
        let mut added = 0;
        for Edge { origin, label, .. } in holders {
            let Some(item @ Item::Memory(_)) = items.remove(&origin) else { continue };
            for other in db.edges(entity.scope, origin, LINKS).await?.iter().filter(|link| link.origin == origin) {
                edges.push(Edge { origin: own, label: TOGETHER.to_owned(), target: other.target, via: Some(origin) });
            }
            if graph.memories.iter().all(|known| known.item.id() != origin) {
                added += 1;
                graph.truncated |= added > self.breadth;
                graph.memories.extend((added <= self.breadth).then_some(Linked { item, entity: own, label }));
            }
        }
        edges.retain(|edge| edge.origin != edge.target);
        Ok(edges)
    }

    pub async fn from(&self, db: Db<'_>, root: Node) -> Result<Graph> {
        let mut seen = HashSet::from([Id::Node(root.id)]);
        let mut mentions = db.items(&[root.scope], &db.naming(&root, false, self.breadth + 1).await?).await?;
        sort_by_key(&mut mentions, |item| Reverse((item.time(), item.id())));
        let truncated = mentions.len() > self.breadth;
        mentions.truncate(self.breadth);
        let mut graph =
            Graph { entities: vec![Reached { node: root, distance: 0 }], mentions, truncated, ..Graph::default() };
        let (mut next, within_depth) = (0, |reached: &Reached| reached.distance < self.depth);
        while let Some(Reached { node: entity, distance }) = graph.entities.get(next).cloned().filter(within_depth) {
            next += 1;
            let room = (graph.entities.len() + self.breadth).min(ENTITIES);
            for edge in self.step(db, &entity, &mut graph).await? {
                let far = if edge.origin == Id::Node(entity.id) { edge.target } else { edge.origin };
                if !seen.contains(&far) {
                    let node = db.nodes(entity.scope, far.node().as_slice()).await?.pop();
                    let Some(node) = node.filter(|node| node.class == Class::Entity) else { continue };
                    if graph.entities.len() >= room {
                        graph.truncated = true;
                        continue;
                    }
                    seen.insert(far);
                    graph.entities.push(Reached { node, distance: distance + 1 });
                }
                let ends = |edge: &Edge| (edge.origin.min(edge.target), edge.origin.max(edge.target));
                let said =
                    |known: &Edge| ends(known) == ends(&edge) && (edge.label == TOGETHER || known.label == edge.label);
                if !graph.edges.iter().any(said) {
                    graph.edges.push(edge);
                }
            }
        }
        Ok(graph)
    }
}
