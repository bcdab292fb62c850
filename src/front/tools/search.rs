//! Searching memories and conversations.

use super::{Arguments, Context, Reply, given};
use crate::{
    Result,
    memory::{
        catalog::filter::MemoryFilter,
        recall::{Hit, block},
    },
    model::records::memory::Tier,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

pub fn summaries(hits: &[Hit]) -> Value {
    let summary = |hit: &Hit| {
        let (id, origin) = (hit.item.id(), block::origin(&hit.item));
        json!({ "id": id, "content": hit.quote(), "score": hit.score, "origin": origin })
    };
    hits.iter().map(summary).collect()
}

#[derive(Clone, Copy, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Lifetimes {
    Session,
    LongTerm,
    All,
}

impl Lifetimes {
    /// `None` for both kinds.
    pub fn session_only(self) -> Option<bool> {
        (self != Self::All).then_some(self == Self::Session)
    }
}

/// Search saved memories and earlier conversations. Use it when the user refers to something that
/// is not in this conversation.
#[derive(Deserialize, JsonSchema)]
pub struct Recall {
    query: String,
    /// 5 by default.
    #[schemars(range(min = 1, max = 50))]
    limit: Option<usize>,
    /// The least score.
    #[schemars(range(min = 0, max = 1))]
    threshold: Option<f64>,
    project: Option<String>,
    tier: Option<Tier>,
    #[schemars(range(min = 0, max = 1))]
    min_importance: Option<f64>,
    /// Shorten each result.
    compress: Option<bool>,
    scope: Option<Lifetimes>,
}

/// Bytes of each result under `compress`.
const COMPRESSED: usize = 200;

impl Recall {
    pub async fn find(&self, context: &Context<'_>) -> Result<Vec<Hit>> {
        let filter = MemoryFilter {
            project: context.catalog().project_filter(&context.asker, given(&self.project)).await?,
            tier: self.tier,
            min_importance: self.min_importance,
            session_only: self.scope.and_then(Lifetimes::session_only),
        };
        let query = context.query(&self.query, self.limit.unwrap_or(5))?;
        let mut hits = context.search(query, &filter, self.threshold).await?;
        if self.compress == Some(true) {
            hits.iter_mut().for_each(|hit| hit.shorten(COMPRESSED));
        }
        Ok(hits)
    }
}

impl Arguments for Recall {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let hits = self.find(context).await?;
        let text = if hits.is_empty() { "No memory matches.".to_owned() } else { context.listing(&hits) };
        Ok(Reply::new(text, json!({ "count": hits.len(), "memories": summaries(&hits) })))
    }
}
