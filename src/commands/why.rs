//! `/memory-why` and `/memory-show`.

use super::{brief, problems::set};
use crate::{
    Engine, Result,
    facts::history::history,
    id::Id,
    recall::block,
    scope::Access,
    store::{
        Db,
        injections::Injected,
        items::Item,
        memories::{Memory, Status},
    },
    text, time,
};
use jiff::tz::TimeZone;

/// How far back to look for this chat's last turn.
const TURNS: usize = 50;
/// Characters of one item's text in a chat.
const SHOWN: usize = 2_000;

pub fn heading(item: &Item, zone: &TimeZone) -> String {
    format!("[{}] {}, {}", item.id(), time::date(item.time(), zone), brief(&block::origin(item)))
}

/// The reasons that a person would read.
pub fn strongest(reasons: &[String]) -> String {
    if reasons.is_empty() {
        "several weak signals".to_owned()
    } else {
        text::one_line(&reasons[..reasons.len().min(3)].join("; "))
    }
}

/// Why this chat gets no block at all.
fn never(engine: &Engine, access: &Access) -> Option<String> {
    let settings = &engine.settings;
    let off = |key: &str| format!("{key} is off.\nFix: {}", set(key, "true"));
    match (access.captures(), &settings.host) {
        (Err(skip), _) if !access.recalls() => Some(format!("this chat is not remembered ({}).", skip.label())),
        _ if !settings.sees_conversations() => Some(off("hooks.allowConversationAccess")),
        (_, Some(host)) if !host.prompt_injection => Some(off("hooks.allowPromptInjection")),
        (_, Some(_)) if !settings.config.auto_recall => Some(off("config.autoRecall")),
        _ => None,
    }
}

async fn entry(db: Db<'_>, item: &Item, given: &Injected, zone: &TimeZone) -> Result<Vec<String>> {
    let said = history(db, item).await?.sources.into_iter().next();
    let source = match (item, said) {
        (Item::Message(message), _) => format!("the message {}", brief(&message.source)),
        (_, Some((message, _))) => format!("the message {}", heading(&Item::Message(message), zone)),
        (_, None) => "stored directly".to_owned(),
    };
    Ok(vec![
        format!("{}, score {:.2}", heading(item, zone), given.score),
        format!("  {}", brief(item.text())),
        format!("  Source: {source}"),
        format!("  Why: {}", strongest(&given.reasons)),
    ])
}

pub async fn why(engine: &Engine, access: &Access, chat: Option<&str>) -> Result<Vec<String>> {
    if let Some(cause) = never(engine, access) {
        return Ok(vec![format!("Nothing is recalled here: {cause}")]);
    }
    engine.write_turns().await?;
    let read = async |db: Db<'_>| {
        let turns = db.injections(&db.find_scopes(&Vec::from_iter(access.home())).await?, TURNS).await?;
        let Some(turn) = turns.iter().find(|turn| chat.is_none_or(|chat| turn.chat == chat)) else {
            return Ok(vec!["Nothing was recalled: this chat has had no turn yet.".to_owned()]);
        };
        let when = time::ago(turn.given_at, engine.now());
        if let Some(silence) = turn.silence {
            return Ok(vec![format!("The last turn ({when}) was given nothing: {}.", silence.explanation())]);
        }
        let (scopes, mut lines) = (db.find_scopes(&access.reads()).await?, Vec::new());
        for (place, given) in db.injected(turn).await?.iter().enumerate() {
            for item in db.items(&scopes, &[given.item]).await? {
                lines.push(format!(
                    "{}. {}",
                    place + 1,
                    entry(db, &item, given, &engine.settings.zone).await?.join("\n")
                ));
            }
        }
        let footer = if lines.is_empty() { "What has since been forgotten." } else { "History: /memory-show <id>" };
        Ok([vec![format!("The last turn ({when}) was given:")], lines, vec![footer.to_owned()]].concat())
    };
    engine.store.read(read).await
}

fn standing_of(memory: &Memory, zone: &TimeZone) -> String {
    let span = |&(from, to): &(i64, Option<i64>)| match to {
        Some(to) => format!(", held {} to {}", time::date(from, zone), time::date(to, zone)),
        None => format!(", since {}", time::date(from, zone)),
    };
    memory.status.word().to_owned() + &memory.validity.0.iter().map(span).collect::<String>()
}

/// An item in full, with its history and sources.
pub async fn describe(db: Db<'_>, item: &Item, zone: &TimeZone, longest: usize) -> Result<Vec<String>> {
    let mut lines = vec![heading(item, zone), text::clip(&text::one_line(item.text()), longest)];
    if let Some(memory) = item.memory() {
        let shared = memory.status == Status::Active && db.shared_copy(memory).await?.is_some();
        let marks = [(memory.pinned, ", pinned"), (shared, ", shared")].map(|(is, mark)| if is { mark } else { "" });
        lines.push(format!("Status: {}{}", standing_of(memory, zone), marks.concat()));
        lines.push(format!("Origin: {}, confidence {:.2}", memory.origin.word(), memory.confidence));
    }
    let past = history(db, item).await?;
    let title = if item.memory().is_some() { "History:" } else { "Taken from it:" };
    lines.extend((!past.versions.is_empty()).then(|| title.to_owned()));
    for version in &past.versions {
        lines.push(format!("• [{}] {} ({})", Id::Memory(version.id), brief(&version.text), standing_of(version, zone)));
    }
    lines.extend((!past.sources.is_empty()).then(|| "Sources:".to_owned()));
    for (message, quote) in past.sources {
        lines.push(format!("• {}: \"{}\"", heading(&Item::Message(message), zone), brief(&quote)));
    }
    Ok(lines)
}

pub async fn show(engine: &Engine, access: &Access, id: &str) -> Result<Vec<String>> {
    let read = async |db: Db<'_>| {
        describe(db, &db.item(&db.find_scopes(&access.reads()).await?, id).await?, &engine.settings.zone, SHOWN).await
    };
    engine.store.read(read).await
}
