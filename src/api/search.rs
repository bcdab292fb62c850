//! Finding and listing what is remembered.

use crate::{
    Code, Engine, Result, limits,
    recall::{Hit, Query},
    scope::Caller,
    store::Db,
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

impl Engine {
    pub(super) async fn find(&self, input: Search, as_block: bool) -> Result<Value> {
        limits::QUERY.check(input.query.len())?;
        let limit = input.limit.unwrap_or(if as_block { self.settings.config.recall_limit } else { 10 });
        limits::RESULTS.check(limit)?;
        let (access, now) = (self.access_or_owner(input.caller)?, self.time_or_now(input.now.as_ref())?);
        let query = Query { session: input.session.as_deref(), ..Query::new(&input.query, &access, now, limit) };
        let listed = |hits: &[Hit]| hits.iter().map(Hit::to_json).collect::<Value>();
        if !as_block {
            return Ok(listed(&self.search_everywhere(&query).await?));
        }
        let recall = self.recall(query, self.now());
        let recalled = match self.store.is_server() {
            false => recall.await?,
            // A turn goes on without its block.
            true => match self.within(self.settings.config.recall.deadline_ms, "the database", recall).await {
                Err(error) if error.code == Code::Timeout => Default::default(),
                outcome => self.unless_away(outcome)?,
            },
        };
        Ok(json!({ "text": recalled.text, "hits": listed(&recalled.hits) }))
    }

    pub(super) async fn facts(&self, input: Facts) -> Result<Value> {
        let access = self.access_or_owner(input.caller)?;
        let read = async |db: Db<'_>| {
            let scopes = db.find_scopes(&access.reads()).await?;
            crate::facts::listing::describe(db, &scopes, db.list_memories(&scopes, input.history).await?).await
        };
        self.store.read(read).await
    }
}
