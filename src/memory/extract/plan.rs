//! What an operation of the language model means for the agenda.

use super::reply::field;
use crate::model::records::{
    memory::Memory,
    plan::{Plan, Repeats, State},
};
use jiff::civil::Date;
use language::{
    claim::{Claim, Kind},
    text,
};
use screen::Screen;
use serde_json::Value;

const LIST_CHARS: usize = 40;

/// The plan of a memory that closes `old`. For a recurring item it closes one day, unless all of it is cancelled.
pub fn closing(claim: &mut Claim, old: &Memory, state: State, today: Date) -> Option<Plan> {
    let before = old.planned()?;
    let once = before.day_closed(old.day(), state, claim.event_date, today);
    claim.event_date = if state == State::Done { once.or(claim.event_date) } else { once.or(old.day()) };
    claim.until = None;
    Some(Plan { state, repeats: None, once_of: once.map(|_| old.first_mark()), ..before })
}

/// The plan of a memory that is added, or that updates `old`, from which it takes what `item` does not give anew.
pub fn open(item: &Value, claim: &mut Claim, old: Option<&Memory>, today: Date, screen: &Screen) -> Option<Plan> {
    let carries_on = |old: &&Memory| matches!(claim.kind, Kind::Todo | Kind::Event) || claim.kind == old.kind;
    let old = old
        .filter(carries_on)
        .and_then(|old| Some((old.day(), old.planned().filter(|plan| plan.state == State::Open)?)));
    let (old_day, before) = old.unwrap_or_default();
    let word = |key: &str| field(item, key, screen).map(|word| word.to_lowercase());
    let repeats = word("repeats").and_then(|word| word.parse().ok()).or(before.repeats);
    let starts_now = matches!(repeats, Some(Repeats::Daily | Repeats::On(_)));
    let day = claim.event_date.or(old_day).or(starts_now.then_some(today));
    let list = word("list").map(|list| text::clip(list.trim_end_matches(" list"), LIST_CHARS)).or(before.list);
    let (repeats, until) = (repeats.filter(|_| day.is_some()), word("until").and_then(|day| day.parse::<Date>().ok()));
    let task = claim.kind == Kind::Todo || list.is_some();
    let is_ahead = claim.kind == Kind::Event && day.is_some() && until.max(day) >= Some(today);
    if !(task || is_ahead || repeats.is_some()) {
        return None;
    }
    // "9:30" lacks a digit that the parser wants.
    let time =
        word("time").and_then(|time| format!("{time:0>5}").parse().ok()).or(before.time).filter(|_| day.is_some());
    let last_day = until.filter(|&last| !task && repeats.is_none() && Some(last) > day);
    // A task is not over for its day having passed.
    claim.event_date = day.or(until.filter(|_| task));
    claim.until = until.filter(|_| repeats.is_some());
    claim.kind = if task { Kind::Todo } else { claim.kind };
    Some(Plan { task, time, last_day, repeats, list, ..Plan::default() })
}
