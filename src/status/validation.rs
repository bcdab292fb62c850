//! Trying each part as one caller, without storing a memory.

use super::{
    diagnosis::{self, Probe},
    problems::Vitals,
};
use crate::{
    Engine, Result,
    model::scope::{Access, Skip},
};

#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub enum Grade {
    Pass,
    Warn,
    Fail,
}

pub enum Finding {
    Writable,
    Problems(usize),
    ToolsOffered(usize),
    NoMemoryTools,
    SwitchedOff,
    /// By the host, which lacks this permission.
    Blocked(&'static str),
    SearchRan,
    Capturing,
    NotCapturedHere(Skip),
    Listed,
    Agent(String),
    Service(Probe),
    /// Only the owner is told the cause.
    Failed(Option<String>),
}

pub struct Check {
    pub name: &'static str,
    pub finding: Finding,
}

impl Check {
    pub fn grade(&self) -> Grade {
        use Finding::*;
        match self.finding {
            Writable | Problems(0) | ToolsOffered(_) | SearchRan | Capturing | Listed | Agent(_) => Grade::Pass,
            Service(Probe::Answered(_)) => Grade::Pass,
            Problems(_) | NoMemoryTools | SwitchedOff | NotCapturedHere(_) => Grade::Warn,
            Blocked(_) | Failed(_) | Service(Probe::Unreachable(_)) => Grade::Fail,
        }
    }
}

/// The tools are the front's, so it names those that are `offered` and passes a call that lists memories.
pub async fn checks(
    engine: &Engine,
    access: &Access,
    vitals: &Vitals,
    offered: &[&str],
    listing: impl Future<Output = Result<()>>,
) -> Result<Vec<Check>> {
    let (settings, owner) = (engine.settings(), access.caller.is_owner_alone());
    let tried = |outcome: Result<()>, success: Finding| match outcome {
        Ok(()) => success,
        Err(error) => Finding::Failed(owner.then(|| engine.screen().text(&error.message).into())),
    };
    let mut checks = Vec::new();
    let mut add = |name, finding| checks.push(Check { name, finding });

    add("Store", tried(engine.upkeep().try_write().await, Finding::Writable));
    add("Health", Finding::Problems(diagnosis::diagnose(engine, vitals).await?.len()));
    let can_store = offered.contains(&"memory_store");
    add("Core tools", if can_store { Finding::ToolsOffered(offered.len()) } else { Finding::NoMemoryTools });
    let recall = match &settings.host {
        _ if !settings.config.auto_recall => Finding::SwitchedOff,
        _ if !settings.sees_conversations() => Finding::Blocked("allowConversationAccess"),
        Some(host) if !host.prompt_injection => Finding::Blocked("allowPromptInjection"),
        _ => tried(diagnosis::try_search(engine, access).await, Finding::SearchRan),
    };
    add("Recall", recall);
    let capture = match access.captures() {
        _ if !settings.captures() => Finding::SwitchedOff,
        _ if !settings.sees_conversations() => Finding::Blocked("allowConversationAccess"),
        Err(skip) => Finding::NotCapturedHere(skip),
        Ok(_) => Finding::Capturing,
    };
    add("Capture", capture);
    add("Listing", tried(listing.await, Finding::Listed));
    let remote = settings.config.agent_id.as_deref().filter(|_| owner);
    add("Agent id", Finding::Agent(remote.or(access.caller.agent.as_deref()).unwrap_or("main").to_owned()));
    if owner && let Some(probe) = diagnosis::probe_service(engine).await? {
        add("MemoryRelay", Finding::Service(probe));
    }
    Ok(checks)
}
