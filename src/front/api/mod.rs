//! The library's methods. Each submodule has the shapes of one part of it.

pub mod agenda;
pub mod facts;
pub mod forget;
pub mod observe;
pub mod profile;
pub mod search;
pub mod sessions;
pub mod values;

use crate::{
    Engine, Error, Result,
    exchange::files::Export,
    model::{
        json,
        ports::Millis,
        scope::{Access, Caller},
        time,
    },
};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The input of a method of the public API.
pub trait Method: DeserializeOwned + JsonSchema {
    async fn run(self, engine: &Engine) -> Result<Value>;
}

impl Method for Export {
    async fn run(self, engine: &Engine) -> Result<Value> {
        if self.destination().is_none() {
            return Err(Error::input("`file` must name the file to write"));
        }
        Ok(json!(engine.transfer().export(self).await?))
    }
}

pub async fn method<T: Method>(engine: &Engine, input: Value) -> Result<Value> {
    json::arguments::<T>(input)?.run(engine).await
}

fn access_or_owner(engine: &Engine, caller: Option<Caller>) -> Result<Access> {
    engine.access(caller.unwrap_or_else(Caller::owner))
}

fn time_or_now(engine: &Engine, time: Option<&Value>) -> Result<Millis> {
    time.map_or(Ok(engine.now()), |time| time::parse(time, &engine.settings().zone))
}

/// Models fill unused parameters with "".
pub fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty())
}
