//! The register of projects.

use super::{Arguments, Context, Reply, context::View, json_reply};
use crate::{
    Result,
    catalog::{nodes::Draft, projects::Purview},
    store::{
        nodes::{Class, Node, NodeDetail},
        selection::{Selection, Sort},
    },
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

impl Context<'_> {
    pub async fn find_project(&self, view: &View<'_>, slug: &str) -> Result<Node> {
        self.engine.project(view.db, view.home, &view.scopes, slug).await
    }

    /// A project that something can be tied to.
    pub async fn registered_project(&self, view: &View<'_>, slug: &str) -> Result<Node> {
        self.engine.registered(view.db, &self.author(""), self.find_project(view, slug).await?).await
    }
}

/// Add a project, or change the one with this slug.
#[derive(Deserialize, JsonSchema)]
pub struct Register {
    /// The short name by which the other tools know it.
    slug: String,
    name: String,
    description: Option<String>,
    /// What it is built with, such as `{"language": "Rust"}`.
    stack: Option<Map<String, Value>>,
    repo_url: Option<String>,
}

impl Arguments for Register {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let Self { slug, name, description, stack, repo_url } = self;
        let detail = NodeDetail { title: Some(name), description, stack, repo_url, metadata: Map::new() };
        context.put_node(Draft::project(&slug, detail)).await
    }
}

/// List the registered projects, newest first.
#[derive(Deserialize, JsonSchema)]
pub struct List {
    /// 20 by default.
    #[schemars(range(min = 1, max = 100))]
    limit: Option<usize>,
}

impl Arguments for List {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        context.read(async |view| view.nodes(Class::Project, self.limit, 0).await).await.map(json_reply)
    }
}

/// Show a project.
#[derive(Deserialize, JsonSchema)]
pub struct Info {
    slug: String,
}

impl Arguments for Info {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        context.read(async |view| view.node(&context.find_project(view, &self.slug).await?).await).await.map(json_reply)
    }
}

/// Load what matters about a project: its foremost memories, latest decisions and patterns. Do so when you start on it.
#[derive(Deserialize, JsonSchema)]
pub struct Briefing {
    project: String,
}

/// How many memories, decisions and patterns a briefing has of each.
const EACH: usize = 10;

impl Arguments for Briefing {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let read = async |view: &View| {
            let project = context.find_project(view, &self.project).await?;
            let filed = |sort| Selection { project: Some(&project.name), ..view.selection(sort) };
            let purview = Purview::of(view.db, &view.scopes, &project.name).await?;
            let patterns = view.all(view.selection(Sort::Patterns), |memory| purview.owns(memory)).await?;
            Ok(json!({
                "project": view.node(&project).await?,
                "hot_memories": view.memories(view.db.foremost(&view.scopes, filed(Sort::Notes), EACH).await?).await?,
                "recent_decisions": view.records(&view.db.selected(&view.scopes, filed(Sort::Decisions), EACH, 0).await?).await?,
                "active_patterns": view.records(patterns.iter().take(EACH)).await?,
            }))
        };
        context.read(read).await.map(json_reply)
    }
}
