//! Forgetting.

use super::{Arguments, Call, Context, Reply, context::given, search::summaries};
use crate::{Error, Result, forget, id, recall::Hit, text};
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

/// Shares of the query that an item must have in its own words. Likeness is no ground to erase on.
const CANDIDATE: f32 = 0.5;
const CERTAIN: f32 = 0.9;

impl Forget {
    async fn by_id(context: &Context<'_>, id: &str) -> Result<Reply> {
        let Call { chat, prompt_id, .. } = &context.call;
        let asked_in = chat.as_ref().zip(prompt_id.as_ref()).map(|(chat, prompt)| id::digest(chat, prompt));
        let forget::Forgotten { id, copies } = context.engine.forget(&context.access, id, asked_in.as_deref()).await?;
        let also = if copies > 0 { format!(" and {}", text::count(copies, "copy", "copies")) } else { String::new() };
        let text = format!("Forgot {id}{also}. The chat's own transcript is kept by OpenClaw and is unchanged.");
        Ok((text, json!({ "action": "deleted", "id": id, "copies": copies })))
    }

    async fn by_query(context: &Context<'_>, query: &str) -> Result<Reply> {
        context.access.edits()?;
        let mut hits = context.engine.search(&context.query(query, 20)?).await?;
        let exact = hits.iter().any(|hit| hit.coverage >= CANDIDATE);
        hits.retain(|hit| if exact { hit.coverage >= CANDIDATE } else { hit.score >= f64::from(CANDIDATE) });
        // A note, the message it came from and the answer to that are one thing, not three candidates.
        // A fact is tried before a message, which would take its other facts along.
        let mut certain: Vec<&Hit> = hits.iter().filter(|hit| hit.coverage > CERTAIN).take(5).collect();
        certain.sort_by_key(|hit| hit.item.memory().is_none());
        for hit in certain {
            let reach = context.engine.store.read(async |db| forget::reach(db, &hit.item).await).await?;
            if hits.iter().all(|other| reach.contains_key(&other.item.id())) {
                return Self::by_id(context, &hit.item.id().to_string()).await;
            }
        }
        hits.truncate(5);
        let text = match hits.len() {
            0 => "No memory matches. Nothing was erased.".to_owned(),
            _ => format!(
                "Nothing was erased. Call again with the `memoryId` of the one to forget.\n{}",
                context.listing(&hits)
            ),
        };
        Ok((text, json!({ "action": "candidates", "count": hits.len(), "candidates": summaries(&hits) })))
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
