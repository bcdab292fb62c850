//! Sessions: those that the model starts for a piece of work, and those of the host's chats.

use super::{Arguments, Context, LISTED, Labels, Reply, given, shapes};
use crate::{
    Result,
    memory::catalog::{
        entry::joined,
        listed::{CountedSession, Page},
        sessions::{Contents, Work},
    },
    model::id::Id,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

/// Start a session for a piece of work. Until it ends, what this chat stores belongs to it and to its project.
#[derive(Deserialize, JsonSchema)]
pub struct Start {
    title: Option<String>,
    project: Option<String>,
    #[serde(default)]
    metadata: Labels,
}

impl Arguments for Start {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let work = Work { title: self.title.as_deref(), project: given(&self.project), metadata: &self.metadata.0 };
        let started = context.catalog().start_work(&context.asker, &work).await?;
        Ok(Reply::result(shapes::session(&started, &context.asker)))
    }
}

/// End a session, with a summary of what was done.
#[derive(Deserialize, JsonSchema)]
pub struct End {
    id: String,
    summary: Option<String>,
}

impl Arguments for End {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let ended = context.catalog().end_session(&context.asker, &self.id, self.summary.as_deref()).await?;
        let text = format!("Ended session {}.", Id::Session(ended.session.id));
        Ok(Reply::new(text, json!({ "result": shapes::session(&ended, &context.asker) })))
    }
}

/// Show a session, with the memories and decisions that were stored in it.
#[derive(Deserialize, JsonSchema)]
pub struct Recall {
    id: String,
}

impl Arguments for Recall {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let asker = &context.asker;
        let Contents { session, memories, decisions } = context.catalog().session_contents(asker, &self.id).await?;
        let (memories, decisions) = (shapes::memories(&memories, asker), shapes::records(&decisions, asker));
        Ok(Reply::result(joined(
            shapes::session(&session, asker),
            json!({ "memories": memories, "decisions": decisions }),
        )))
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
enum State {
    Active,
    Ended,
}

/// List sessions, newest first.
#[derive(Deserialize, JsonSchema)]
pub struct List {
    /// 20 by default.
    #[schemars(range(min = 1, max = 100))]
    limit: Option<usize>,
    project: Option<String>,
    status: Option<State>,
}

impl List {
    pub async fn find(&self, context: &Context<'_>) -> Result<Page<CountedSession>> {
        let project = context.catalog().project_filter(&context.asker, given(&self.project)).await?;
        let open = self.status.map(|state| state == State::Active);
        context.catalog().sessions(&context.asker, &project, open, self.limit.unwrap_or(LISTED)).await
    }
}

impl Arguments for List {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        Ok(Reply::result(shapes::page(&self.find(context).await?, &|session| shapes::session(session, &context.asker))))
    }
}
