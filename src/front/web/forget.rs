//! The page that shows all that forgetting an item would erase, before anything is.

use super::{
    forms::{Action, commands, form},
    frame::Page,
    parts::{entries, heading},
    visit::{View, Visit},
};
use crate::Result;
use language::text;
use maud::html;

/// How many of the items that go with a forgotten one are listed.
const COPIES: usize = 100;

pub async fn confirm(visit: &Visit<'_>) -> Result<Page> {
    let item = visit.item(visit.query.get("id").unwrap_or_default()).await?;
    let id = item.id();
    let copies = visit.engine.browse().erased_with(&item).await?;
    let content = html! {
        (heading("Forget this?", "It is erased from Keepsake’s store, and cannot be brought back."))
        .stack {
            .card { (entries(visit, [item])) }
            @if !copies.is_empty() {
                section.card {
                    h2 { (text::count(copies.len(), "item goes", "items go")) " with it" }
                    (entries(visit, copies.into_iter().take(COPIES)))
                }
            }
            @if visit.in_tab() {
                (commands(id, false))
            } @else {
                .buttons {
                    a.button href=(visit.link_to(id)) { "Cancel" }
                    (form(visit, Action::Forget, id, html! { button.primary.danger { "Forget for good" } }))
                }
            }
        }
    };
    Ok(Page { view: View::Forget, title: "Forget", content })
}
