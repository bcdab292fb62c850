//! Gathering what bears on a query, within a number of tokens.

use super::{Arguments, Context, Reply, json_reply, printed, search::Within, shapes::memory_type};
use crate::{
    Result,
    id::Id,
    recall::{Hit, Query, block},
    store::items::Item,
    text,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

const TOKENS: usize = 2_000;
/// A quotation of fewer bytes says nothing.
const SCRAP: usize = 20;

fn tokens(text: &str) -> usize {
    text::weight(text).div_ceil(4)
}

/// The result for as many of the best hits as keep the whole of it within `most` tokens.
fn fitted(hits: Vec<Hit>, most: usize, result: impl Fn(&[Hit]) -> Value) -> Value {
    let fits = |hits: &[Hit]| tokens(&printed(&result(hits))) <= most;
    let mut kept = Vec::new();
    for hit in hits {
        kept.push(hit);
        // A small budget still gets the start of the best hit.
        while kept.len() == 1 && kept[0].passage.len() > SCRAP && !fits(&kept) {
            let shorter = kept[0].passage.len() * 4 / 5;
            kept[0].shorten(shorter);
        }
        if !fits(&kept) {
            kept.pop();
        }
    }
    result(&kept)
}

/// Gather what memory holds on a topic into one text, within a token limit.
#[derive(Deserialize, JsonSchema)]
pub struct Digest {
    query: String,
    /// 10 by default.
    #[schemars(range(min = 1, max = 100))]
    limit: Option<usize>,
    /// The least score.
    #[schemars(range(min = 0, max = 1))]
    threshold: Option<f64>,
    /// 2000 by default.
    #[schemars(range(min = 1))]
    max_tokens: Option<usize>,
    project: Option<String>,
}

impl Arguments for Digest {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let within = Within::of(context, &self.project).await?;
        let query = context.query(&self.query, self.limit.unwrap_or(10))?;
        let query = Query { filter: &|item| within.has(item), among: within.selection(), ..query };
        let result = |hits: &[Hit]| {
            let lines: Vec<String> = hits.iter().map(|hit| block::entry(hit, &context.engine.settings.zone)).collect();
            let text = lines.join("\n");
            json!({ "context": text, "memories_used": hits.len(), "total_chars": text.chars().count() })
        };
        Ok(json_reply(fitted(context.search(query, self.threshold).await?, self.max_tokens.unwrap_or(TOKENS), result)))
    }
}

#[derive(Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
enum SearchMode {
    Semantic,
    Hybrid,
    Keyword,
}

/// List the current memories that bear on a query, best first, within a token limit.
#[derive(Deserialize, JsonSchema)]
#[expect(dead_code, reason = "MemoryRelay's callers pass the fields about its language model")]
pub struct Build {
    query: String,
    /// 20 by default.
    #[schemars(range(min = 1, max = 100))]
    max_memories: Option<usize>,
    /// 2000 by default.
    #[schemars(range(min = 100, max = 128000))]
    max_tokens: Option<usize>,
    /// Accepted, but no summary is made.
    ai_enhanced: Option<bool>,
    /// `keyword` leaves meaning out; the others use both.
    search_mode: Option<SearchMode>,
    #[serde(default)]
    exclude_memory_ids: Vec<String>,
    /// Accepted, but never called.
    llm_api_url: Option<String>,
    /// Accepted, but not used.
    llm_model: Option<String>,
}

impl Arguments for Build {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let began = context.engine.now();
        let read_ids = async |view: &super::context::View| {
            let mut ids: Vec<Id> = Vec::new();
            for id in &self.exclude_memory_ids {
                ids.extend(view.db.read_id(&view.scopes, id).await?);
            }
            // The message that a fact came from would say it again.
            let sources =
                view.db.sources(&view.scopes, &ids.iter().filter_map(|id| id.memory()).collect::<Vec<_>>()).await?;
            Ok(ids
                .into_iter()
                .chain(sources.into_values().flatten().map(|source| Id::Message(source.message)))
                .collect())
        };
        let excluded: std::collections::HashSet<Id> = context.read(read_ids).await?;
        let wanted = |item: &Item| !item.is_outdated() && !excluded.contains(&item.id());
        let by_meaning = self.search_mode != Some(SearchMode::Keyword);
        let query =
            Query { filter: &wanted, by_meaning, ..context.query(&self.query, self.max_memories.unwrap_or(20))? };
        let hits = context.search(query, None).await?;
        let latency = context.engine.now() - began;
        let entry = |hit: &Hit| {
            let (id, kind, origin) = (hit.item.id(), memory_type(&hit.item), block::origin(&hit.item));
            json!({ "memory_id": id, "content": hit.quote(), "score": hit.score, "memory_type": kind, "origin": origin })
        };
        let result = |hits: &[Hit]| {
            json!({
                "context": hits.iter().map(entry).collect::<Value>(),
                "token_count": hits.iter().map(|hit| tokens(&hit.quote())).sum::<usize>(),
                "ranking_version": "keepsake",
                "ai_enhanced": false,
                "latency_ms": latency,
            })
        };
        let result = fitted(hits, self.max_tokens.unwrap_or(TOKENS), result);
        Ok((printed(&result), result))
    }
}
