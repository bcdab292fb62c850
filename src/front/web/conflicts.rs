//! Memories that contradict each other, side by side.

use super::{
    forms::{Action, form},
    frame::Page,
    parts::{command, empty, entry_with, heading, pager},
    visit::{View, Visit},
};
use crate::{
    Result,
    memory::{browse::pages::Paged, facts::conflicts::Conflict},
    model::{id::Id, records::item::Item},
};
use maud::{Markup, html};

const PAGE: usize = 20;

fn side(visit: &Visit, item: Item) -> Markup {
    let choice = match visit.in_tab() {
        true => command(&format!("/memory-conflicts {}", item.id())),
        false => form(visit, Action::Keep, item.id(), html! { button { "This one is right" } }),
    };
    entry_with(visit, &item, item.text(), choice)
}

fn page(visit: &Visit, Paged { rows: conflicts, next }: Paged<Conflict>) -> Page {
    let content = html! {
        (heading("Conflicts", "Statements that cannot both hold. The earlier one counts until you say which is right."))
        @if conflicts.is_empty() {
            (empty("No conflicts", "Nothing that is remembered contradicts anything else."))
        } @else if visit.in_tab() {
            p.notice {
                "Send the command under the right one in the chat that it came from, or choose with buttons in "
                code { "openclaw keepsake ui" } "."
            }
        }
        .stack {
            @for Conflict { doubted, held } in conflicts {
                section.card {
                    h2 { bdi { (doubted.subject) } }
                    ul.sides {
                        @for memory in held.into_iter().chain([doubted]) { (side(visit, Item::Memory(memory))) }
                    }
                }
            }
        }
        (pager(visit, View::Conflicts, &[], next))
    };
    Page { view: View::Conflicts, title: "Conflicts", content }
}

pub async fn show(visit: &Visit<'_>) -> Result<Page> {
    let paging = visit.paging(Id::memory, PAGE)?;
    Ok(page(visit, visit.engine.browse().conflicts(&visit.scopes, paging).await?))
}
