//! A register of agents. Each of the host's agents has its own memory, so only the caller's has figures.

use super::{
    Arguments, Context, LISTED, Reply,
    context::View,
    json_reply,
    shapes::{joined, page},
};
use crate::{
    Code, Error, Result,
    catalog::nodes::Draft,
    extract::claim::EntityKind,
    store::{
        nodes::{Class, Node, NodeDetail},
        selection::Sort,
    },
    time,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

impl View<'_> {
    fn is_current(&self, agent: &Node) -> bool {
        agent.key == Class::Agent.key(&self.agent)
    }

    /// The agent that is calling. Until it is registered, its name is its id.
    async fn current_agent(&self, now: i64) -> Result<Value> {
        let entry = match self.db.node_by_key(self.home, &Class::Agent.key(&self.agent)).await? {
            Some(node) => self.node(&node).await?,
            None => {
                let since = time::iso(self.db.first_activity(self.home).await?.unwrap_or(now));
                json!({ "id": self.agent, "name": self.agent, "description": null, "metadata": {}, "created_at": since, "updated_at": since })
            }
        };
        let figures = json!({
            "current": true,
            "memory_count": self.db.count_selected(&self.scopes, self.selection(Sort::Notes)).await?,
            "session_count": self.db.count_sessions(&self.scopes).await?.1,
            "project_count": self.db.count_nodes(self.home, Class::Project).await?,
        });
        Ok(joined(entry, figures))
    }
}

/// List the registered agents, newest first, and this one.
#[derive(Deserialize, JsonSchema)]
pub struct List {
    /// 20 by default.
    #[schemars(range(min = 1, max = 100))]
    limit: Option<usize>,
}

impl Arguments for List {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let limit = self.limit.unwrap_or(LISTED);
        let read = async |view: &View| {
            let mut shown = Vec::new();
            for agent in view
                .db
                .list_nodes(view.home, Class::Agent, limit + 1, 0)
                .await?
                .iter()
                .filter(|agent| !view.is_current(agent))
            {
                shown.push(view.node(agent).await?);
            }
            shown.push(view.current_agent(context.engine.now()).await?);
            shown.truncate(limit);
            let unregistered = view.db.node_by_key(view.home, &Class::Agent.key(&view.agent)).await?.is_none();
            Ok(page(shown, 0, view.db.count_nodes(view.home, Class::Agent).await? + usize::from(unregistered)))
        };
        context.read(read).await.map(json_reply)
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
        context.put_node(Draft { class: Class::Agent, kind: EntityKind::Other, name: self.name, detail }).await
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
        let read = async |view: &View| match view.find_node(Class::Agent, &self.id).await {
            Ok(agent) if !view.is_current(&agent) => view.node(&agent).await,
            Ok(_) => view.current_agent(context.engine.now()).await,
            Err(Error { code: Code::NotFound, .. }) if self.id.trim().eq_ignore_ascii_case(&view.agent) => {
                view.current_agent(context.engine.now()).await
            }
            Err(error) => Err(error),
        };
        context.read(read).await.map(json_reply)
    }
}
