//! Memories and messages as the entries of a list.

use super::{parts::scope_name, visit::Visit};
use crate::{
    Result,
    model::records::{
        item::Item,
        memory::{Memory, Status},
    },
};
use language::text;
use maud::{Markup, html};

/// How many characters of an item a list shows.
const EXCERPT: usize = 320;
/// The strongest reasons come first, and the rest would distract from them.
const REASONS: usize = 4;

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

pub struct Entry<'a> {
    pub item: &'a Item,
    /// They lead to the item.
    pub words: &'a str,
    pub is_shared: bool,
    /// What goes before the words, and below them.
    pub before: Markup,
    pub below: Markup,
}

impl<'a> Entry<'a> {
    pub fn of(item: &'a Item) -> Self {
        Self { item, words: item.text(), is_shared: false, before: Markup::default(), below: Markup::default() }
    }

    pub fn render(self, visit: &Visit) -> Markup {
        let Self { item, words, is_shared, before, below } = self;
        let words = text::one_line(&text::clip(words, EXCERPT));
        html! {
            li.past[item.is_outdated()] {
                (before)
                .entry {
                    a.words href=(visit.link_to(item.id())) dir="auto" {
                        @if words.is_empty() { "(a tool call)" } @else { (words) }
                    }
                    p.meta {
                        (tags(item))
                        @if is_shared { span.tag.good { "shared" } }
                        (scope_name(visit, item.scope()))
                        @if item.message().is_some() { (visit.moment(item.time())) } @else { (visit.day(item.time())) }
                    }
                    (below)
                }
            }
        }
    }
}

/// `entries` as a list, with those marked that are shared.
pub async fn list(visit: &Visit<'_>, entries: Vec<Entry<'_>>) -> Result<Markup> {
    let shared = visit.engine.browse().shared_among(entries.iter().map(|entry| entry.item)).await?;
    let is_shared = |item: &Item| item.id().memory().is_some_and(|row| shared.contains(&row));
    Ok(html! {
        @if !entries.is_empty() {
            ul.entries {
                @for entry in entries { (Entry { is_shared: is_shared(entry.item), ..entry }.render(visit)) }
            }
        }
    })
}

pub async fn list_of(visit: &Visit<'_>, items: &[Item]) -> Result<Markup> {
    list(visit, items.iter().map(Entry::of).collect()).await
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
