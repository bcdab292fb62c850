//! The methods that say whether memory works.

use super::Method;
use crate::{
    Engine, Error, Result,
    config::settings::Settings,
    front::slash::{status, validate::try_tool},
    model::{row::word_enum, scope::Access, time},
    status::{
        diagnosis,
        problems::{self, Problem, Vitals},
        stats,
    },
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

word_enum! {
    Tried {
        Store = "memory_store",
        Recall = "memory_recall",
        List = "memory_list",
        Projects = "project_list",
        Health = "memory_health",
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Test {
    /// For `memory_store`, the store is only shown to take a write.
    tool: Tried,
}

async fn attempt(engine: &Engine, access: &Access, tool: Tried) -> Result<&'static str> {
    match tool {
        Tried::Store => engine.upkeep().try_write().await.map(|()| "the store takes writes; no memory was stored"),
        Tried::Recall => diagnosis::try_search(engine, access).await.map(|()| "a search ran"),
        _ => try_tool(engine, access, tool.word()).await.map(|()| "the tool answered"),
    }
}

pub async fn test(engine: &Engine, access: &Access, Test { tool }: Test) -> Value {
    let began = engine.now();
    let outcome = attempt(engine, access, tool).await;
    json!({
        "tool": tool,
        "status": if outcome.is_ok() { "success" } else { "error" },
        "duration": engine.now() - began,
        "result": outcome.as_ref().ok(),
        "error": outcome.as_ref().err().map(|error| engine.screen().text(&error.message)),
    })
}

/// A client that may only read is not the owner, so it gets no details.
fn listed(problems: &[Problem]) -> Value {
    problems.iter().map(|problem| problem.to_json(false)).collect()
}

fn endpoint(engine: &Engine, remote: Option<&str>) -> String {
    engine.screen().text(remote.unwrap_or("local")).into_owned()
}

fn vector(engine: &Engine) -> Value {
    let enabled = engine.settings().config.embeddings.provider != crate::config::Provider::Off;
    json!({ "available": engine.vectors().model().space().is_some(), "enabled": enabled })
}

pub async fn status(engine: &Engine, access: &Access, vitals: &Vitals) -> Result<Value> {
    let (sync, config) = (engine.relay().sync_state().await?, &engine.settings().config);
    let found = diagnosis::diagnose(engine, vitals).await?;
    Ok(json!({
        "available": true,
        "connected": !sync.enabled || sync.connected,
        "endpoint": endpoint(engine, sync.endpoint.as_deref()),
        "memoryCount": stats::count_memories(engine, access).await?,
        "agentId": config.agent_id.as_deref().unwrap_or("main"),
        "debug": config.debug,
        "verbose": false,
        "report": status::report(engine, access, None, &found, false).await?.join("\n"),
        "vector": vector(engine),
        "problems": listed(&found),
    }))
}

pub async fn probe(engine: &Engine, access: &Access) -> Result<Value> {
    let sync = engine.relay().sync_state().await?;
    let mut tiers = json!({ "hot": 0, "warm": 0, "cold": 0 });
    for (tier, count) in stats::count_tiers(engine, access).await? {
        tiers[tier] = count.into();
    }
    Ok(json!({
        "available": true,
        "provider": "keepsake",
        "vector": vector(engine),
        "fts": { "available": true, "enabled": true },
        "memoryCount": stats::count_memories(engine, access).await?,
        "tierBreakdown": tiers,
        "bufferDepth": sync.pending,
        "syncActive": sync.enabled,
        "lastSync": sync.last_sync.map(time::iso),
        "consecutiveErrors": sync.consecutive_errors,
    }))
}

pub async fn health(engine: &Engine, access: &Access, vitals: &Vitals) -> Result<Value> {
    let mut tools = Map::new();
    for tool in [Tried::Store, Tried::Recall, Tried::List] {
        tools.insert(tool.word().to_owned(), test(engine, access, Test { tool }).await);
    }
    let probed = engine.relay().probe_service().await;
    let (sync, found) = (engine.relay().sync_state().await?, diagnosis::diagnose(engine, vitals).await?);
    let reachable = probed.as_ref().is_none_or(Result::is_ok);
    let key = match engine.settings() {
        settings if settings.ignored.unresolved_key => "unresolved",
        settings if settings.config.api_key.is_some() => "configured",
        _ => "not needed",
    };
    let healthy = reachable && found.is_empty() && tools.values().all(|tool| tool["error"].is_null());
    Ok(json!({
        "api": {
            "status": if reachable { "healthy" } else { "unreachable" },
            "reachable": reachable,
            "endpoint": endpoint(engine, sync.endpoint.as_deref()),
            "responseTime": probed.and_then(Result::ok),
        },
        "authentication": { "status": key },
        "tools": tools,
        "overall": if healthy { "healthy" } else { "degraded" },
        "problems": listed(&found),
    }))
}

/// The answer when the engine gave none. A diagnosis then reports that very failure.
pub fn without_engine(settings: &Settings, method: Method, error: Error) -> Result<Value> {
    let found = listed(&[problems::of_store(&error, settings)]);
    match method {
        Method::Status | Method::Probe => Ok(json!({ "available": false, "connected": false, "problems": found })),
        Method::Health => Ok(json!({ "overall": "unhealthy", "problems": found })),
        _ => Err(error),
    }
}
