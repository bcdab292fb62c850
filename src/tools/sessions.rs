//! Sessions: those that the model starts for a piece of work, and those of the host's chats.

use super::{Arguments, Context, LISTED, Labels, Reply, context::View, json_reply, search::Within, shapes::joined};
use crate::{
    Error, Result,
    catalog::sessions::Work,
    id::Id,
    store::{
        selection::{Selection, Sort},
        sessions::Session,
    },
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

/// The most memories that one session shows.
const RECALLED: usize = 100;

impl View<'_> {
    pub async fn find_session(&self, id: &str) -> Result<Session> {
        let found = match self.db.read_id(&self.scopes, id).await?.and_then(Id::session) {
            // Sessions that nobody has spoken in yet have no scope either.
            Some(row) if self.scopes.contains(&self.home) => self.db.session(self.home, row).await?,
            _ => None,
        };
        found.ok_or_else(|| Error::no_such("session", id))
    }
}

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
        let write = async |view: &View| {
            let project = context.project(view, &self.project).await?;
            let work = Work { title: self.title.clone(), project, metadata: self.metadata.0.clone() };
            let (by, chat) = (context.author(""), context.call.chat.as_deref());
            view.session(&context.engine.start_work(view.db, view.home, &by, chat, &work).await?).await
        };
        context.write(write).await.map(json_reply)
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
        let write = async |view: &View| {
            let session = view.find_session(&self.id).await?;
            let session = context.engine.end_work(view.db, session, self.summary.as_deref()).await?;
            Ok((
                format!("Ended session {}.", Id::Session(session.id)),
                json!({ "result": view.session(&session).await? }),
            ))
        };
        context.write(write).await
    }
}

/// Show a session, with the memories and decisions that were stored in it.
#[derive(Deserialize, JsonSchema)]
pub struct Recall {
    id: String,
}

impl Arguments for Recall {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let read = async |view: &View| {
            let session = view.find_session(&self.id).await?;
            let stored = async |sort| {
                let which = Selection { session: Some(session.id), ..view.selection(sort) };
                view.db
                    .selected(&[view.home], which, RECALLED, 0)
                    .await
                    .map(|found| found.into_iter().rev().collect::<Vec<_>>())
            };
            let memories = view.memories(stored(Sort::Notes).await?).await?;
            let decisions = view.records(&stored(Sort::Decisions).await?).await?;
            Ok(joined(view.session(&session).await?, json!({ "memories": memories, "decisions": decisions })))
        };
        context.read(read).await.map(json_reply)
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

impl Arguments for List {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let (within, limit) = (Within::of(context, &self.project).await?, self.limit.unwrap_or(LISTED));
        let (project, open) =
            ((within.slug.as_deref(), !within.named), self.status.map(|state| state == State::Active));
        let read = async |view: &View| {
            let (mut shown, mut total) = (Vec::new(), 0);
            if view.scopes.contains(&view.home) {
                for (session, count) in view.db.list_sessions(view.home, project, open, limit).await? {
                    shown.push(view.session(&session).await?);
                    total = count;
                }
            }
            Ok(super::shapes::page(shown, 0, total))
        };
        context.read(read).await.map(json_reply)
    }
}
