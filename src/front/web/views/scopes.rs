//! Finding a scope where the menu cannot list them all.

use crate::front::web::{
    frame::{Page, scope_filter},
    parts::{empty, heading, number},
    visit::{View, Visit},
};
use maud::html;

const LISTED: usize = 200;

pub fn show(visit: &Visit) -> Page {
    let name = visit.query.get("name").unwrap_or_default();
    let view = visit.query.get("for").and_then(View::from_word).unwrap_or(View::Overview);
    let letters = name.trim().to_lowercase();
    let found = Vec::from_iter(visit.scopes.iter().filter(|scope| scope.label().to_lowercase().contains(&letters)));
    let content = html! {
        (heading("Scopes", "Each person and each group has a memory of their own. The owner’s comes first, then the largest."))
        .stack {
            (scope_filter(visit, view, name))
            @if found.is_empty() { (empty("No scope has that name", "Try a part of it, such as the channel or the end of an id.")) }
            nav.chips aria-label="Scopes" {
                @for scope in found.iter().take(LISTED) {
                    a.chip href=(visit.link_in(Some(scope), view, &[])) { bdi { (scope.label()) } }
                }
            }
            @if found.len() > LISTED {
                p.quiet { (LISTED) " of " (number(found.len() as i64)) ". Type more of the name to find the others." }
            }
        }
    };
    Page::new(View::Scopes, "Scopes", content)
}
