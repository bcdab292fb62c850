//! Working and long-term values.

use super::Method;
use crate::{
    Engine, Error, Result,
    scope::Caller,
    store::memories::Origin,
    time,
    values::{lasting, working},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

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
            (None, at) => at.map(|at| time::parse(&at, &engine.settings.zone)).transpose()?,
        };
        let access = engine.access_or_owner(self.caller)?;
        Ok(working::describe(&engine.set_working(&access, &self.session, &self.key, self.value, expires_at).await?))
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
        let found = engine.get_working(&engine.access_or_owner(self.caller)?, &self.session, &self.key).await?;
        Ok(found.as_ref().map(working::describe).into())
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct ListWorking {
    session: String,
    caller: Option<Caller>,
}

impl Method for ListWorking {
    async fn run(self, engine: &Engine) -> Result<Value> {
        let found = engine.list_working(&engine.access_or_owner(self.caller)?, &self.session).await?;
        Ok(found.iter().map(working::describe).collect())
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
        Ok(json!(engine.delete_working(&engine.access_or_owner(self.caller)?, &self.session, &self.key).await?))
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
        let access = engine.access_or_owner(self.caller)?;
        // The same trust as the tool's, so that either can replace what the other set.
        let set = engine.set_value(&access, &self.key, self.value, self.category.as_deref(), Origin::Assistant);
        Ok(lasting::describe(&set.await?))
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
        let versions = engine.get_value(&engine.access_or_owner(self.caller)?, &self.key).await?;
        Ok(lasting::describe_current(&versions, self.history).into())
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
        let found = engine.list_values(&engine.access_or_owner(self.caller)?, self.category.as_deref()).await?;
        Ok(found.iter().map(lasting::describe).collect())
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct DeleteValue {
    key: String,
    caller: Option<Caller>,
}

impl Method for DeleteValue {
    async fn run(self, engine: &Engine) -> Result<Value> {
        Ok(json!(engine.delete_value(&engine.access_or_owner(self.caller)?, &self.key).await?))
    }
}
