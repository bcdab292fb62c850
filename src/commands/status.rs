//! `/memory-status` and `/memory-health`.

use super::{
    problems::{self, Problem, Vitals},
    stats::tally,
};
use crate::{
    Engine, Result,
    config::Provider,
    curate::pausing,
    maintain::Lane,
    remember::confirming,
    scope::Access,
    store::{Db, memories::Status, scopes::ScopeId, state},
    text, time,
    vectors::model::Model,
};

/// All that is wrong.
pub async fn diagnose(engine: &Engine, vitals: &Vitals) -> Result<Vec<Problem>> {
    let jobs = engine.jobs(&Lane::ALL).await?;
    let mut found = problems::of_setup(&engine.settings, vitals, engine.now());
    found.extend(match engine.store.takes_vectors() {
        Some(false) if engine.settings.config.embeddings.provider != Provider::Off => {
            Some(Problem::new("The database lacks pgvector, so recall uses keywords only.", problems::PGVECTOR))
        }
        _ => problems::of_vectors(&engine.vectors),
    });
    found.extend(engine.store.blocked_for().and_then(problems::of_lock));
    found.extend(jobs.iter().filter_map(problems::of_job));
    found.extend(engine.sync_state().await?.problems());
    Ok(found.into_iter().map(|problem| problem.screened(&engine.screen)).collect())
}

async fn search_mode(engine: &Engine, db: Db<'_>, scopes: &[ScopeId]) -> Result<String> {
    let model = engine.vectors.model.borrow().clone();
    Ok(match (model.space(), engine.embedder.progress(), model) {
        (Some(space), ..) => match db.count_pending(scopes, space).await? {
            0 => "keywords and meaning".to_owned(),
            left => format!("keywords and meaning ({} still to embed)", text::count(left, "passage", "passages")),
        },
        (_, Some((done, whole)), _) => {
            format!("keywords, while the model is fetched ({:.0} of {:.0} MB)", done / 1e6, whole / 1e6)
        }
        (.., Model::Loading) => "keywords, while the model loads".to_owned(),
        (.., Model::Off) => "keywords (embeddings are off)".to_owned(),
        _ => "keywords only".to_owned(),
    })
}

async fn extraction(engine: &Engine, db: Db<'_>) -> Result<String> {
    if !engine.uses_language_model() {
        return Ok("Facts: found by rules".to_owned());
    }
    let (spent, budget) = (engine.spending(db).await?.tokens, engine.settings.config.extraction.daily_tokens);
    Ok(format!("Facts: found by rules and the language model ({spent} of {budget} tokens of today's budget used)"))
}

pub fn verdict(found: &[Problem]) -> String {
    format!("Keepsake: {}", if found.is_empty() { "OK" } else { "DEGRADED" })
}

/// Where the store is, if that is a server.
pub fn storage(engine: &Engine) -> Vec<String> {
    let Some(address) = engine.settings.config.storage.address() else { return Vec::new() };
    let lacks = (engine.store.takes_vectors() == Some(false))
        .then(|| format!("It lacks pgvector. For search by meaning, {}", problems::PGVECTOR));
    let waiting = engine.backlog().map(|backlog| format!("Arriving: {backlog}"));
    [format!("Store: PostgreSQL at {}", text::one_line(address))].into_iter().chain(lacks).chain(waiting).collect()
}

fn whose(access: &Access) -> String {
    match (access.captures(), &access.caller.group) {
        (Err(skip), _) => format!("not remembered ({})", skip.label()),
        (Ok(_), Some(_)) => "this group's memory".to_owned(),
        (Ok(_), None) if access.caller.owner => "the owner's memory".to_owned(),
        (Ok(_), None) => "your own memory".to_owned(),
    }
}

pub async fn status(engine: &Engine, access: &Access, chat: Option<&str>, vitals: &Vitals) -> Result<Vec<String>> {
    report(engine, access, chat, &diagnose(engine, vitals).await?, access.caller.is_owner_alone()).await
}

/// With `owner`, it covers everyone's chats and the installation too.
pub async fn report(
    engine: &Engine,
    access: &Access,
    chat: Option<&str>,
    found: &[Problem],
    owner: bool,
) -> Result<Vec<String>> {
    let settings = &engine.settings;
    let permitted = settings.host.as_ref().is_none_or(|host| host.conversation_access);
    let switch = |on: bool| match (on, permitted) {
        (false, _) => "off",
        (true, false) => "blocked",
        (true, true) => "on",
    };
    let read = async |db: Db<'_>| {
        let scopes = db.find_scopes(&access.reads()).await?;
        let memories: i64 = db.count_memories(&scopes).await?.iter().map(|(_, count)| count).sum();
        let messages = text::count(db.totals(&scopes).await?.messages, "message", "messages");
        // When others last spoke is not for everyone to know.
        let home = db.find_scopes(&Vec::from_iter(access.home())).await?.pop();
        let paused = pausing::is_paused(db, home.unwrap_or(ScopeId::NONE), chat).await?;
        let last = match home {
            _ if owner => db.last_capture().await?,
            Some(scope) => db.state(scope, state::LAST_CAPTURE).await?,
            None => None,
        };
        let when =
            |at| format!("{} ({})", time::zoned(at, &settings.zone).strftime("%F %H:%M"), time::ago(at, engine.now()));
        let mut lines = vec![
            format!("This chat: {}", whose(access)),
            format!("Holds: {messages}, {}", text::count(memories, "memory", "memories")),
            format!(
                "Capture: {}",
                if paused { "paused here; see /memory-resume" } else { switch(settings.captures()) }
            ),
            format!("Last capture: {}", last.map_or("never".to_owned(), when)),
            format!("Recall: {}", switch(settings.config.auto_recall)),
            format!("Search: {}", search_mode(engine, db, &scopes).await?),
            format!("Transcript redaction: {}", if settings.config.redaction.transcript { "on" } else { "off" }),
        ];
        let off = settings.config.auto_capture.categories.off();
        lines.extend((!off.is_empty()).then(|| format!("Categories not captured: {}", off.join(", "))));
        let waiting = confirming::unconfirmed(db, &scopes).await?.len();
        if waiting > 0 {
            let facts = text::count(waiting, "captured fact awaits", "captured facts await");
            lines.push(format!("{facts} confirmation: see /memory-confirm"));
        }
        if !db.memories_with_status(&scopes, Status::Pending, 1).await?.is_empty() {
            lines.push("Some memories contradict each other: see /memory-conflicts".to_owned());
        }
        if owner {
            lines.push(extraction(engine, db).await?);
            lines.push(super::dream::status(engine, db).await?);
            lines.extend(super::backfill::status(engine, db).await?);
            lines.extend(tally("Skipped", &db.skips().await?));
        }
        Ok(lines)
    };
    let mut lines = [vec![verdict(found)], problems::lines(found, owner)].concat();
    lines.extend((!found.is_empty()).then(String::new));
    lines.extend(engine.store.read(read).await?);
    if owner {
        lines.extend(engine.sync_state().await?.lines().iter().map(|line| engine.screen.text(line).into_owned()));
        lines.extend(storage(engine));
        lines.extend(problems::notes(settings));
    }
    lines.extend(super::setup::tools(settings));
    Ok(lines)
}

/// Asks the service how it is, if there is one, and words what it says or why it did not.
pub async fn ask_service(engine: &Engine) -> Result<Option<std::result::Result<String, String>>> {
    let Some(outcome) = engine.probe_service().await else { return Ok(None) };
    let endpoint = engine.sync_state().await?.endpoint.unwrap_or_default();
    let shown = |finding: String| text::one_line(&engine.screen.text(&finding));
    Ok(Some(match outcome {
        Ok(ms) => Ok(shown(format!("{endpoint} answered in {ms} ms"))),
        Err(error) => Err(shown(format!("{endpoint} is UNREACHABLE: {error}"))),
    }))
}

pub fn unanswered(finding: String) -> Problem {
    Problem::new("MemoryRelay did not answer; memory works locally.", "check apiUrl, apiKey and the network")
        .detail(finding)
}

pub async fn health(engine: &Engine, access: &Access, vitals: &Vitals) -> Result<Vec<String>> {
    let owner = access.caller.is_owner_alone();
    // A request uses up the owner's quota.
    let service = if owner { ask_service(engine).await? } else { None };
    let began = engine.now();
    let mut found = diagnose(engine, vitals).await?;
    let mut lines = vec![format!("Store: answered in {} ms", engine.now() - began)];
    lines.extend(owner.then(|| format!("Folder: {}", engine.settings.dir)));
    match service {
        Some(Ok(finding)) => lines.push(format!("MemoryRelay: {finding}")),
        Some(Err(finding)) => found.push(unanswered(finding)),
        None => {}
    }
    Ok([vec![verdict(&found)], lines, problems::lines(&found, owner)].concat())
}
