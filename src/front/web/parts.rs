//! Pieces that several views share.

use super::visit::{View, Visit};
use crate::model::{
    id::Id,
    records::{
        item::Item,
        memory::{Memory, Status},
    },
    scope::ScopeId,
};
use language::text;
use maud::{Markup, html};

/// How many characters of an item a list shows.
const EXCERPT: usize = 320;
/// The strongest reasons come first, and the rest would distract from them.
const REASONS: usize = 4;

/// With commas between the thousands.
pub fn number(value: i64) -> String {
    if value < 1000 { value.to_string() } else { format!("{},{:03}", number(value / 1000), value % 1000) }
}

/// Makes a sentence of an error message, which has neither a capital nor a full stop.
pub fn sentence(message: &str) -> String {
    let first = message.ceil_char_boundary(1);
    format!("{}{}.", message[..first].to_uppercase(), message[first..].trim_end_matches('.'))
}

pub fn heading(title: &str, lead: &str) -> Markup {
    html! { hgroup { h1 { (title) } p { (lead) } } }
}

pub fn empty(title: &str, advice: &str) -> Markup {
    html! { section.empty { h2 { (title) } p { (advice) } } }
}

pub fn command(line: &str) -> Markup {
    html! { code.command { (line) } }
}

fn status_name(status: Status) -> &'static str {
    match status {
        Status::Active => "current",
        Status::Pending => "in conflict",
        Status::Revised => "earlier wording",
        other => other.word(),
    }
}

fn memory_tags(memory: &Memory) -> Markup {
    html! {
        span class={ "tag kind " (memory.kind.word()) } { (memory.kind.word()) }
        @if memory.status != Status::Active { span.tag.warn { (status_name(memory.status)) } }
        @if memory.pinned { span.tag { "pinned" } }
    }
}

pub fn tags(item: &Item) -> Markup {
    html! {
        @match item {
            Item::Memory(memory) => {
                (memory_tags(memory))
                @if let Some(speaker) = &memory.speaker { bdi { (text::clip(speaker, 60)) } }
            }
            Item::Message(message) => {
                span.tag { (message.role.word()) " message" }
                @if item.is_outdated() { span.tag.warn { "outdated" } }
                @if let Some(speaker) = &message.speaker { bdi { (text::clip(speaker, 60)) } }
            }
        }
        @if item.message().is_some_and(|message| message.is_foreign()) { span.tag.warn { "not the sender’s words" } }
        @else if item.is_from_tool() { span.tag.warn { "from a tool, untrusted" } }
    }
}

pub fn scope_link(visit: &Visit, id: ScopeId, view: View) -> Markup {
    let Some(scope) = visit.scopes.get(id) else { return Markup::default() };
    html! { a href=(visit.link_in(Some(scope), view, &[])) { bdi { (scope.label()) } } }
}

/// An entry of a list: `words` lead to the item, and `more` goes below.
pub fn entry_with(visit: &Visit, item: &Item, words: &str, more: Markup) -> Markup {
    let words = text::one_line(&text::clip(words, EXCERPT));
    html! {
        li.past[item.is_outdated()] {
            a.words href=(visit.link_to(item.id())) dir="auto" {
                @if words.is_empty() { "(a tool call)" } @else { (words) }
            }
            p.meta {
                (tags(item))
                @if let Some(scope) = visit.scopes.get(item.scope()) { bdi { (scope.label()) } }
                (visit.day(item.time()))
                code { (item.id()) }
            }
            (more)
        }
    }
}

pub fn entries(visit: &Visit, items: impl IntoIterator<Item = Item>) -> Markup {
    html! { ul.entries { @for item in items { (entry_with(visit, &item, item.text(), Markup::default())) } } }
}

/// Why an item was ranked as it was. The score is from 0 to 1.
pub fn reasons(score: f64, reasons: &[String]) -> Markup {
    html! {
        p.reasons {
            span.score {
                svg aria-hidden="true" {
                    rect.track width="100%" height="100%" {}
                    rect width={ (format!("{:.0}%", score.clamp(0.0, 1.0) * 100.0)) } height="100%" {}
                }
                span.unseen { "Score " }
                (format!("{score:.2}"))
            }
            bdi { (reasons[..reasons.len().min(REASONS)].join(" · ")) }
        }
    }
}

/// Links to the first and the next page of a list that is sorted by id.
pub fn pager(visit: &Visit, view: View, filters: &[(&str, &str)], next: Option<Id>) -> Markup {
    html! {
        @if next.is_some() || visit.query.get("before").is_some() {
            nav.pager aria-label="Pages" {
                @if visit.query.get("before").is_some() { a.button href=(visit.link(view, filters)) { "← Newest" } }
                @if let Some(before) = next {
                    @let link = visit.link(view, &[filters, &[("before", &before.to_string())]].concat());
                    a.button rel="next" href=(link) { "Older →" }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_set_off() {
        for (value, shown) in [(0, "0"), (999, "999"), (1_000, "1,000"), (20_045, "20,045"), (1_002_003, "1,002,003")] {
            assert_eq!(number(value), shown);
        }
    }

    #[test]
    fn a_message_becomes_a_sentence() {
        for (message, shown) in
            [("no such page", "No such page."), ("it failed.", "It failed."), ("étrange", "Étrange.")]
        {
            assert_eq!(sentence(message), shown);
        }
    }
}
