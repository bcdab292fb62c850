//! `search`, `list`, `profile` and `show`.

use super::{
    Reply,
    grammar::{List, Search, Within},
    shown,
};
use crate::{
    Engine, Error, Result,
    front::{
        api::{self, facts},
        slash::{self, why},
    },
    memory::{
        browse::listing::{Listed, Listing},
        recall::{Hit, Query},
    },
    model::{
        id::Id,
        limits,
        records::{item::Item, memory::Status, message::Message, selection::Selection},
        scope::{Access, Caller},
        time,
    },
};
use jiff::tz::TimeZone;
use language::claim::Kind;
use serde_json::{Value, json};

pub async fn accesses(engine: &Engine, within: &Within) -> Result<Vec<Access>> {
    match &within.scope {
        None => Ok(vec![engine.access(Caller::owner())?]),
        Some(name) => engine.browse().accesses_named(name).await,
    }
}

pub fn hit_lines(engine: &Engine, hits: &[Hit]) -> Vec<String> {
    let lines = |hit: &Hit| {
        let outdated = if hit.outdated { ", outdated" } else { "" };
        let head = format!("{}{outdated}, score {:.2}", why::heading(&hit.item, &engine.settings().zone), hit.score);
        [head, format!("  {}", shown(&hit.quote())), format!("  Why: {}", why::strongest(&hit.reasons))]
    };
    hits.iter().flat_map(lines).collect()
}

fn or_none(lines: Vec<String>, none: &str) -> Vec<String> {
    if lines.is_empty() { vec![none.to_owned()] } else { lines }
}

pub async fn search(engine: &Engine, search: &Search) -> Result<Reply> {
    let text = search.query.join(" ");
    limits::QUERY.check(text.len())?;
    limits::RESULTS.check(search.limit)?;
    if !search.keywords {
        engine.vectors().borrow_model().await?;
    }
    let accesses = accesses(engine, &search.within).await?;
    let hits = match (&search.within.scope, accesses.as_slice()) {
        (None, [owner]) => {
            engine.relay().search_everywhere(&Query::new(&text, owner, engine.now(), search.limit)).await?
        }
        // The service would have to be asked once for each scope, so it is left out.
        _ => engine.browse().search_within(&accesses, &text, search.limit).await?,
    };
    Ok(Reply::new(or_none(hit_lines(engine, &hits), "No memory matches."), hits.iter().map(Hit::to_json).collect()))
}

fn list_reply(Listing { rows, total }: Listing, offset: usize, zone: &TimeZone) -> Reply {
    let (end, mut lines, mut data) = (offset + rows.len(), Vec::new(), Vec::new());
    for Listed { fact, scope, is_shared } in rows {
        let (mut row, label) = (facts::to_json(&fact), scope.label());
        let status = Some(fact.memory.status).filter(|status| *status != Status::Active).map(Status::word);
        let notes = status.into_iter().chain((label != "owner").then_some(label.as_str()));
        let notes = notes.chain((is_shared && !scope.is_shared()).then_some("shared"));
        let notes: String = notes.map(|note| format!(", {}", shown(note))).collect();
        let item = Item::Memory(fact.memory);
        lines.push(format!("{}{notes}: {}", why::heading(&item, zone), shown(item.text())));
        (row["scope"], row["shared"]) = (label.into(), is_shared.into());
        data.push(row);
    }
    lines.extend((end < total).then(|| format!("{total} in all; for more, pass --offset {end}")));
    Reply::new(or_none(lines, "No memories."), data.into())
}

pub async fn list(engine: &Engine, list: &List) -> Result<Reply> {
    let unknown = || Error::input("--kind takes a kind of memory, such as preference, profile, decision, todo or note");
    let kind =
        list.kind.as_deref().map(|word| Kind::from_word(&word.to_lowercase()).ok_or_else(unknown)).transpose()?;
    let accesses = accesses(engine, &list.within).await?;
    let wanted: Vec<_> = match list.within.scope {
        None => accesses.iter().flat_map(Access::reads).collect(),
        Some(_) => accesses.iter().filter_map(Access::home).collect(),
    };
    let which = Selection { kind, history: list.history, ..Selection::default() };
    let listing = engine.browse().list(&wanted, which, list.limit, list.offset).await?;
    Ok(list_reply(listing, list.offset, &engine.settings().zone))
}

/// For `what` is one person's alone.
pub async fn one_access(engine: &Engine, within: &Within, what: &str) -> Result<Access> {
    let one = <[Access; 1]>::try_from(accesses(engine, within).await?).map(|[access]| access);
    one.map_err(|_| Error::input(format!("{what} is one person's, so --scope must name one scope")))
}

pub async fn profile(engine: &Engine, within: &Within) -> Result<Reply> {
    let access = &one_access(engine, within, "a profile").await?;
    let profile = engine.browse().profile(access, engine.now(), &engine.settings().zone).await?;
    Ok(Reply::new(slash::profile::lines(&profile), api::profile::to_json(&profile)))
}

fn message_json(message: &Message) -> Value {
    json!({
        "id": Id::Message(message.id),
        "role": message.role,
        "speaker": message.speaker,
        "text": message.text,
        "time": time::iso(message.said_at),
        "sources": [message.source],
    })
}

pub async fn show(engine: &Engine, id: &str) -> Result<Reply> {
    let found = engine.browse().inspect(id).await?;
    let message = || found.shown.item.message().map(message_json);
    let (mut data, label) =
        (found.fact.as_ref().map(facts::to_json).or_else(message).unwrap_or_default(), found.scope.label());
    let mut lines = why::describe(found.shown, &engine.settings().zone, usize::MAX);
    lines.insert(2, format!("Scope: {}", shown(&label)));
    data["history"] = found.versions.iter().map(facts::to_json).collect();
    data["scope"] = label.into();
    Ok(Reply::new(lines, data))
}
