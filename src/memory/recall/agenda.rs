//! The agenda as entries of a block.

use super::{Hit, answer::Answer, hit::Told};
use crate::{
    Result,
    memory::agenda::{
        entry::Entry,
        listing::{self, Asked, Listing},
    },
    model::{ports::Millis, records::plan::State, scope::ScopeId, time},
    store::Db,
};
use jiff::{civil::Date, tz::TimeZone};
use language::{
    plans::list_named,
    requests::{Request, Wanted},
    terms::{Term, terms},
    text,
};

/// How many items that are due open a session.
const DUE: usize = 6;
/// A longer agenda is narrowed to the items that have a word of the prompt, if any does.
const SHORT: usize = 15;

pub fn hit(entry: Entry, today: Date) -> Hit {
    let told = Told { remark: entry.when(today), id: Some(entry.id), text: entry.text };
    Hit::told(entry.item, told, entry.sources, "is on the agenda")
}

pub async fn due(db: Db<'_>, scopes: &[ScopeId], now: Millis, zone: &TimeZone) -> Result<Vec<Hit>> {
    let due = listing::due(db, scopes, now, zone).await?.into_iter().take(DUE);
    Ok(due
        .map(|entry| Hit { reasons: vec!["is due within a day".to_owned()], ..hit(entry, time::date(now, zone)) })
        .collect())
}

fn has_any(text: &str, words: &[Term]) -> bool {
    terms(text).iter().any(|term| words.contains(term))
}

/// Without a language model, what has a day and no hour may be a deadline as well as an event.
fn may_be_task(entry: &Entry, today: Date) -> bool {
    const SOON_DAYS: i32 = 14;
    let is_soon = entry.day.is_some_and(|day| (day - today).get_days() <= SOON_DAYS);
    entry.item.message().is_some() && entry.plan.time.is_none() && entry.plan.repeats.is_none() && is_soon
}

/// Whether `entry` is of the sort that `request` asks for.
fn is_wanted(entry: &Entry, request: &Request, today: Date) -> bool {
    let list = entry.plan.list.as_deref();
    match request.wanted {
        Wanted::List(Some(name)) => list.is_some_and(|list| list.contains(name) || list_named(list) == Some(name)),
        Wanted::List(None) => list.is_some_and(|list| has_any(list, &request.narrowing)),
        Wanted::Tasks => entry.plan.task || may_be_task(entry, today),
        _ => entry.day.is_some(),
    }
}

/// One entry for all that has been ticked off a list since its open items were put on it. It names none of them, or
/// a hasty reader would get them again.
fn ticked_off(open: &[Entry], mut off: Vec<Entry>) -> Option<Hit> {
    let since = open.iter().map(|entry| entry.item.time()).min()?;
    off.retain(|entry| entry.item.time() >= since);
    let (last, count) = (off.pop()?, off.len() + 1);
    let text = format!("{} off it since", text::count(count, "other item has come", "other items have come"));
    let told = Told { id: Some(last.id), remark: format!("{} list", last.plan.list?), text };
    Some(Hit::told(last.item, told, last.sources, "has changed the list"))
}

pub async fn answer(db: Db<'_>, scopes: &[ScopeId], request: &Request, now: Millis, zone: &TimeZone) -> Result<Answer> {
    let today = time::date(now, zone);
    let days = request.days.as_ref().map(|days| today.max(*days.start())..=*days.end());
    let Listing { mut open, mut off, has_more } =
        listing::read(db, scopes, &Asked { days, list: None }, now, zone).await?;
    for entries in [&mut open, &mut off] {
        entries.retain(|entry| is_wanted(entry, request, today) && !entry.item.is_from_tool());
    }
    let is_named = |entry: &Entry| {
        has_any(
            &format!("{} {}", entry.text, entry.item.memory().map_or("", |memory| &memory.keys)),
            &request.narrowing,
        )
    };
    let any_is_named = open.iter().any(is_named);
    if (open.len() > SHORT || !request.is_sure) && any_is_named {
        open.retain(is_named);
    }
    let closing = match request.wanted {
        Wanted::List(_) => Vec::from_iter(ticked_off(&open, off)),
        // Somebody who still counts on it must hear that it is off.
        Wanted::Agenda if request.days.is_some() && request.is_sure => {
            let off = off.into_iter().filter(|entry| entry.plan.state != State::Done).map(|entry| hit(entry, today));
            let apart = |mut hit: Hit| {
                hit.told.iter_mut().for_each(|told| told.remark.insert_str(0, "NOT on those days, "));
                hit
            };
            off.map(apart).collect()
        }
        _ => Vec::new(),
    };
    let hits = Vec::from_iter(open.into_iter().map(|entry| hit(entry, today)).chain(closing));
    // "My schedule at the bakery" may be no plan at all.
    let may_be_other = request.wanted == Wanted::Agenda && request.days.is_none() && !any_is_named;
    // A search would bring what has long been done.
    let is_whole = request.is_sure && (request.narrowing.is_empty() || !(hits.is_empty() || may_be_other));
    Ok(Answer { hits, is_whole, rest: Some("memory_agenda"), has_more })
}
