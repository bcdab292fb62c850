//! The first page: how much is remembered, how it grew, and how fast the tools are.

use super::{
    charts,
    frame::Page,
    parts::{empty, entries, number},
    visit::{View, Visit},
};
use crate::{
    Result,
    memory::browse::overview::Overview,
    model::records::{item::Item, latency::DAYS_KEPT},
};
use maud::{Markup, html};

const LATEST: usize = 7;

fn tile(visit: &Visit, view: View, count: i64, [one, many]: [&str; 2]) -> Markup {
    html! {
        a.card.tile href=(visit.link(view, &[])) {
            strong { (number(count)) } " " (if count == 1 { one } else { many })
        }
    }
}

fn content(visit: &Visit, overview: Overview) -> Markup {
    let Overview { kinds, messages, entities, latest, memories_added, messages_added, today, tools } = overview;
    let kind_link = |kind: &str| visit.link(View::Memories, &[("kind", kind)]);
    html! {
        h1.unseen { "Overview" }
        .stack {
            .tiles {
                (tile(visit, View::Memories, kinds.iter().map(|of| of.count).sum(), ["memory", "memories"]))
                (tile(visit, View::Messages, messages, ["message", "messages"]))
                (tile(visit, View::Entities, entities, ["entity", "entities"]))
                (tile(visit, View::Conflicts, visit.scopes.conflicts(), ["conflict", "conflicts"]))
            }
            @if memories_added.is_empty() && messages_added.is_empty() {
                (empty("Nothing is remembered yet", "Talk to your agent, or run “openclaw keepsake import”."))
            } @else {
                section.card {
                    h2 { "Growth" }
                    .pair {
                        (charts::growth("Memories", &memories_added, today))
                        (charts::growth("Messages", &messages_added, today))
                    }
                }
            }
            .columns {
                section.card {
                    h2 { "Latest memories" }
                    @if latest.is_empty() { p.quiet { "None yet." } }
                    (entries(visit, latest.into_iter().map(Item::Memory)))
                }
                .stack {
                    @if !kinds.is_empty() { section.card { h2 { "By kind" } (charts::kinds(&kinds, kind_link)) } }
                    section.card {
                        h2 { "Tool latency" }
                        p.quiet {
                            @if tools.is_empty() { "No calls in the last " (DAYS_KEPT) " days." }
                            @else { "The last " (DAYS_KEPT) " days, all scopes, log scale." }
                        }
                        @if !tools.is_empty() { (charts::latency(&tools)) }
                    }
                }
            }
        }
    }
}

pub async fn show(visit: &Visit<'_>) -> Result<Page> {
    let overview = visit.engine.browse().overview(&visit.scopes, LATEST).await?;
    Ok(Page { view: View::Overview, title: "Overview", content: content(visit, overview) })
}
