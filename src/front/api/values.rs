//! Working and long-term values.

use super::{Method, access_or_owner};
use crate::{
    Engine, Error, Result,
    memory::values::{
        lasting::{Period, Version},
        working,
    },
    model::{
        records::{memory::Origin, working::Working},
        scope::Caller,
        time,
    },
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

pub fn describe_working(entry: &Working) -> Value {
    json!({
        "key": entry.key,
        "value": entry.value.0,
        "setAt": time::iso(entry.set_at),
        "expiresAt": entry.expires_at.map(time::iso),
    })
}

pub fn describe_version(version: &Version) -> Value {
    let mut described = json!({
        "id": version.id,
        "key": version.key,
        "value": version.value,
        "category": version.category,
        "setAt": time::iso(version.set_at),
    });
    let period =
        |held: &Period| json!({ "value": held.value, "from": time::iso(held.from), "to": held.to.map(time::iso) });
    if let Some(history) = &version.history {
        described["history"] = history.iter().map(period).collect();
    }
    described
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SetWorking {
    session: String,
    key: String,
    /// Any JSON but null.
    value: Value,
    /// How long it lasts. By default, as long as the session.
    ttl_seconds: Option<f64>,
    /// ISO 8601, instead of `ttlSeconds`.
    #[schemars(extend("type" = ["string", "number"]))]
    expires_at: Option<Value>,
    caller: Option<Caller>,
}

impl Method for SetWorking {
    async fn run(self, engine: &Engine) -> Result<Value> {
        let expires_at = match (self.ttl_seconds, self.expires_at) {
            (Some(_), Some(_)) => return Err(Error::input("give `ttlSeconds` or `expiresAt`, not both")),
            (Some(seconds), None) => Some(working::expiry(engine.now(), seconds).map_err(|e| e.at("`ttlSeconds`"))?),
            (None, at) => at.map(|at| time::parse(&at, &engine.settings().zone)).transpose()?,
        };
        let access = access_or_owner(engine, self.caller)?;
        Ok(describe_working(
            &engine.values().set_working(&access, &self.session, &self.key, self.value, expires_at).await?,
        ))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct GetWorking {
    session: String,
    key: String,
    caller: Option<Caller>,
}

impl Method for GetWorking {
    async fn run(self, engine: &Engine) -> Result<Value> {
        let found =
            engine.values().get_working(&access_or_owner(engine, self.caller)?, &self.session, &self.key).await?;
        Ok(found.as_ref().map(describe_working).into())
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct ListWorking {
    session: String,
    caller: Option<Caller>,
}

impl Method for ListWorking {
    async fn run(self, engine: &Engine) -> Result<Value> {
        let found = engine.values().list_working(&access_or_owner(engine, self.caller)?, &self.session).await?;
        Ok(found.iter().map(describe_working).collect())
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct DeleteWorking {
    session: String,
    key: String,
    caller: Option<Caller>,
}

impl Method for DeleteWorking {
    async fn run(self, engine: &Engine) -> Result<Value> {
        Ok(json!(
            engine.values().delete_working(&access_or_owner(engine, self.caller)?, &self.session, &self.key).await?
        ))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct SetValue {
    key: String,
    /// Any JSON but null.
    value: Value,
    /// By default, the one that the key has.
    category: Option<String>,
    caller: Option<Caller>,
}

impl Method for SetValue {
    async fn run(self, engine: &Engine) -> Result<Value> {
        let access = access_or_owner(engine, self.caller)?;
        // The same trust as the tool's, so that either can replace what the other set.
        let set =
            engine.values().set_value(&access, &self.key, self.value, self.category.as_deref(), Origin::Assistant);
        Ok(describe_version(&set.await?))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct GetValue {
    key: String,
    /// Also give the values that the key had before.
    #[serde(default)]
    history: bool,
    caller: Option<Caller>,
}

impl Method for GetValue {
    async fn run(self, engine: &Engine) -> Result<Value> {
        let found = engine.values().get_value(&access_or_owner(engine, self.caller)?, &self.key, self.history).await?;
        Ok(found.as_ref().map(describe_version).into())
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct ListValues {
    /// Only those in this category.
    category: Option<String>,
    caller: Option<Caller>,
}

impl Method for ListValues {
    async fn run(self, engine: &Engine) -> Result<Value> {
        let found =
            engine.values().list_values(&access_or_owner(engine, self.caller)?, self.category.as_deref()).await?;
        Ok(found.iter().map(describe_version).collect())
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct DeleteValue {
    key: String,
    caller: Option<Caller>,
}

impl Method for DeleteValue {
    async fn run(self, engine: &Engine) -> Result<Value> {
        Ok(json!(engine.values().delete_value(&access_or_owner(engine, self.caller)?, &self.key).await?))
    }
}
