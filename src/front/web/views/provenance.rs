//! Where a memory came from and what it was before, or what was taken from a message.

use crate::{
    front::web::{
        entries::{Entry, tags},
        parts::card,
        visit::{View, Visit},
    },
    memory::{
        browse::{entities::is_speaker, item::VERSIONS},
        facts::history::History,
    },
    model::{
        id::Id,
        records::{item::Item, memory::Memory, message::Message, node::Node},
        sorting::sort_by_key,
    },
};
use language::text;
use maud::{Markup, html};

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
    let link = html! { a href=(visit.link_to(item.id())) { "In its conversation" } };
    html! { li { .entry { (quote) p.meta { (tags(&item)) (visit.moment(said_at)) (link) } } } }
}

fn timeline(visit: &Visit, memory: &Memory, mut versions: Vec<Memory>) -> Markup {
    versions.push(memory.clone());
    sort_by_key(&mut versions, |version| std::cmp::Reverse((version.last_seen, version.id)));
    let has_more = versions.len() >= VERSIONS;
    html! {
        @if has_more { p.quiet { "The latest " (VERSIONS) ". The others are under Memories, Past." } }
        ol.timeline {
            @for version in versions.into_iter().take(VERSIONS).map(Item::Memory) {
                (Entry::of(&version).render(visit))
            }
        }
    }
}

pub fn cards(visit: &Visit, item: &Item, History { versions, sources }: History) -> Markup {
    let Item::Memory(memory) = item else {
        let content = html! {
            @if versions.is_empty() { p.quiet { "None. Search and recall find the message itself." } }
            @else { ul.entries { @for fact in versions.into_iter().map(Item::Memory) { (Entry::of(&fact).render(visit)) } } }
        };
        return card("Memories taken from it", None, content);
    };
    let sources = html! {
        @if !sources.is_empty() { ul.entries { @for (message, evidence) in sources { (source(visit, message, &evidence)) } } }
        @else if memory.stored { p.quiet { "It was stored, imported or corrected on purpose." } }
        @else { p.quiet { "The messages that said it are gone." } }
    };
    let history = html! {
        @if versions.is_empty() { p.quiet { "It has never changed." } } @else { (timeline(visit, memory, versions)) }
    };
    html! { (card("Sources", None, sources)) (card("History", None, history)) }
}

pub fn details(visit: &Visit, item: &Item, entities: &[Node]) -> Markup {
    let entities = Vec::from_iter(entities.iter().filter(|node| !is_speaker(node)));
    html! {
        dl {
            dt { "Id" } dd { code { (item.id()) } }
            @if let Some(scope) = visit.scopes.get(item.scope()) {
                dt { "Scope" } dd { a href=(visit.link_in(Some(scope), View::Overview, &[])) { bdi { (scope.label()) } } }
            }
            @if let Item::Memory(memory) = item {
                dt { "Origin" } dd { (memory.origin.word()) }
                @if memory.value.is_some() && !memory.subject.contains('#') { dt { "Subject" } dd { bdi { (memory.subject) } } }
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
                dt { "Names" }
                dd.chips {
                    @for node in entities { a.chip href=(visit.link_to(Id::Node(node.id))) { bdi { (node.name) } } }
                }
            }
        }
    }
}
