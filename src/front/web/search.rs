//! Search, with the reasons for each rank.

use super::{
    frame::Page,
    parts::{empty, entry_with, heading, reasons},
    visit::{View, Visit},
};
use crate::{Result, memory::browse::search::MOST_SCOPES, model::limits};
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
    let found =
        format!("{}, best first, each with the reasons for its rank.", text::count(hits.len(), "result", "results"));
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
            .card { ol.entries {
                @for hit in &hits { (entry_with(visit, &hit.item, &hit.quote(), reasons(hit.score, &hit.reasons))) }
            } }
        }
    };
    Ok(Page { view: View::Search, title: "Search", content })
}
