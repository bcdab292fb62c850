//! One memory or message: what it says, where it came from, and what it was before.

use super::{
    forms::{self, Refused},
    frame::Page,
    parts::{entries, entry_with, scope_link, tags},
    visit::{View, Visit},
};
use crate::{
    Result,
    memory::{browse::item::Background, facts::history::History},
    model::{
        id::Id,
        limits,
        records::{item::Item, memory::Memory, message::Message, node::Node},
        sorting::sort_by_key,
        visible,
    },
};
use language::text;
use maud::{Markup, html};

/// How many of the latest versions are listed.
const VERSIONS: usize = 100;
/// How many characters of a source are shown on each side of the words that matter.
const AROUND: usize = 160;

fn source(visit: &Visit, message: Message, evidence: &str) -> Markup {
    let (before, after) = message.text.split_once(evidence).unwrap_or_default();
    let start = before.char_indices().rev().nth(AROUND).map_or(0, |(at, _)| at);
    let quote = html! {
        blockquote dir="auto" {
            @if start > 0 { "…" }
            (&before[start..]) mark { (text::clip(evidence, 4 * AROUND)) } (text::clip(after, AROUND))
        }
    };
    let (said_at, item) = (message.said_at, Item::Message(message));
    let link = html! { a href=(visit.link_to(item.id())) { code { (item.id()) } } };
    html! { li { (quote) p.meta { (tags(&item)) (visit.moment(said_at)) (link) } } }
}

fn timeline(visit: &Visit, memory: &Memory, mut versions: Vec<Memory>) -> Markup {
    versions.push(memory.clone());
    sort_by_key(&mut versions, |version| std::cmp::Reverse((version.last_seen, version.id)));
    html! {
        ol.timeline {
            @for version in versions.into_iter().take(VERSIONS).map(Item::Memory) {
                (entry_with(visit, &version, version.text(), Markup::default()))
            }
        }
    }
}

fn provenance(visit: &Visit, item: &Item, History { versions, sources }: History) -> Markup {
    html! {
        @if let Item::Memory(memory) = item {
            section.card {
                h2 { "Sources" }
                @if sources.is_empty() {
                    p.quiet {
                        @if memory.stored { "It was stored, imported or corrected on purpose." }
                        @else { "The messages that said it are gone." }
                    }
                }
                ul.entries { @for (message, evidence) in sources { (source(visit, message, &evidence)) } }
            }
            section.card {
                h2 { "History" }
                @if versions.is_empty() { p.quiet { "It has never changed." } }
                @else { (timeline(visit, memory, versions)) }
            }
        } @else {
            section.card {
                h2 { "Memories taken from it" }
                @if versions.is_empty() { p.quiet { "None. Search and recall find the message itself." } }
                (entries(visit, versions.into_iter().map(Item::Memory)))
            }
        }
    }
}

fn details(visit: &Visit, item: &Item, entities: &[Node]) -> Markup {
    html! {
        dl {
            dt { "Id" } dd { code { (item.id()) } }
            dt { "Scope" } dd { (scope_link(visit, item.scope(), View::Memories)) }
            @if let Item::Memory(memory) = item {
                dt { "Origin" } dd { (memory.origin.word()) }
                @if memory.value.is_some() { dt { "Subject" } dd { bdi { (memory.subject) } } }
                @if let Some(category) = &memory.category { dt { "Category" } dd { bdi { (category) } } }
                @if let Some(project) = &memory.project { dt { "Project" } dd { bdi { (project) } } }
                @if let Some(date) = &memory.event_date { dt { "Happens" } dd { (date) } }
                dt { "First said" } dd { (visit.moment(memory.first_seen)) }
                dt { "Last said" } dd { (visit.moment(memory.last_seen)) }
                dt { "Confidence" } dd { (format!("{:.0}%", memory.confidence * 100.0)) }
                dt { "Importance" } dd { (format!("{:.0}%", memory.importance * 100.0)) }
            } @else {
                dt { "Said" } dd { (visit.moment(item.time())) }
            }
            @if !entities.is_empty() {
                dt { "Entities" }
                dd.chips {
                    @for node in entities { a.chip href=(visit.link_to(Id::Node(node.id))) { bdi { (node.name) } } }
                }
            }
        }
    }
}

fn page(visit: &Visit, item: Item, background: Background, refused: Option<Refused>) -> Page {
    let Background { history, entities, shared } = background;
    let title = if item.memory().is_some() { "Memory" } else { "Message" };
    let content = html! {
        .columns {
            .stack {
                article.card {
                    h1.unseen { (title) }
                    p.meta { (tags(&item)) @if shared { span.tag { "shared" } } }
                    p.whole.short[item.text().len() < 240] dir="auto" { (text::clip(item.text(), limits::NOTE.most)) }
                    @for call in item.message().map(Message::calls).unwrap_or_default() {
                        p.whole { code { (call.name) " " (text::clip(&visible::json(call.arguments.clone()).to_string(), 2_000)) } }
                    }
                }
                (provenance(visit, &item, history))
            }
            .stack {
                section.card { h2 { "Change it" } (forms::offer(visit, &item, shared, refused)) }
                section.card { h2 { "Details" } (details(visit, &item, &entities)) }
            }
        }
    };
    Page { view: View::Item, title, content }
}

pub async fn show(visit: &Visit<'_>, id: &str, refused: Option<Refused<'_>>) -> Result<Page> {
    let item = visit.item(id).await?;
    let background = visit.engine.browse().background(&item).await?;
    Ok(page(visit, item, background, refused))
}
