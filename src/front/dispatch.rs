//! Hands each request to the part of the front that answers it.

use super::{
    api::{agenda, forget, method, observe, profile, search, sessions, values},
    host, mcp,
    protocol::Request,
    rpc, slash, tools, web,
};
use crate::{
    Engine, Error, Result,
    config::settings::Settings,
    exchange::{files::Export, transcripts::underway::Phase},
    model::{json, ports::Ports, visible},
};
use language::text;
use serde_json::{Value, json};

/// `setup` is JSON: `{ config, host, systemZone, dir }`.
pub async fn open(setup: &str, ports: Ports) -> Result<Engine> {
    Engine::open(Settings::read(setup, tools::names())?, ports).await
}

/// Answers a request. Both arguments and the result are JSON.
pub async fn call(engine: &Engine, request: &str, payload: &str) -> Result<String> {
    let outcome = answer(engine, request, payload).await.map_err(|error| engine.remember().with_backlog(error));
    engine.upkeep().wake();
    let shown = |error: Error| Error::new(error.code, engine.screen().text(&text::visible(&error.message)));
    outcome.map(|reply| reply.to_string()).map_err(shown)
}

/// Every reply of the engine leaves through here, so no part of the front need take hidden characters out of its own.
async fn answer(engine: &Engine, request: &str, payload: &str) -> Result<Value> {
    use Request::*;
    let request = json::read(request)?;
    let shown: fn(Value) -> Value = match request {
        // A program gets back the very value that it stored.
        SetWorking | GetWorking | ListWorking | SetValue | GetValue | ListValues => std::convert::identity,
        Tool(_) | ToolWith(..) | ProfileBlock(_) | Command { .. } | Method(..) | Web(_) | Host(_) => visible::json,
        _ => visible::for_program,
    };
    route(engine, request, payload).await.map(shown)
}

async fn route(engine: &Engine, request: Request, payload: &str) -> Result<Value> {
    let input = || json::read::<Value>(payload);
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
        Request::Forget => method::<forget::Forget>(engine, input()?).await,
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
        Request::ToolWith(call, arguments) => tools::run(engine, call, arguments).await,
        Request::ProfileBlock(caller) => mcp::profile(engine, caller).await,
        Request::Command { line, caller, chat, vitals } => {
            slash::run(engine, &line, caller, chat.as_deref(), &vitals).await
        }
        Request::Method(name, vitals) => rpc::run(engine, name, input()?, &vitals).await,
        Request::Web(request) => web::answer(engine, request, payload).await,
        Request::Host(event) => host::answer(engine, event, payload).await,
    }
}
