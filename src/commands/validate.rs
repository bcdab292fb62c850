//! `/memory-validate`: tries each part, and stores no memory to do so.

use super::{
    listings::Lister,
    problems::{Vitals, set},
    status::{ask_service, diagnose},
};
use crate::{
    Engine, Result,
    scope::Access,
    store::{Db, scopes::ScopeId},
    text,
};
use serde::Serialize;
use serde_json::json;

#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Grade {
    Pass,
    Warn,
    Fail,
}

impl Grade {
    fn word(self) -> &'static str {
        ["PASS", "WARN", "FAIL"][self as usize]
    }
}

#[derive(Serialize)]
pub struct Check {
    pub name: &'static str,
    pub grade: Grade,
    pub finding: String,
}

/// Commits a write that is no memory.
pub async fn try_write(engine: &Engine) -> Result<()> {
    engine.store.write(async |db: Db<'_>| db.set_state(ScopeId::NONE, "last-checked", engine.now()).await).await
}

pub async fn checks(engine: &Engine, access: &Access, vitals: &Vitals) -> Result<Vec<Check>> {
    let (settings, owner, lister) = (&engine.settings, access.caller.is_owner_alone(), Lister { engine, access });
    let tried = |outcome: Result<()>, success: &str| match outcome {
        Ok(()) => (Grade::Pass, success.to_owned()),
        Err(error) => {
            (Grade::Fail, if owner { engine.screen.text(&error.message).into() } else { "failed".to_owned() })
        }
    };
    let blocked = |permission: &str| (Grade::Fail, format!("blocked; {}", set(&format!("hooks.{permission}"), "true")));
    let off = || (Grade::Warn, "switched off".to_owned());

    let store = tried(try_write(engine).await, "reachable and writable");
    let health = match diagnose(engine, vitals).await?.len() {
        0 => (Grade::Pass, "no problem found".to_owned()),
        count => (Grade::Warn, format!("{}; see /memory-status", text::count(count, "problem", "problems"))),
    };
    let offered = settings.tools();
    let tools = match offered.iter().any(|tool| tool.name == "memory_store") {
        true => (Grade::Pass, format!("{} offered", offered.len())),
        false => (Grade::Warn, "enabledTools leaves out the memory group".to_owned()),
    };
    let recall = match &settings.host {
        _ if !settings.config.auto_recall => off(),
        _ if !settings.sees_conversations() => blocked("allowConversationAccess"),
        Some(host) if !host.prompt_injection => blocked("allowPromptInjection"),
        _ => tried(try_search(engine, access).await, "on, and a search ran"),
    };
    let capture = match access.captures() {
        _ if !settings.captures() => off(),
        _ if !settings.sees_conversations() => blocked("allowConversationAccess"),
        Err(skip) => (Grade::Warn, format!("not in this chat ({})", skip.label())),
        Ok(_) => (Grade::Pass, "on".to_owned()),
    };
    let listing = tried(lister.tool("memory_list", json!({ "limit": 1 })).await.map(drop), "memories can be listed");
    let remote = settings.config.agent_id.as_deref().filter(|_| owner);
    let agent = (Grade::Pass, super::brief(remote.or(access.caller.agent.as_deref()).unwrap_or("main")));

    let mut found = vec![
        ("Store", store),
        ("Health", health),
        ("Core tools", tools),
        ("Recall", recall),
        ("Capture", capture),
        ("Listing", listing),
        ("Agent id", agent),
    ];
    // A request uses up the owner's quota.
    if owner && let Some(outcome) = ask_service(engine).await? {
        found
            .push(("MemoryRelay", outcome.map_or_else(|cause| (Grade::Fail, cause), |finding| (Grade::Pass, finding))));
    }
    Ok(found.into_iter().map(|(name, (grade, finding))| Check { name, grade, finding }).collect())
}

/// Searches the local store, where the tool would also ask the service.
pub async fn try_search(engine: &Engine, access: &Access) -> Result<()> {
    engine.search(&crate::recall::Query::new("memory check", access, engine.now(), 1)).await.map(drop)
}

pub async fn validate(engine: &Engine, access: &Access, vitals: &Vitals) -> Result<Vec<String>> {
    let checks = checks(engine, access, vitals).await?;
    let grade = checks.iter().map(|check| check.grade).max().unwrap_or(Grade::Pass);
    let passed = checks.iter().filter(|check| check.grade == Grade::Pass).count();
    let mut lines = vec!["Keepsake's checks".to_owned()];
    lines.extend(checks.iter().map(|check| format!("{} {}: {}", check.grade.word(), check.name, check.finding)));
    lines.push(format!("\nGrade: {} ({passed} of {} passed)", grade.word(), checks.len()));
    Ok(lines)
}
