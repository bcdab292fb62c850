//! The requests that an engine answers. Each submodule has the shapes of one part of the public API.

pub mod observe;
pub mod search;
pub mod sessions;
pub mod values;

use crate::{
    Engine, Error, Result,
    commands::{self, Vitals},
    host::{events::HostEvent, underway::Phase},
    json, methods,
    ports::Millis,
    scope::{Access, Caller},
    time,
    tools::{self, Call},
    transfer::Export,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

/// A request comes with a payload, which holds whatever may be large. The gate never reads that.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// Opens the store and gets ready for a turn.
    Ping,
    /// The worker is about to end.
    Close,
    Observe,
    Search,
    Recall,
    Facts,
    Recent,
    Sessions,
    ResumeSession,
    DeleteSession,
    SetWorking,
    GetWorking,
    ListWorking,
    DeleteWorking,
    SetValue,
    GetValue,
    ListValues,
    DeleteValue,
    Import,
    Export,
    Settle,
    Tool(Call),
    Command {
        line: String,
        caller: Caller,
        /// The host's key for the chat.
        chat: Option<String>,
        vitals: Vitals,
    },
    Method(methods::Method, Vitals),
    Host(HostEvent),
    Web(crate::web::guard::Admitted),
}

/// The input of a method of the public API.
trait Method: DeserializeOwned + JsonSchema {
    async fn run(self, engine: &Engine) -> Result<Value>;
}

impl Method for Export {
    async fn run(self, engine: &Engine) -> Result<Value> {
        if self.destination().is_none() {
            return Err(Error::input("`file` must name the file to write"));
        }
        Ok(json!(engine.export(self).await?))
    }
}

impl Engine {
    /// Answers a request. Both arguments and the result are JSON.
    pub async fn call(&self, request: &str, payload: &str) -> Result<String> {
        self.report(self.mind_clock().await);
        let outcome = self.answer(request, payload).await.map_err(|error| self.with_backlog(error));
        self.wake.notify(usize::MAX);
        outcome.map(|reply| reply.to_string()).map_err(|error| Error::new(error.code, self.screen.text(&error.message)))
    }

    async fn answer(&self, request: &str, payload: &str) -> Result<Value> {
        let input = || json::read::<Value>(payload);
        match json::read(request)? {
            Request::Ping => {
                self.settings.host.as_ref().inspect(|_| self.warm_up());
                Ok(Value::Null)
            }
            Request::Close => self.retire().await.map(|()| Value::Null),
            Request::Observe => self.observe(input()?).await,
            Request::Search => self.find(json::arguments(input()?)?, false).await,
            Request::Recall => self.find(json::arguments(input()?)?, true).await,
            Request::Facts => self.facts(json::arguments(input()?)?).await,
            Request::Recent => self.method::<sessions::Recent>(input()?).await,
            Request::Sessions => self.method::<sessions::List>(input()?).await,
            Request::ResumeSession => self.method::<sessions::Resume>(input()?).await,
            Request::DeleteSession => self.method::<sessions::Delete>(input()?).await,
            Request::SetWorking => self.method::<values::SetWorking>(input()?).await,
            Request::GetWorking => self.method::<values::GetWorking>(input()?).await,
            Request::ListWorking => self.method::<values::ListWorking>(input()?).await,
            Request::DeleteWorking => self.method::<values::DeleteWorking>(input()?).await,
            Request::SetValue => self.method::<values::SetValue>(input()?).await,
            Request::GetValue => self.method::<values::GetValue>(input()?).await,
            Request::ListValues => self.method::<values::ListValues>(input()?).await,
            Request::DeleteValue => self.method::<values::DeleteValue>(input()?).await,
            Request::Import => Ok(json!(self.import(json::arguments(input()?)?).await?)),
            Request::Export => self.method::<Export>(input()?).await,
            Request::Settle => self.unless_away(self.settle().await).map(|()| Value::Null),
            Request::Tool(call) => {
                self.after(Phase::Beginning, call.chat.as_deref().unwrap_or_default()).await;
                tools::run(self, call, input()?).await
            }
            Request::Command { line, caller, chat, vitals } => {
                commands::run(self, &line, caller, chat.as_deref(), &vitals).await
            }
            Request::Method(method, vitals) => methods::run(self, method, input()?, &vitals).await,
            Request::Web(request) => self.web(request, payload).await,
            Request::Host(event) => self.host_event(event, payload).await,
        }
    }

    async fn method<T: Method>(&self, input: Value) -> Result<Value> {
        json::arguments::<T>(input)?.run(self).await
    }

    fn access_or_owner(&self, caller: Option<Caller>) -> Result<Access> {
        self.access(caller.unwrap_or_else(Caller::owner))
    }

    fn time_or_now(&self, time: Option<&Value>) -> Result<Millis> {
        time.map_or(Ok(self.now()), |time| time::parse(time, &self.settings.zone))
    }
}
