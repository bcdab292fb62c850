//! The register of projects.

use super::{Arguments, Context, LISTED, Reply, shapes};
use crate::{
    Result,
    memory::catalog::{
        listed::{CountedNode, Page},
        nodes::Draft,
    },
    model::records::node::{Class, NodeDetail},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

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
        let detail = NodeDetail { title: Some(name), description, stack, repo_url, ..NodeDetail::default() };
        let draft = Draft::project(&slug, detail);
        Ok(Reply::result(shapes::node(&context.catalog().save_node(&context.asker, &draft).await?)))
    }
}

/// List projects, newest first: those registered, and those found in conversations.
#[derive(Deserialize, JsonSchema)]
pub struct List {
    /// 20 by default.
    #[schemars(range(min = 1, max = 100))]
    limit: Option<usize>,
}

impl List {
    pub async fn find(&self, context: &Context<'_>) -> Result<Page<CountedNode>> {
        context.catalog().nodes(&context.asker, Class::Project, self.limit.unwrap_or(LISTED), 0).await
    }
}

impl Arguments for List {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        Ok(Reply::result(shapes::page(&self.find(context).await?, &shapes::node)))
    }
}

/// Show a project.
#[derive(Deserialize, JsonSchema)]
pub struct Info {
    slug: String,
}

impl Arguments for Info {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        Ok(Reply::result(shapes::node(&context.catalog().project(&context.asker, &self.slug).await?)))
    }
}

/// Load what matters about a project: its foremost memories, latest decisions and patterns. Do so when you start on it.
#[derive(Deserialize, JsonSchema)]
pub struct Briefing {
    project: String,
}

impl Arguments for Briefing {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let briefing = context.catalog().briefing(&context.asker, &self.project).await?;
        Ok(Reply::result(json!({
            "project": shapes::node(&briefing.project),
            "hot_memories": shapes::memories(&briefing.memories, &context.asker),
            "recent_decisions": shapes::records(&briefing.decisions, &context.asker),
            "active_patterns": shapes::records(&briefing.patterns, &context.asker),
        })))
    }
}
