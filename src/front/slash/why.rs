//! `/memory-why` and `/memory-show`.

use super::brief;
use crate::{
    Engine, Result,
    memory::{
        browse::{
            item::Shown,
            turns::{Sourced, Turn},
        },
        recall::block,
    },
    model::{
        id::Id,
        records::{
            injection::Silence,
            item::Item,
            memory::{Memory, Span},
        },
        scope::Access,
        time,
    },
    status::problems::set,
};
use jiff::tz::TimeZone;
use language::text;

/// Characters of one item's text in a chat.
const LONGEST_TEXT: usize = 2_000;

pub fn heading(item: &Item, zone: &TimeZone) -> String {
    format!("[{}] {}, {}", item.id(), time::date(item.time(), zone), brief(&block::origin(item)))
}

/// The first few reasons for a rank, on one line.
pub fn strongest(reasons: &[String]) -> String {
    if reasons.is_empty() {
        "several weak signals".to_owned()
    } else {
        text::one_line(&reasons[..reasons.len().min(3)].join("; "))
    }
}

/// Why this chat gets no block at all.
fn why_never_recalled(engine: &Engine, access: &Access) -> Option<String> {
    let settings = engine.settings();
    let off = |key: &str| format!("{key} is off.\nFix: {}", set(key, "true"));
    match (access.captures(), &settings.host) {
        (Err(skip), _) if !access.recalls() => Some(format!("this chat is not remembered ({}).", skip.label())),
        _ if !settings.sees_conversations() => Some(off("hooks.allowConversationAccess")),
        (_, Some(host)) if !host.prompt_injection => Some(off("hooks.allowPromptInjection")),
        (_, Some(_)) if !settings.config.auto_recall => Some(off("config.autoRecall")),
        _ => None,
    }
}

fn entry(Sourced { given, source }: Sourced, zone: &TimeZone) -> String {
    let source = match (&given.item, source) {
        (Item::Message(message), _) => format!("the message {}", brief(&message.source)),
        (_, Some(message)) => format!("the message {}", heading(&Item::Message(message), zone)),
        (_, None) => "stored directly".to_owned(),
    };
    let lines = [
        format!("{}. {}, score {:.2}", given.rank, heading(&given.item, zone), given.score),
        format!("  {}", brief(given.item.text())),
        format!("  Source: {source}"),
        format!("  Why: {}", strongest(&given.reasons)),
    ];
    lines.join("\n")
}

fn describe_turn(engine: &Engine, Turn { injection, entries }: Turn<Sourced>) -> Vec<String> {
    let when = time::ago(injection.given_at, engine.now());
    let silence = injection.silence.map(Silence::explanation);
    if let Some(silence) = silence.filter(|_| injection.size == 0) {
        return vec![format!("The last turn ({when}) was given nothing: {silence}.")];
    }
    let footer = if entries.is_empty() { "What has since been forgotten." } else { "History: /memory-show <id>" };
    let mut lines = vec![format!("The last turn ({when}) was given:")];
    lines.extend(entries.into_iter().map(|given| entry(given, &engine.settings().zone)));
    lines.extend(silence.map(|silence| format!("Nothing came for the message itself: {silence}.")));
    lines.push(footer.to_owned());
    lines
}

pub async fn why(engine: &Engine, access: &Access, chat: Option<&str>) -> Result<Vec<String>> {
    if let Some(cause) = why_never_recalled(engine, access) {
        return Ok(vec![format!("Nothing is recalled here: {cause}")]);
    }
    Ok(match engine.browse().last_turn(access, chat).await? {
        Some(turn) => describe_turn(engine, turn),
        None => vec!["Nothing was recalled: this chat has had no turn yet.".to_owned()],
    })
}

fn status_and_validity(memory: &Memory, zone: &TimeZone) -> String {
    let span = |&Span { from, to }: &Span| match to {
        Some(to) => format!(", held {} to {}", time::date(from, zone), time::date(to, zone)),
        None => format!(", since {}", time::date(from, zone)),
    };
    let end = memory.expires_at.map(|end| format!(", until {}", time::date(end - 1, zone)));
    memory.status.word().to_owned() + &memory.validity.0.iter().map(span).chain(end).collect::<String>()
}

/// An item in full, with its history and sources.
pub fn describe(Shown { item, history, shared }: Shown, zone: &TimeZone, longest: usize) -> Vec<String> {
    let mut lines = vec![heading(&item, zone), text::clip(&text::one_line(item.text()), longest)];
    if let Some(memory) = item.memory() {
        let marks = [(memory.pinned, ", pinned"), (shared, ", shared")].map(|(is, mark)| if is { mark } else { "" });
        lines.push(format!("Status: {}{}", status_and_validity(memory, zone), marks.concat()));
        lines.push(format!("Origin: {}, confidence {:.2}", memory.origin.word(), memory.confidence));
    }
    let title = if item.memory().is_some() { "History:" } else { "Taken from it:" };
    lines.extend((!history.versions.is_empty()).then(|| title.to_owned()));
    for version in &history.versions {
        lines.push(format!(
            "• [{}] {} ({})",
            Id::Memory(version.id),
            brief(&version.text),
            status_and_validity(version, zone)
        ));
    }
    lines.extend((!history.sources.is_empty()).then(|| "Sources:".to_owned()));
    for (message, quote) in history.sources {
        lines.push(format!("• {}: \"{}\"", heading(&Item::Message(message), zone), brief(&quote)));
    }
    lines
}

pub async fn show(engine: &Engine, access: &Access, id: &str) -> Result<Vec<String>> {
    Ok(describe(engine.browse().show(access, id).await?, &engine.settings().zone, LONGEST_TEXT))
}
