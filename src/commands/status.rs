//! `/memory-status` and `/memory-health`.

use super::{
    problems::{self, Problem, Vitals},
    stats::tally,
};
use crate::{
    Engine, Result,
    maintain::Lane,
    scope::Access,
    store::{Db, memories::Status, scopes::ScopeId, state},
    text, time,
    vectors::model::Model,
};

async fn diagnose(engine: &Engine, vitals: &Vitals) -> Result<Vec<Problem>> {
    let jobs = engine.jobs(&Lane::ALL).await?;
    let mut found = problems::of_setup(&engine.settings, vitals, engine.now());
    found.extend(problems::of_vectors(&engine.vectors));
    found.extend(jobs.iter().filter_map(problems::of_job));
    Ok(found)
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

fn verdict(found: &[Problem]) -> String {
    format!("Keepsake: {}", if found.is_empty() { "OK" } else { "DEGRADED" })
}

fn whose(access: &Access) -> String {
    match (access.captures(), &access.caller.group) {
        (Err(skip), _) => format!("not remembered ({})", skip.label()),
        (Ok(_), Some(_)) => "this group's memory".to_owned(),
        (Ok(_), None) if access.caller.owner => "the owner's memory".to_owned(),
        (Ok(_), None) => "your own memory".to_owned(),
    }
}

pub async fn status(engine: &Engine, access: &Access, vitals: &Vitals) -> Result<Vec<String>> {
    let (settings, owner) = (&engine.settings, access.caller.is_owner_alone());
    let found = diagnose(engine, vitals).await?;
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
        let clock =
            if owner { Some(ScopeId::NONE) } else { db.find_scopes(&Vec::from_iter(access.home())).await?.pop() };
        let last = match clock {
            Some(scope) => db.state(scope, state::LAST_CAPTURE).await?,
            None => None,
        };
        let when =
            |at| format!("{} ({})", time::zoned(at, &settings.zone).strftime("%F %H:%M"), time::ago(at, engine.now()));
        let mut lines = vec![
            format!("This chat: {}", whose(access)),
            format!("Holds: {messages}, {}", text::count(memories, "memory", "memories")),
            format!("Capture: {}", switch(settings.captures())),
            format!("Last capture: {}", last.map_or("never".to_owned(), when)),
            format!("Recall: {}", switch(settings.config.auto_recall)),
            format!("Search: {}", search_mode(engine, db, &scopes).await?),
            format!("Transcript redaction: {}", if settings.config.redaction.transcript { "on" } else { "off" }),
        ];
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
    let mut lines = [vec![verdict(&found)], problems::lines(&found, owner)].concat();
    lines.extend((!found.is_empty()).then(String::new));
    lines.extend(engine.store.read(read).await?);
    Ok(lines)
}

pub async fn health(engine: &Engine, access: &Access, vitals: &Vitals) -> Result<Vec<String>> {
    let (began, owner) = (engine.now(), access.caller.is_owner_alone());
    let found = diagnose(engine, vitals).await?;
    let mut lines = vec![verdict(&found), format!("Store: answered in {} ms", engine.now() - began)];
    lines.extend(owner.then(|| format!("Folder: {}", engine.settings.dir)));
    Ok([lines, problems::lines(&found, owner)].concat())
}
