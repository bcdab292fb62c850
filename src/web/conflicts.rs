//! Memories that contradict each other, side by side.

use super::{
    actions::{Action, form},
    frame::Page,
    parts::{command, cut, empty, entry_with, heading, pager},
    visit::{View, Visit},
};
use crate::{
    Result,
    facts::conflicts::Conflict,
    id::Id,
    store::{Db, items::Item, memories::Status},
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

pub async fn show(visit: &Visit<'_>) -> Result<Page> {
    let (scopes, before) = (visit.shown(), visit.before(Id::memory)?);
    let read = async |db: Db<'_>| {
        let mut conflicts = Vec::new();
        for doubted in db.page_of_memories(&scopes, &[Status::Pending], None, before, PAGE + 1).await? {
            conflicts.push(Conflict::of(db, doubted).await?);
        }
        Ok(conflicts)
    };
    let mut conflicts = visit.engine.store.read(read).await?;
    let next = cut(&mut conflicts, PAGE).map(|last| Id::Memory(last.doubted.id).to_string());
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
    Ok(Page { view: View::Conflicts, title: "Conflicts", content })
}
