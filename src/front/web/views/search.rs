//! Search, with the reasons for each rank.

use crate::{
    Result,
    front::web::{
        entries::{Entry, list, reasons},
        frame::Page,
        parts::{empty, heading},
        visit::{View, Visit},
    },
    memory::{browse::search::MOST_SCOPES, recall::Hit},
    model::limits,
};
use language::text;
use maud::html;

const HITS: usize = 30;

pub async fn show(visit: &Visit<'_>) -> Result<Page> {
    let words = visit.query.get("q").unwrap_or_default().trim();
    limits::QUERY.check(words.len())?;
    let hits = if words.is_empty() {
        Vec::new()
    } else {
        visit.engine.browse().search_shown(&visit.scopes, words, HITS).await?
    };
    let quotes = Vec::from_iter(hits.iter().map(Hit::quote));
    let entries = hits.iter().zip(&quotes).map(|(hit, words)| Entry {
        words,
        below: reasons(hit.score, &hit.reasons),
        ..Entry::of(&hit.item)
    });
    let found = format!("{}, the highest score first.", text::count(hits.len(), "result", "results"));
    let content = html! {
        (heading("Search", if hits.is_empty() { "Memories and messages, as the agent finds them." } else { &found }))
        @if visit.scopes.too_many_to_search() {
            p.notice { "Only the " (MOST_SCOPES) " largest scopes were searched. Choose a scope to search another." }
        }
        @if words.is_empty() {
            (empty("What are you looking for?", "Type a few words or a question into the box above."))
        } @else if hits.is_empty() {
            (empty("Nothing found", "Try other words, or another scope."))
        } @else {
            .card { (list(visit, entries.collect()).await?) }
        }
    };
    Ok(Page::new(View::Search, "Search", content))
}
