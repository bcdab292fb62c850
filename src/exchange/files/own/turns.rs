//! The records of the latest turns in an export. They are taken in only if nothing has been forgotten since.

use super::{
    columns::iso,
    names::{self, Name},
};
use crate::{
    Result,
    memory::forget::turns::last_cleared,
    model::{
        id::Id,
        ports::Millis,
        records::injection::{Injected, Injection, Silence},
        scope::ScopeId,
        screened::Screened,
    },
    store::{Db, injections::KEPT},
};
use screen::Screen;
use serde::{Deserialize, Serialize};

#[derive(Clone, Deserialize, Serialize)]
struct Entry {
    item: Name,
    score: f64,
    reasons: Vec<String>,
    line: Option<String>,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Turn {
    chat: String,
    #[serde(with = "iso")]
    given_at: Millis,
    silence: Option<Silence>,
    size: u32,
    prompt: Option<String>,
    closing: Option<String>,
    entries: Vec<Entry>,
}

/// The scopes whose items a turn in `scope` can be given.
async fn read_by(db: Db<'_>, scope: ScopeId) -> Result<Vec<ScopeId>> {
    Ok([vec![scope], db.find_scopes(&[&db.scope(scope).await?.shared()]).await?].concat())
}

/// Oldest first.
pub async fn of(db: Db<'_>, scope: ScopeId) -> Result<Vec<Turn>> {
    let turns = db.injections(&[scope], KEPT).await?;
    let (entries, mut names) = (db.injected(&turns).await?, Vec::new());
    let ids = Vec::<Id>::from_iter(entries.iter().map(|(_, entry)| entry.item));
    for scope in read_by(db, scope).await? {
        names.push(names::of(db, scope, &ids).await?);
    }
    let entry = |(_, Injected { item, score, reasons, line }): &(i64, Injected)| {
        let item = names.iter().find_map(|names| names.get(item))?.clone();
        Some(Entry { item, score: *score, reasons: reasons.clone(), line: line.clone() })
    };
    let turn = |Injection { id, chat, given_at, silence, size, prompt, closing, .. }: Injection| {
        let entries = entries.iter().filter(|(turn, _)| *turn == id).filter_map(entry).collect();
        Turn { chat, given_at, silence, size: size as u32, prompt: prompt.map(String::from), closing, entries }
    };
    Ok(turns.into_iter().rev().map(turn).collect())
}

/// Adds `turn`, unless the store has it or a later one.
pub async fn take(db: Db<'_>, screen: &Screen, scope: ScopeId, turn: Turn) -> Result<()> {
    let Turn { chat, given_at, silence, size, prompt, closing, entries } = turn;
    let screened = |text: String| screen.text(&text).into_owned();
    let prompt = prompt.map(|prompt| Screened::new(screen, &prompt));
    let is_known = |own: &Injection| {
        own.given_at > given_at || (own.given_at == given_at && own.chat == chat && own.prompt == prompt)
    };
    if db.injections(&[scope], KEPT).await?.iter().any(is_known) || last_cleared(db, scope).await? >= Some(given_at) {
        return Ok(());
    }
    let (scopes, mut found) = (read_by(db, scope).await?, Vec::new());
    for Entry { item, score, reasons, line } in entries {
        let mut id = None;
        for &scope in &scopes {
            id = id.or(names::find(db, scope, &item).await?);
        }
        let (reasons, line) = (reasons.into_iter().map(screened).collect(), line.map(screened));
        found.extend(id.map(|item| Injected { item, score, reasons, line }));
    }
    let (size, closing) = (size as usize, closing.map(screened));
    db.add_injection(&Injection { id: 0, scope, chat, given_at, silence, size, prompt, closing }, &found).await
}
