//! Memories by kind, and messages, a page at a time.

use super::{
    frame::Page,
    parts::{empty, entries, heading, number, pager},
    visit::{View, Visit},
};
use crate::{
    Error, Result,
    memory::browse::pages::{KindCount, Memories},
    model::{id::Id, records::item::Item},
};
use language::claim::Kind;
use maud::{Markup, html};

const PAGE: usize = 50;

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
    let status = visit.query.get("status").unwrap_or_default();
    if !["", "past"].contains(&status) {
        return Err(Error::input("`status` is either `past` or left out"));
    }
    let paging = visit.paging(Id::memory, PAGE)?;
    let Memories { page, kinds } =
        visit.engine.browse().memories(&visit.scopes, kind, status == "past", paging).await?;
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
            (chip(link("", status), kind.is_none(), "all", Some(kinds.iter().map(|of| of.count).sum())))
            @for KindCount { kind: other, count } in &kinds {
                (chip(link(other.word(), status), kind == Some(*other), other.word(), Some(*count)))
            }
        }
        @if page.rows.is_empty() {
            (empty("No memories here", "Try another kind or scope."))
        } @else {
            .card { (entries(visit, page.rows.into_iter().map(Item::Memory))) }
        }
        (pager(visit, View::Memories, &[("kind", word), ("status", status)], page.next))
    };
    Ok(Page { view: View::Memories, title: "Memories", content })
}

pub async fn messages(visit: &Visit<'_>) -> Result<Page> {
    let page = visit.engine.browse().messages(&visit.scopes, visit.paging(Id::message, PAGE)?).await?;
    let content = html! {
        (heading("Messages", "What was said, with secrets taken out. The last to be stored come first."))
        @if page.rows.is_empty() {
            (empty("No messages here", "They are stored as you talk to your agent."))
        } @else {
            .card { (entries(visit, page.rows.into_iter().map(Item::Message))) }
        }
        (pager(visit, View::Messages, &[], page.next))
    };
    Ok(Page { view: View::Messages, title: "Messages", content })
}
