//! Memories by kind, and messages, a page at a time.

use super::{
    frame::Page,
    parts::{cut, empty, entries, heading, number, pager},
    visit::{View, Visit},
};
use crate::{
    Error, Result,
    id::Id,
    store::{
        Db,
        items::Item,
        memories::{Kind, Status},
    },
};
use maud::{Markup, html};

const PAGE: usize = 50;
const PAST: &[Status] = &[Status::Superseded, Status::Rejected, Status::Merged, Status::Expired, Status::Revised];

fn chip(link: String, chosen: bool, name: &str, count: Option<i64>) -> Markup {
    html! {
        a.chip href=(link) aria-current=[chosen.then_some("true")] {
            (name) @if let Some(count) = count { " " span { (number(count)) } }
        }
    }
}

pub async fn memories(visit: &Visit<'_>) -> Result<Page> {
    let read_kind = |word| Kind::from_word(word).ok_or_else(|| Error::input("there is no such kind of memory"));
    let kind = visit.query.get("kind").map(read_kind).transpose()?;
    let (status, statuses) = match visit.query.get("status") {
        None => ("", &[Status::Active][..]),
        Some("past") => ("past", PAST),
        Some(_) => return Err(Error::input("`status` is either `past` or left out")),
    };
    let (scopes, before) = (visit.shown(), visit.before(Id::memory)?);
    let read = async |db: Db<'_>| {
        let page = db.page_of_memories(&scopes, statuses, kind, before, PAGE + 1).await?;
        Ok((db.count_kinds(&scopes, statuses).await?, page))
    };
    let (kinds, mut memories) = visit.engine.store.read(read).await?;
    let next = cut(&mut memories, PAGE).map(|last| Id::Memory(last.id).to_string());
    let word = kind.map(Kind::word).unwrap_or_default();
    let link = |kind, status| visit.link(View::Memories, &[("kind", kind), ("status", status)]);
    let content = html! {
        .split {
            (heading("Memories", "Facts taken from conversations, and notes stored on purpose. The newest come first."))
            nav.chips aria-label="Status" {
                (chip(link(word, ""), status.is_empty(), "Current", None))
                (chip(link(word, "past"), !status.is_empty(), "Past", None))
            }
        }
        nav.chips aria-label="Kinds" {
            (chip(link("", status), kind.is_none(), "all", Some(kinds.iter().map(|(_, count)| count).sum())))
            @for (other, count) in &kinds {
                (chip(link(other.word(), status), kind == Some(*other), other.word(), Some(*count)))
            }
        }
        @if memories.is_empty() {
            (empty("No memories here", "Try another kind or scope."))
        } @else {
            .card { (entries(visit, memories.into_iter().map(Item::Memory))) }
        }
        (pager(visit, View::Memories, &[("kind", word), ("status", status)], next))
    };
    Ok(Page { view: View::Memories, title: "Memories", content })
}

pub async fn messages(visit: &Visit<'_>) -> Result<Page> {
    let (scopes, before) = (visit.shown(), visit.before(Id::message)?);
    let mut messages = visit.engine.store.read(async |db| db.page_of_messages(&scopes, before, PAGE + 1).await).await?;
    let next = cut(&mut messages, PAGE).map(|last| Id::Message(last.id).to_string());
    let content = html! {
        (heading("Messages", "What was said, with secrets taken out. The last to be stored come first."))
        @if messages.is_empty() {
            (empty("No messages here", "They are stored as you talk to your agent."))
        } @else {
            .card { (entries(visit, messages.into_iter().map(Item::Message))) }
        }
        (pager(visit, View::Messages, &[], next))
    };
    Ok(Page { view: View::Messages, title: "Messages", content })
}
