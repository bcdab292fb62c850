//! Hands each request to the part of the front that answers it.

use super::{
    api::{agenda, method, observe, profile, search, sessions, values},
    host,
    protocol::Request,
    rpc, slash, tools, web,
};
use crate::{
    Engine, Error, Result,
    config::settings::Settings,
    exchange::{files::Export, transcripts::underway::Phase},
    model::{json, ports::Ports},
};
use serde_json::{Value, json};

/// `setup` is JSON: `{ config, host, systemZone, dir }`.
pub async fn open(setup: &str, ports: Ports) -> Result<Engine> {
    Engine::open(Settings::read(setup, tools::names())?, ports).await
}

/// Answers a request. Both arguments and the result are JSON.
pub async fn call(engine: &Engine, request: &str, payload: &str) -> Result<String> {
    let outcome = answer(engine, request, payload).await.map_err(|error| engine.remember().with_backlog(error));
    engine.upkeep().wake();
    outcome.map(|reply| reply.to_string()).map_err(|error| Error::new(error.code, engine.screen().text(&error.message)))
}

async fn answer(engine: &Engine, request: &str, payload: &str) -> Result<Value> {
    let input = || json::read::<Value>(payload);
    let request: Request = json::read(request)?;
    if !request.is_search() {
        engine.upkeep().report(engine.clock_watch().mind_clock().await);
    }
    match request {
        Request::Ping => {
            engine.settings().host.as_ref().inspect(|_| engine.recall().warm_up());
            Ok(Value::Null)
        }
        Request::Close => engine.upkeep().shut_down().await.map(|()| Value::Null),
        Request::Observe => observe::observe(engine, input()?).await,
        Request::Search => search::find(engine, json::arguments(input()?)?, false).await,
        Request::Recall => search::find(engine, json::arguments(input()?)?, true).await,
        Request::Features { as_search } => search::features(engine, json::arguments(input()?)?, as_search).await,
        Request::Facts => search::facts(engine, json::arguments(input()?)?).await,
        Request::Profile => profile::profile(engine, json::arguments(input()?)?).await,
        Request::Agenda => method::<agenda::Agenda>(engine, input()?).await,
        Request::Recent => method::<sessions::Recent>(engine, input()?).await,
        Request::Sessions => method::<sessions::List>(engine, input()?).await,
        Request::ResumeSession => method::<sessions::Resume>(engine, input()?).await,
        Request::DeleteSession => method::<sessions::Delete>(engine, input()?).await,
        Request::SetWorking => method::<values::SetWorking>(engine, input()?).await,
        Request::GetWorking => method::<values::GetWorking>(engine, input()?).await,
        Request::ListWorking => method::<values::ListWorking>(engine, input()?).await,
        Request::DeleteWorking => method::<values::DeleteWorking>(engine, input()?).await,
        Request::SetValue => method::<values::SetValue>(engine, input()?).await,
        Request::GetValue => method::<values::GetValue>(engine, input()?).await,
        Request::ListValues => method::<values::ListValues>(engine, input()?).await,
        Request::DeleteValue => method::<values::DeleteValue>(engine, input()?).await,
        Request::Import => Ok(json!(engine.transfer().import(json::arguments(input()?)?).await?)),
        Request::Export => method::<Export>(engine, input()?).await,
        Request::Settle => engine.upkeep().settle().await.map(|()| Value::Null),
        Request::Tool(call) => {
            if !call.is_search() {
                engine.transcripts().after(Phase::Beginning, call.chat.as_deref().unwrap_or_default()).await;
            }
            tools::run(engine, call, input()?).await
        }
        Request::Command { line, caller, chat, vitals } => {
            slash::run(engine, &line, caller, chat.as_deref(), &vitals).await
        }
        Request::Method(name, vitals) => rpc::run(engine, name, input()?, &vitals).await,
        Request::Web(request) => web::answer(engine, request, payload).await,
        Request::Host(event) => host::answer(engine, event, payload).await,
    }
}
