//! How much is remembered, how it grew, and how fast the tools are.

use crate::{
    Result,
    front::web::{
        drawing::charts,
        frame::Page,
        parts::{card, empty, heading, number},
        visit::{View, Visit},
    },
    memory::browse::totals::Totals,
    model::records::latency::DAYS_KEPT,
};
use maud::{Markup, html};

fn tile(visit: &Visit, view: View, count: i64, [one, many]: [&str; 2]) -> Markup {
    html! {
        a.card.tile href=(visit.link(view, &[])) {
            strong { (number(count)) } " " (if count == 1 { one } else { many })
        }
    }
}

pub async fn show(visit: &Visit<'_>) -> Result<Page> {
    let Totals { kinds, messages, entities, memories_added, messages_added, today, tools } =
        visit.engine.browse().totals(&visit.scopes).await?;
    let growth = html! {
        .pair { (charts::growth("Memories", &memories_added, today)) (charts::growth("Messages", &messages_added, today)) }
    };
    let latency = html! {
        p.quiet {
            @if tools.is_empty() { "No calls in the last " (DAYS_KEPT) " days." }
            @else { "The last " (DAYS_KEPT) " days, on a log scale." }
        }
        @if !tools.is_empty() { (charts::latency(&tools)) }
    };
    let content = html! {
        (heading("Totals", &format!("Of {}.", visit.scopes.chosen().map_or("all scopes".to_owned(), |scope| scope.label()))))
        .stack {
            .tiles {
                (tile(visit, View::Memories, kinds.iter().map(|of| of.count).sum(), ["memory", "memories"]))
                (tile(visit, View::Messages, messages, ["message", "messages"]))
                (tile(visit, View::People, entities, ["entity", "entities"]))
                (tile(visit, View::Conflicts, visit.scopes.conflicts(), ["conflict", "conflicts"]))
            }
            @if memories_added.is_empty() && messages_added.is_empty() {
                (empty("Nothing is remembered yet", "Talk to your agent, or run “openclaw keepsake import”."))
            } @else {
                (card("Growth", None, growth))
            }
            .pair {
                @if !kinds.is_empty() {
                    (card("By kind", None, charts::kinds(&kinds, |kind| visit.link(View::Memories, &[("kind", kind)]))))
                }
                (card("Tool latency", None, latency))
            }
        }
    };
    Ok(Page::new(View::Totals, "Totals", content))
}
