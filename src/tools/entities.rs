//! The people, places and things that memories are about.

use super::{
    Arguments, Context, Labels, Reply,
    context::{View, given},
    json_reply,
};
use crate::{
    Error, Result,
    catalog::{graph::Walk, nodes::Draft},
    extract::claim::EntityKind,
    id::Id,
    recall::block,
    store::{
        items::Item,
        nodes::{Class, Node, NodeDetail},
    },
    text, time,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

impl View<'_> {
    /// The node of one class that has this id, or else this name.
    pub async fn find_node(&self, class: Class, id: &str) -> Result<Node> {
        let row = self.db.read_id(&self.scopes, id).await?.and_then(Id::node);
        match self.db.nodes(self.home, row.as_slice()).await?.pop().filter(|node| node.class == class) {
            Some(node) => Ok(node),
            None => {
                self.db.node_by_key(self.home, &class.key(id)).await?.ok_or_else(|| Error::no_such(class.word(), id))
            }
        }
    }
}

/// Add a person, place, organization, project or concept, to link memories to.
#[derive(Deserialize, JsonSchema)]
pub struct Create {
    name: String,
    r#type: EntityKind,
    #[serde(default)]
    metadata: Labels,
}

impl Arguments for Create {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let detail = NodeDetail { metadata: self.metadata.0, ..NodeDetail::default() };
        context.put_node(Draft { class: Class::Entity, kind: self.r#type, name: self.name, detail }).await
    }
}

impl Context<'_> {
    pub async fn put_node(&self, draft: Draft) -> Result<Reply> {
        let by = self.author(&draft.name);
        let write =
            async |view: &View| view.node(&self.engine.put_node(view.db, view.home, &by, &draft).await?.0).await;
        self.write(write).await.map(json_reply)
    }
}

/// Link a memory to an entity.
#[derive(Deserialize, JsonSchema)]
pub struct Link {
    /// Its id or name.
    entity_id: String,
    memory_id: String,
    /// `mentioned_in` by default.
    relationship: Option<String>,
}

impl Arguments for Link {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let write = async |view: &View| {
            let entity = view.find_node(Class::Entity, &self.entity_id).await?;
            let memory = context.engine.as_memory(view.db, view.db.item(&view.scopes, &self.memory_id).await?).await?;
            let label = given(&self.relationship).unwrap_or("mentioned_in");
            let tie = context.engine.put_tie(view.db, Id::Memory(memory.id), label, &entity, None).await?;
            let at = time::iso(context.engine.now());
            Ok(
                json!({ "entity_id": tie.target, "memory_id": tie.origin, "relationship": tie.label, "relevance_score": 1.0, "created_at": at }),
            )
        };
        context.write(write).await.map(json_reply)
    }
}

/// List entities, newest first: those that were added, and those found in conversations.
#[derive(Deserialize, JsonSchema)]
pub struct List {
    /// 20 by default.
    #[schemars(range(min = 1, max = 100))]
    limit: Option<usize>,
    #[serde(default)]
    offset: usize,
}

impl Arguments for List {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        context.read(async |view| view.nodes(Class::Entity, self.limit, self.offset).await).await.map(json_reply)
    }
}

/// Show an entity's memories, and the entities that relations or shared memories lead to.
#[derive(Deserialize, JsonSchema)]
pub struct Neighbourhood {
    /// Its id or name.
    entity_id: String,
    /// How many steps from entity to entity; 2 by default.
    #[schemars(range(min = 1, max = 5))]
    depth: Option<usize>,
    /// The most entities, and memories, that each one adds; 10 by default.
    #[schemars(range(min = 1, max = 50))]
    max_neighbors: Option<usize>,
}

/// Characters of each memory.
const GLIMPSE: usize = 200;

impl Arguments for Neighbourhood {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let read = async |view: &View| {
            let root = view.find_node(Class::Entity, &self.entity_id).await?;
            let (depth, breadth) = (self.depth.unwrap_or(2), self.max_neighbors.unwrap_or(10));
            let entity = view.node(&root).await?;
            let walk = Walk { scopes: &view.scopes, own_sessions: &view.own_sessions, depth, breadth };
            let graph = walk.from(view.db, root).await?;
            let nodes = graph.entities.iter().map(
                |(node, depth)| json!({ "id": Id::Node(node.id), "name": node.name, "type": node.kind, "depth": depth }),
            );
            let edges = graph.edges.iter().map(
                |edge| json!({ "from": edge.origin, "to": edge.target, "relationship": edge.label, "memory_id": edge.via }),
            );
            let memories = graph.memories.into_iter().map(|(memory, entity, label)| {
                let item = Item::Memory(memory);
                let (content, origin) = (text::clip(item.text(), GLIMPSE), block::origin(&item));
                json!({ "id": item.id(), "content": content, "origin": origin, "entity_id": entity, "relationship": label })
            });
            Ok(json!({
                "entity": entity,
                "depth": depth,
                "nodes": nodes.collect::<Value>(),
                "edges": edges.collect::<Value>(),
                "memories": memories.collect::<Value>(),
                "truncated": graph.truncated,
            }))
        };
        context.read(read).await.map(json_reply)
    }
}
