//! The register of agents.

use super::{Arguments, Context, LISTED, Reply, shapes};
use crate::{
    Result,
    memory::catalog::{
        agents::{Agent, Figures, Identity},
        entry::{joined, times},
        listed::Page,
        nodes::Draft,
    },
    model::records::node::{Class, NodeDetail},
};
use language::claim::EntityKind;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

fn shape(agent: &Agent) -> Value {
    let identity = match &agent.identity {
        Identity::Registered(node) => shapes::node(node),
        Identity::Unregistered { name, since } => {
            joined(json!({ "id": name, "name": name, "description": null, "metadata": {} }), times(*since, *since))
        }
    };
    let Some(Figures { memories, sessions, projects }) = agent.figures else { return identity };
    let figures =
        json!({ "current": true, "memory_count": memories, "session_count": sessions, "project_count": projects });
    joined(identity, figures)
}

/// List the registered agents, newest first, and this one.
#[derive(Deserialize, JsonSchema)]
pub struct List {
    /// 20 by default.
    #[schemars(range(min = 1, max = 100))]
    limit: Option<usize>,
}

impl List {
    pub async fn find(&self, context: &Context<'_>) -> Result<Page<Agent>> {
        context.catalog().agents(&context.asker, self.limit.unwrap_or(LISTED)).await
    }
}

impl Arguments for List {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        Ok(Reply::result(shapes::page(&self.find(context).await?, &shape)))
    }
}

/// Register an agent by name. It makes no agent in OpenClaw.
#[derive(Deserialize, JsonSchema)]
pub struct Create {
    name: String,
    description: Option<String>,
}

impl Arguments for Create {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let detail = NodeDetail { description: self.description, ..NodeDetail::default() };
        let draft = Draft { class: Class::Agent, kind: EntityKind::Other, name: self.name, detail };
        Ok(Reply::result(shapes::node(&context.catalog().save_node(&context.asker, &draft).await?)))
    }
}

/// Show an agent.
#[derive(Deserialize, JsonSchema)]
pub struct Get {
    /// Its id or name.
    id: String,
}

impl Arguments for Get {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        Ok(Reply::result(shape(&context.catalog().agent(&context.asker, &self.id).await?)))
    }
}
