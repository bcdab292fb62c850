//! The profile as JSON, for the API and for the command line.

use super::{access_or_owner, facts, time_or_now};
use crate::{Engine, Result, memory::browse::listing::Fact, model::scope::Caller};
use language::text;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize, JsonSchema)]
pub struct Profile {
    /// ISO 8601: the time at which it should hold. The default is now.
    #[schemars(extend("type" = ["string", "number"]))]
    now: Option<Value>,
    caller: Option<Caller>,
}

pub fn to_json(profile: &[Fact]) -> Value {
    let lines = Vec::from_iter(profile.iter().map(|fact| text::one_line(&fact.memory.text)));
    json!({ "text": lines.join("\n"), "facts": profile.iter().map(facts::to_json).collect::<Value>() })
}

pub async fn profile(engine: &Engine, input: Profile) -> Result<Value> {
    let (access, now) = (access_or_owner(engine, input.caller)?, time_or_now(engine, input.now.as_ref())?);
    Ok(to_json(&engine.browse().profile(&access, now, &engine.settings().zone).await?))
}
