//! The first page: how much is remembered, how it grew, and how fast the tools are.

use super::{
    charts,
    frame::Page,
    parts::{empty, entries, number},
    visit::{View, Visit},
};
use crate::{
    Result,
    store::{Db, items::Item, latency::DAYS_KEPT, memories::Status},
    time::{self, DAY, SECOND},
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

pub async fn show(visit: &Visit<'_>) -> Result<Page> {
    let (scopes, now) = (visit.shown(), visit.engine.now());
    let offset = i64::from(time::zoned(now, &visit.engine.settings.zone).offset().seconds()) * SECOND;
    let read = async |db: Db<'_>| {
        let kinds = db.count_kinds(&scopes, &[Status::Active]).await?;
        let latest = db.page_of_memories(&scopes, &[Status::Active], None, None, LATEST).await?;
        let (memories, messages) = db.growth(&scopes, offset).await?;
        let tools = db.latencies(now).await?;
        let today = (now + offset) / DAY;
        let kind_link = |kind: &str| visit.link(View::Memories, &[("kind", kind)]);
        Ok(html! {
            h1.unseen { "Overview" }
            .stack {
                .tiles {
                    (tile(visit, View::Memories, kinds.iter().map(|(_, count)| count).sum(), ["memory", "memories"]))
                    (tile(visit, View::Messages, db.totals(&scopes).await?.messages, ["message", "messages"]))
                    (tile(visit, View::Entities, db.count_entities(&scopes).await?, ["entity", "entities"]))
                    (tile(visit, View::Conflicts, visit.conflicts, ["conflict", "conflicts"]))
                }
                @if memories.is_empty() && messages.is_empty() {
                    (empty("Nothing is remembered yet", "Talk to your agent, or run “openclaw keepsake import”."))
                } @else {
                    section.card {
                        h2 { "Growth" }
                        .pair {
                            (charts::growth("Memories", &memories, today))
                            (charts::growth("Messages", &messages, today))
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
        })
    };
    Ok(Page { view: View::Overview, title: "Overview", content: visit.engine.store.read(read).await? })
}
