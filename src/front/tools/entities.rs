//! The people, places and things that memories are about.

use super::{Arguments, Context, LISTED, Labels, Reply, given, shapes};
use crate::{
    Error, Result,
    memory::{
        catalog::{
            entities,
            graph::{Linked, Reached},
            listed::{CountedNode, Page},
            nodes::Draft,
        },
        recall::block,
    },
    model::{
        id::Id,
        records::node::{Class, NodeDetail},
        time,
    },
};
use language::{claim::EntityKind, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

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
        let draft = Draft { class: Class::Entity, kind: self.r#type, name: self.name, detail };
        Ok(Reply::result(shapes::node(&context.catalog().save_node(&context.asker, &draft).await?)))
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
        let label = given(&self.relationship).unwrap_or("mentioned_in");
        let tie = context.catalog().link_entity(&context.asker, &self.entity_id, &self.memory_id, label).await?;
        Ok(Reply::result(json!({
            "entity_id": tie.target,
            "memory_id": tie.origin,
            "relationship": tie.label,
            "relevance_score": 1.0,
            "created_at": time::iso(context.engine.now()),
        })))
    }
}

/// Rename an entity, or merge it into another that is the same. Only when the user asks.
#[derive(Deserialize, JsonSchema)]
pub struct Edit {
    /// Its id or name.
    entity_id: String,
    /// Its new name.
    name: Option<String>,
    /// The id or name of the entity that takes it over.
    merge_into: Option<String>,
}

impl Arguments for Edit {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let (catalog, asker) = (context.catalog(), &context.asker);
        let entity = match (given(&self.name), given(&self.merge_into)) {
            (Some(name), None) => catalog.rename_entity(asker, &self.entity_id, name).await?,
            (None, Some(into)) => catalog.merge_entities(asker, &self.entity_id, into).await?,
            _ => return Err(Error::input("give either `name` or `merge_into`")),
        };
        Ok(Reply::result(shapes::node(&entity)))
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

impl List {
    pub async fn find(&self, context: &Context<'_>) -> Result<Page<CountedNode>> {
        context.catalog().nodes(&context.asker, Class::Entity, self.limit.unwrap_or(LISTED), self.offset).await
    }
}

impl Arguments for List {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        Ok(Reply::result(shapes::page(&self.find(context).await?, &shapes::node)))
    }
}

/// Show an entity's memories and latest mentions, and the entities that relations or shared memories lead to.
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

const PREVIEW_CHARS: usize = 200;

fn neighbourhood(entities::Neighbourhood { entity, graph }: entities::Neighbourhood, depth: usize) -> Value {
    let nodes = graph.entities.iter().map(|Reached { node, distance }| {
        let id = Id::Node(node.id);
        json!({ "id": id, "name": node.name, "type": node.kind, "depth": distance })
    });
    let edges = graph.edges.iter().map(
        |edge| json!({ "from": edge.origin, "to": edge.target, "relationship": edge.label, "memory_id": edge.via }),
    );
    let memories = graph.memories.into_iter().map(|Linked { item, entity, label }| {
        let (content, origin) = (text::clip(item.text(), PREVIEW_CHARS), block::origin(&item));
        json!({ "id": item.id(), "content": content, "origin": origin, "entity_id": entity, "relationship": label })
    });
    let mentions = graph.mentions.iter().map(|item| {
        json!({ "id": item.id(), "content": text::clip(item.text(), PREVIEW_CHARS), "origin": block::origin(item), "created_at": time::iso(item.time()) })
    });
    json!({
        "entity": shapes::node(&entity),
        "depth": depth,
        "nodes": nodes.collect::<Value>(),
        "edges": edges.collect::<Value>(),
        "memories": memories.collect::<Value>(),
        "mentions": mentions.collect::<Value>(),
        "truncated": graph.truncated,
    })
}

impl Arguments for Neighbourhood {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let (depth, breadth) = (self.depth.unwrap_or(2), self.max_neighbors.unwrap_or(10));
        let found = context.catalog().neighbourhood(&context.asker, &self.entity_id, depth, breadth).await?;
        Ok(Reply::result(neighbourhood(found, depth)))
    }
}
