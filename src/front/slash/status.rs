//! `/memory-status` and `/memory-health`.

use super::{backfill, dream, setup, stats::tally, sync};
use crate::{
    Engine, Result,
    config::settings::Settings,
    memory::index::vectors::known::MULTILINGUAL,
    model::{ports::Millis, scope::Access, time},
    status::{
        chat::{self, ChatStatus, OwnerStatus, SearchMode},
        diagnosis,
        overview::{self, Background},
        problems::{self, Problem, Vitals},
    },
};
use language::text;

const MEGABYTE: f64 = 1e6;

pub fn verdict(found: &[Problem]) -> String {
    format!("Keepsake: {}", if found.is_empty() { "OK" } else { "DEGRADED" })
}

pub fn problem_lines(problems: &[Problem], owner: bool) -> Vec<String> {
    problems.iter().map(|problem| format!("\n⚠ {}", problem.described(owner))).collect()
}

pub fn amount(messages: i64, memories: i64) -> String {
    format!("{}, {}", text::count(messages, "message", "messages"), text::count(memories, "memory", "memories"))
}

/// Where the store is, if that is a server.
pub fn server_lines(engine: &Engine) -> Vec<String> {
    let Some(server) = overview::server(engine) else { return Vec::new() };
    let mut lines = vec![format!("Store: PostgreSQL at {}", text::one_line(server.address))];
    lines.extend(
        server.lacks_pgvector.then(|| format!("It lacks pgvector. For search by meaning, {}", problems::PGVECTOR)),
    );
    lines.extend(server.backlog.map(|backlog| format!("Arriving: {backlog}")));
    lines
}

pub fn background_lines(background: &Background) -> Vec<String> {
    [dream::status_line(&background.dream)].into_iter().chain(backfill::status_line(&background.backfill)).collect()
}

fn whose(access: &Access) -> String {
    match (access.captures(), &access.caller.group) {
        (Err(skip), _) => format!("not remembered ({})", skip.label()),
        (Ok(_), Some(_)) => "this group's memory".to_owned(),
        (Ok(_), None) if access.caller.owner => "the owner's memory".to_owned(),
        (Ok(_), None) => "your own memory".to_owned(),
    }
}

fn search_mode(mode: &SearchMode) -> String {
    let size = MULTILINGUAL.megabytes;
    match *mode {
        SearchMode::Meaning { unembedded, multilingual } => {
            let model = multilingual.then(|| format!(", by the multilingual model ({size} MB)"));
            let left = (unembedded > 0)
                .then(|| format!(" ({} still to embed)", text::count(unembedded, "passage", "passages")));
            format!("keywords and meaning{}{}", model.unwrap_or_default(), left.unwrap_or_default())
        }
        SearchMode::Moving { bytes } => format!(
            "keywords and meaning; much is written in other languages, so the multilingual model is fetched ({}{size} MB)",
            bytes.map(|bytes| format!("{:.0} of ", bytes / MEGABYTE)).unwrap_or_default()
        ),
        SearchMode::Downloading { bytes, total_bytes } => {
            format!(
                "keywords, while the model is fetched ({:.0} of {:.0} MB)",
                bytes / MEGABYTE,
                total_bytes / MEGABYTE
            )
        }
        SearchMode::Loading => "keywords, while the model loads".to_owned(),
        SearchMode::Off => "keywords (embeddings are off)".to_owned(),
        SearchMode::Failed => "keywords only".to_owned(),
    }
}

fn owner_lines(status: &OwnerStatus, settings: &Settings) -> Vec<String> {
    let budget = settings.config.extraction.daily_tokens;
    let facts = match status.tokens_today {
        None => "Facts: found by rules".to_owned(),
        Some(spent) => {
            format!("Facts: found by rules and the language model ({spent} of {budget} tokens of today's budget used)")
        }
    };
    let unread = (status.unread > 0)
        .then(|| format!("Waiting for the language model: {}", text::count(status.unread, "message", "messages")));
    let rejected = tally("Rejected from the language model", &status.rejected);
    [
        vec![facts],
        Vec::from_iter(unread),
        rejected,
        background_lines(&status.background),
        tally("Skipped", &status.skipped),
    ]
    .concat()
}

fn chat_lines(status: &ChatStatus, access: &Access, settings: &Settings, now: Millis) -> Vec<String> {
    let switch = |on: bool| match (on, settings.sees_conversations()) {
        (false, _) => "off",
        (true, false) => "blocked",
        (true, true) => "on",
    };
    let capture = if status.paused { "paused here; see /memory-resume" } else { switch(settings.captures()) };
    let when = |at| format!("{} ({})", time::zoned(at, &settings.zone).strftime("%F %H:%M"), time::ago(at, now));
    let mut lines = vec![
        format!("This chat: {}", whose(access)),
        format!("Holds: {}", amount(status.messages, status.memories)),
        format!("Capture: {capture}"),
        format!("Last capture: {}", status.last_capture.map_or("never".to_owned(), when)),
        format!("Recall: {}", switch(settings.config.auto_recall)),
        format!("Search: {}", search_mode(&status.search)),
        format!("Transcript redaction: {}", if settings.config.redaction.transcript { "on" } else { "off" }),
    ];
    let off = settings.config.auto_capture.categories.off();
    lines.extend((!off.is_empty()).then(|| format!("Categories not captured: {}", off.join(", "))));
    if status.unconfirmed > 0 {
        let facts = text::count(status.unconfirmed, "captured fact awaits", "captured facts await");
        lines.push(format!("{facts} confirmation: see /memory-confirm"));
    }
    if status.has_conflicts {
        lines.push("Some memories contradict each other: see /memory-conflicts".to_owned());
    }
    if let Some(status) = &status.for_owner {
        lines.extend(owner_lines(status, settings));
    }
    lines
}

pub async fn status(engine: &Engine, access: &Access, chat: Option<&str>, vitals: &Vitals) -> Result<Vec<String>> {
    report(engine, access, chat, &diagnosis::diagnose(engine, vitals).await?, access.caller.is_owner_alone()).await
}

/// With `owner`, it covers everyone's chats and the installation too.
pub async fn report(
    engine: &Engine,
    access: &Access,
    chat: Option<&str>,
    found: &[Problem],
    owner: bool,
) -> Result<Vec<String>> {
    let status = chat::read(engine, access, chat, owner).await?;
    let sync_state = if owner { Some(engine.relay().sync_state().await?) } else { None };
    let settings = engine.settings();
    let mut lines = [vec![verdict(found)], problem_lines(found, owner)].concat();
    lines.extend((!found.is_empty()).then(String::new));
    lines.extend(chat_lines(&status, access, settings, engine.now()));
    if let Some(state) = sync_state {
        lines.extend([sync::lines(&state, engine.screen()), server_lines(engine), setup::notes(settings)].concat());
    }
    lines.extend(setup::tools(settings));
    Ok(lines)
}

pub async fn health(engine: &Engine, access: &Access, vitals: &Vitals) -> Result<Vec<String>> {
    let owner = access.caller.is_owner_alone();
    let health = diagnosis::health(engine, vitals, owner).await?;
    let mut lines = vec![verdict(&health.problems), format!("Store: answered in {} ms", health.store_ms)];
    lines.extend(owner.then(|| format!("Folder: {}", engine.settings().dir)));
    lines.extend(health.service.map(|answer| format!("MemoryRelay: {answer}")));
    lines.extend(problem_lines(&health.problems, owner));
    Ok(lines)
}
