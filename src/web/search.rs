//! Search, with the reasons for each rank.

use super::{
    frame::Page,
    parts::{empty, entry_with, heading, reasons},
    visit::{View, Visit},
};
use crate::{
    Result, limits,
    recall::{Hit, Query},
    scope::Access,
    text,
};
use maud::html;
use std::collections::HashSet;

const HITS: usize = 30;
/// Each scope is ranked apart, so a search of all of them stops after this many.
const SCOPES: usize = 50;

async fn find(visit: &Visit<'_>, words: &str) -> Result<Vec<Hit>> {
    let mut hits = Vec::new();
    for id in visit.shown().into_iter().take(SCOPES) {
        let Some(access) = visit.scope(id).cloned().map(Access::over) else { continue };
        hits.extend(visit.engine.search(&Query::new(words, &access, visit.engine.now(), HITS)).await?);
    }
    if visit.chosen.is_none() {
        hits.sort_by(|a, b| b.score.total_cmp(&a.score));
    }
    // Every scope finds what is shared.
    let mut seen = HashSet::new();
    Ok(hits.into_iter().filter(|hit| seen.insert(hit.item.id())).take(HITS).collect())
}

pub async fn show(visit: &Visit<'_>) -> Result<Page> {
    let words = visit.query.get("q").unwrap_or_default().trim();
    limits::QUERY.check(words.len())?;
    let hits = if words.is_empty() { Vec::new() } else { find(visit, words).await? };
    let found =
        format!("{}, best first, each with the reasons for its rank.", text::count(hits.len(), "result", "results"));
    let content = html! {
        (heading("Search", if hits.is_empty() { "Memories and messages, as the agent finds them." } else { &found }))
        @if visit.shown().len() > SCOPES {
            p.notice { "Only the " (SCOPES) " largest scopes were searched. Choose a scope to search another." }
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
