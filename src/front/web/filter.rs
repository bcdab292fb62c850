//! The filter of a list: as a query gives it, and as a form.

use super::{
    forms::{asking, hidden},
    http::Fields,
    visit::{View, Visit},
};
use crate::{
    Error, Result,
    memory::browse::pages::{Filter, Listed},
    model::{
        limits,
        ports::Millis,
        time::{self, ALWAYS},
    },
};
use language::claim::Kind;
use maud::{Markup, html};
use std::ops::Range;

const NAMES: [&str; 5] = ["q", "kind", "from", "to", "about"];

pub fn is_set(query: &Fields) -> bool {
    NAMES.iter().any(|name| query.get(name).is_some())
}

/// From the start of the day `from` to the end of the day `to`.
pub fn period(visit: &Visit, query: &Fields) -> Result<Range<Millis>> {
    let day = |name: &str| {
        let read = |text: &str| text.parse().ok().and_then(|day| time::days(day, day, &visit.engine.settings().zone));
        let unreadable = || Error::input("a date is written like 2026-03-14");
        query.get(name).map(|text| read(text).ok_or_else(unreadable)).transpose()
    };
    Ok(day("from")?.map_or(ALWAYS.start, |day| day.start)..day("to")?.map_or(ALWAYS.end, |day| day.end))
}

pub async fn read<'a>(visit: &Visit<'_>, query: &'a Fields) -> Result<Filter<'a>> {
    let listed = match (query.get("view").and_then(View::from_word), query.get("status")) {
        (Some(View::Messages), _) => Listed::Messages,
        (Some(View::Memories), None) => Listed::Current,
        (Some(View::Memories), Some("past")) => Listed::Past,
        (Some(View::Memories), _) => return Err(Error::input("`status` is either `past` or left out")),
        _ => return Err(Error::input("that is no list of memories or messages")),
    };
    let kind = |word| Kind::from_word(word).ok_or_else(|| Error::input("there is no such kind of memory"));
    let words = query.get("q").unwrap_or_default().trim();
    limits::QUERY.check(words.len())?;
    let about = match query.get("about") {
        Some(id) => Some(visit.engine.browse().subject(&visit.scopes, id).await?),
        None => None,
    };
    Ok(Filter { listed, words, kind: query.get("kind").map(kind).transpose()?, period: period(visit, query)?, about })
}

pub fn form(visit: &Visit, view: View) -> Markup {
    let value = |name: &str| visit.query.get(name);
    let controls = html! {
        (hidden(["status", "about"].into_iter().filter_map(|name| Some((name, value(name)?)))))
        @if view != View::Conversations {
            label.grow { span { "Text" } input name="q" value=[value("q")] autocomplete="off" dir="auto"; }
        }
        @if view == View::Memories {
            label {
                span { "Kind" }
                select name="kind" {
                    option value="" { "any" }
                    @for kind in Kind::ALL { option selected[value("kind") == Some(kind.word())] { (kind.word()) } }
                }
            }
        }
        label { span { "From" } input type="date" name="from" value=[value("from")]; }
        label { span { "To" } input type="date" name="to" value=[value("to")]; }
        button { "Filter" }
        @if is_set(&visit.query) {
            a.button href=(visit.link(view, &[("status", value("status").unwrap_or_default())])) { "Clear" }
        }
    };
    asking(visit, view, "row filter", controls)
}
