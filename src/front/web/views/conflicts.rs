//! Memories that contradict each other, with all the values of a subject side by side.

use crate::{
    Result,
    front::web::{
        entries::Entry,
        forms::{Action, button_for, changing},
        frame::Page,
        parts::{command, empty, heading, pager},
        visit::{View, Visit},
    },
    memory::facts::conflicts::Conflict,
    model::records::item::Item,
};
use maud::{Markup, html};

const PAGE: usize = 20;

fn side(visit: &Visit, item: &Item) -> Markup {
    let id = item.id().to_string();
    let below = match visit.in_tab() {
        true => command(&format!("/memory-conflicts {id}")),
        false => changing(visit, "buttons", &[("id", &id)], button_for(Action::Keep, "This one is right", item.text())),
    };
    Entry { below, ..Entry::of(item) }.render(visit)
}

pub fn question(Conflict { doubted, .. }: &Conflict) -> Markup {
    // A subject with a mark in it was made up to join two statements.
    html! { "Which is right" @if !doubted.subject.contains('#') { ": " bdi { (doubted.subject) } } "?" }
}

pub fn sides(visit: &Visit, Conflict { doubted, others }: Conflict) -> Markup {
    html! {
        ul.sides { @for memory in others.into_iter().chain([doubted]) { (side(visit, &Item::Memory(memory))) } }
        @if visit.in_tab() { p.quiet { "Send the command under the right one in the chat that it came from." } }
    }
}

pub fn card(visit: &Visit, conflict: Conflict) -> Markup {
    html! { section.card { h2 { (question(&conflict)) } (sides(visit, conflict)) } }
}

pub async fn show(visit: &Visit<'_>) -> Result<Page> {
    let page = visit.engine.browse().conflicts(&visit.scopes, visit.paging(PAGE).await?).await?;
    let content = html! {
        (heading("Conflicts", "Statements that cannot all hold, the latest first. The earlier one counts until you choose."))
        @if page.rows.is_empty() {
            (empty("No conflicts", "Nothing needs an answer. To mend something else, find it under Memories."))
        }
        .stack { @for conflict in page.rows { (card(visit, conflict)) } }
        (pager(visit, page.next))
    };
    Ok(Page::new(View::Conflicts, "Conflicts", content))
}
