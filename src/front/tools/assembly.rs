//! Gathering what bears on a query, within a number of tokens.

use super::{Arguments, Context, Reply, given, printed};
use crate::{
    Result,
    memory::{
        catalog::entry::memory_type,
        recall::{Hit, Query, block},
    },
    model::ports::Millis,
};
use language::text;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

const TOKENS: usize = 2_000;
/// A quotation of fewer bytes says nothing.
const SHORTEST_QUOTE: usize = 20;

fn tokens(text: &str) -> usize {
    text::weight(text).div_ceil(4)
}

/// As many of the best hits as keep the whole of their `result` within `most` tokens.
fn fitted(hits: Vec<Hit>, most: usize, result: &dyn Fn(&[Hit]) -> Value) -> Vec<Hit> {
    let fits = |hits: &[Hit]| tokens(&printed(&result(hits))) <= most;
    let mut kept = Vec::new();
    for hit in hits {
        kept.push(hit);
        // A small budget still gets the start of the best hit.
        while kept.len() == 1 && kept[0].passage.len() > SHORTEST_QUOTE && !fits(&kept) {
            let shorter = kept[0].passage.len() * 4 / 5;
            kept[0].shorten(shorter);
        }
        if !fits(&kept) {
            kept.pop();
        }
    }
    kept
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
        let project = context.catalog().project_filter(&context.asker, given(&self.project)).await?;
        let query = context.query(&self.query, self.limit.unwrap_or(10))?;
        let hits = context.search(query, &project, self.threshold).await?;
        let result = |hits: &[Hit]| {
            let lines: Vec<String> =
                hits.iter().map(|hit| block::entry(hit, &context.engine.settings().zone)).collect();
            let text = lines.join("\n");
            json!({ "context": text, "memories_used": hits.len(), "total_chars": text.chars().count() })
        };
        Ok(Reply::result(result(&fitted(hits, self.max_tokens.unwrap_or(TOKENS), &result))))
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

pub struct Built {
    pub hits: Vec<Hit>,
    latency: Millis,
}

fn built(hits: &[Hit], latency: Millis) -> Value {
    let entry = |hit: &Hit| {
        let (id, kind, origin) = (hit.item.id(), memory_type(&hit.item), block::origin(&hit.item));
        json!({ "memory_id": id, "content": hit.quote(), "score": hit.score, "memory_type": kind, "origin": origin })
    };
    json!({
        "context": hits.iter().map(entry).collect::<Value>(),
        "token_count": hits.iter().map(|hit| tokens(&hit.quote())).sum::<usize>(),
        "ranking_version": "keepsake",
        "ai_enhanced": false,
        "latency_ms": latency,
    })
}

impl Build {
    pub async fn find(&self, context: &Context<'_>) -> Result<Built> {
        let began = context.engine.now();
        let filter = context.catalog().excluding(&context.asker, &self.exclude_memory_ids).await?;
        let by_meaning = self.search_mode != Some(SearchMode::Keyword);
        let query = Query { by_meaning, ..context.query(&self.query, self.max_memories.unwrap_or(20))? };
        let hits = context.search(query, &filter, None).await?;
        let latency = context.engine.now() - began;
        Ok(Built { hits: fitted(hits, self.max_tokens.unwrap_or(TOKENS), &|hits| built(hits, latency)), latency })
    }
}

impl Arguments for Build {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let Built { hits, latency } = self.find(context).await?;
        Ok(Reply::bare(built(&hits, latency)))
    }
}
