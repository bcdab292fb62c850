//! The page that shows all that forgetting an item would erase, before anything is.

use super::{
    forms::{Action, commands, form},
    frame::Page,
    parts::{entries, heading},
    visit::{View, Visit},
};
use crate::{
    Error, Result,
    front::api::forget::parts,
    memory::curate::{Consent, Outcome, Report, Wish},
    model::records::item::Item,
};
use language::text;
use maud::html;

/// How many of the items that go with a forgotten one are listed.
const COPIES: usize = 100;

pub async fn forget(visit: &Visit<'_>, item: &Item, consent: Consent) -> Result<Report> {
    let (access, id) = (Vec::from_iter(visit.scopes.access_to(item.scope())), item.id().to_string());
    match visit.engine.curate().forget(&access, &Wish { ids: vec![&id], consent, ..Wish::default() }).await? {
        Outcome::Found(report) => Ok(report),
        Outcome::Unclear(_) => Err(Error::internal("an id gave candidates")),
    }
}

pub async fn confirm(visit: &Visit<'_>) -> Result<Page> {
    let item = visit.item(visit.query.get("id").unwrap_or_default()).await?;
    let id = item.id();
    let report = forget(visit, &item, Consent::None).await?;
    let copies = Vec::from_iter(parts(&report).into_iter().filter(|part| part.item.id() != id));
    let content = html! {
        (heading("Forget this?", "It is erased from Keepsake’s store, and cannot be brought back."))
        .stack {
            .card { (entries(visit, [item])) }
            @if !copies.is_empty() {
                section.card {
                    h2 { (text::count(copies.len(), "item goes", "items go")) " with it" }
                    @if copies.iter().any(|part| part.cuts.is_some()) {
                        p { "Of a longer text, only the words shown go." }
                    }
                    (entries(visit, copies.iter().take(COPIES).map(|part| part.shown())))
                    @if copies.len() > COPIES { p { "And " (copies.len() - COPIES) " more." } }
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
