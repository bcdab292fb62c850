//! Forgetting.

use super::{Arguments, Context, Reply, given, search::summaries};
use crate::{
    Error, Result,
    memory::{curate::choice::Choice, forget},
    model::id,
};
use language::text;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

/// Erase a memory for good, when the user asks you to. Give its id, or a query to find it.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Forget {
    /// An id from recalled memories.
    memory_id: Option<String>,
    query: Option<String>,
}

impl Forget {
    async fn by_id(context: &Context<'_>, id: &str) -> Result<Reply> {
        let asked_in = context.asker.chat.zip(context.prompt_id).map(|(chat, prompt)| id::digest(chat, prompt));
        let forget::Forgotten { id, copies, .. } =
            context.engine.forget().forget(context.asker.access, id, asked_in.as_deref()).await?;
        let also = if copies > 0 { format!(" and {}", text::count(copies, "copy", "copies")) } else { String::new() };
        let text = format!("Forgot {id}{also}. The chat's own transcript is kept by OpenClaw and is unchanged.");
        Ok(Reply::new(text, json!({ "action": "deleted", "id": id, "copies": copies })))
    }

    async fn by_query(context: &Context<'_>, query: &str) -> Result<Reply> {
        let hits = match context.engine.curate().choose(context.query(query, 0)?).await? {
            Choice::One(hit) => return Self::by_id(context, &hit.item.id().to_string()).await,
            Choice::Among(hits) => hits,
        };
        let text = match hits.len() {
            0 => "No memory matches. Nothing was erased.".to_owned(),
            _ => format!(
                "Nothing was erased. Call again with the `memoryId` of the one to forget.\n{}",
                context.listing(&hits)
            ),
        };
        Ok(Reply::new(text, json!({ "action": "candidates", "count": hits.len(), "candidates": summaries(&hits) })))
    }
}

impl Arguments for Forget {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        match (given(&self.memory_id), given(&self.query)) {
            (Some(id), _) => Self::by_id(context, id).await,
            (None, Some(query)) => Self::by_query(context, query).await,
            (None, None) => Err(Error::input("give `memoryId` or `query`")),
        }
    }
}
