//! Asking the parts, and MemoryRelay, whether they work.

use super::{
    problems::{self, Problem, Vitals},
    sync,
};
use crate::{
    Engine, Result,
    config::Provider,
    memory::recall::Query,
    model::{ports::Millis, scope::Access},
};
use language::text;

pub(super) fn lacks_pgvector(engine: &Engine) -> bool {
    engine.store().takes_vectors() == Some(false)
}

/// All that is wrong.
pub async fn diagnose(engine: &Engine, vitals: &Vitals) -> Result<Vec<Problem>> {
    let jobs = engine.upkeep().jobs().await?;
    let mut found = problems::of_setup(engine.settings(), vitals, engine.now());
    if lacks_pgvector(engine) && engine.settings().config.embeddings.provider != Provider::Off {
        found.push(Problem::new("The database lacks pgvector, so recall uses keywords only.", problems::PGVECTOR));
    } else {
        found.extend(problems::of_vectors(engine.vectors()));
    }
    found.extend(engine.extract().last_failure().map(problems::of_language_model));
    found.extend(engine.store().blocked_for().and_then(problems::of_lock));
    found.extend(jobs.iter().filter_map(problems::of_job));
    found.extend(sync::problems(&engine.relay().sync_state().await?));
    Ok(found.into_iter().map(|problem| problem.screened(engine.screen())).collect())
}

/// What came of asking MemoryRelay for its health, as one screened line.
pub enum Probe {
    Answered(String),
    Unreachable(String),
}

/// `None` if there is no service to ask. A request uses up the owner's quota.
pub async fn probe_service(engine: &Engine) -> Result<Option<Probe>> {
    let Some(outcome) = engine.relay().probe_service().await else { return Ok(None) };
    let endpoint = engine.relay().sync_state().await?.endpoint.unwrap_or_default();
    let screened = |line: String| text::one_line(&engine.screen().text(&line));
    Ok(Some(match outcome {
        Ok(ms) => Probe::Answered(screened(format!("{endpoint} answered in {ms} ms"))),
        Err(error) => Probe::Unreachable(screened(format!("{endpoint} is UNREACHABLE: {error}"))),
    }))
}

/// Searches the local store only, unlike the tool.
pub async fn try_search(engine: &Engine, access: &Access) -> Result<()> {
    engine.recall().search(&Query::new("memory check", access, engine.now(), 1)).await.map(drop)
}

pub struct Health {
    pub problems: Vec<Problem>,
    /// How long the diagnosis took, which is mostly the store's time.
    pub store_ms: Millis,
    /// How the service answered, if it was asked and did.
    pub service: Option<String>,
}

/// Only the `owner` has the service asked.
pub async fn health(engine: &Engine, vitals: &Vitals, owner: bool) -> Result<Health> {
    let probe = if owner { probe_service(engine).await? } else { None };
    let began = engine.now();
    let problems = diagnose(engine, vitals).await?;
    let mut health = Health { problems, store_ms: engine.now() - began, service: None };
    match probe {
        Some(Probe::Answered(line)) => health.service = Some(line),
        Some(Probe::Unreachable(cause)) => health.problems.push(problems::of_service(cause)),
        None => {}
    }
    Ok(health)
}
