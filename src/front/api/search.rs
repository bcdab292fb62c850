//! Finding and listing what is remembered.

use super::{access_or_owner, time_or_now};
use crate::{
    Engine, Result,
    memory::recall::{Hit, Query},
    model::{limits, scope::Caller},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize, JsonSchema)]
pub struct Search {
    query: String,
    /// The most hits. The default is 10 for `search`, and `recallLimit` for `recall`.
    #[schemars(range(min = 0))]
    limit: Option<usize>,
    /// ISO 8601: when the question is asked. The default is now.
    #[schemars(extend("type" = ["string", "number"]))]
    now: Option<Value>,
    /// The chat that asks.
    session: Option<String>,
    caller: Option<Caller>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Facts {
    /// Also list what is no longer current.
    #[serde(default)]
    history: bool,
    caller: Option<Caller>,
}

pub async fn find(engine: &Engine, input: Search, as_block: bool) -> Result<Value> {
    limits::QUERY.check(input.query.len())?;
    let limit = input.limit.unwrap_or(if as_block { engine.settings().config.recall_limit } else { 10 });
    limits::RESULTS.check(limit)?;
    let (access, now) = (access_or_owner(engine, input.caller)?, time_or_now(engine, input.now.as_ref())?);
    let query = Query { session: input.session.as_deref(), ..Query::new(&input.query, &access, now, limit) };
    let listed = |hits: &[Hit]| hits.iter().map(Hit::to_json).collect::<Value>();
    if !as_block {
        return Ok(listed(&engine.relay().search_everywhere(&query).await?));
    }
    let block = engine.recall().for_caller(query).await?;
    Ok(json!({ "text": block.render(), "hits": block.hits().map(Hit::to_json).collect::<Value>() }))
}

pub async fn features(engine: &Engine, input: Search, as_search: bool) -> Result<Value> {
    let (access, now) = (access_or_owner(engine, input.caller)?, time_or_now(engine, input.now.as_ref())?);
    engine.recall().features(&Query::new(&input.query, &access, now, 0), as_search).await
}

pub async fn facts(engine: &Engine, input: Facts) -> Result<Value> {
    let access = access_or_owner(engine, input.caller)?;
    Ok(engine.browse().facts(&access, input.history).await?.iter().map(super::facts::to_json).collect())
}
