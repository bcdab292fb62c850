//! Explicit searches, which also ask the service. What it finds is stored like anything pulled, and
//! is then shown only if the caller may see it here.

use super::{
    pace::Need,
    service::{Call, Failure, Service},
    wire::Row,
};
use crate::{
    Engine, Result,
    id::Id,
    ports::Level,
    recall::{Hit, Query},
    store::{Db, outbox::Route, selection::Sort},
    text,
};
use futures_util::future::join;
use serde_json::json;

/// The most that the service allows. Other scopes' rows are among them, so we ask for all.
const HITS: usize = 50;
const LEAST_SCORE: f64 = 0.3;
const QUERY_CHARS: usize = 1_000;
/// Of a hit that has no passage of its own.
const QUOTED_BYTES: usize = 1_000;

#[derive(Default)]
struct Found {
    scores: Vec<(Id, f64)>,
    /// Some were not stored before.
    news: bool,
}

impl Engine {
    pub(super) fn search_call(&self, service: &Service, route: Route, query: &str, limit: usize, least: f64) -> Call {
        let query = text::clip(&self.screen.text(query), QUERY_CHARS);
        let (limit_text, least_text) = (limit.to_string(), least.to_string());
        let fields = [("query", query.as_str()), ("limit", &limit_text), ("threshold", &least_text)];
        match route {
            Route::Decision => {
                Call::get("/v1/decisions/check", &[&fields[..], &[("include_superseded", "true")]].concat())
            }
            Route::Pattern => Call::get("/v1/patterns/search", &fields),
            _ => {
                let body = json!({ "query": query, "limit": limit, "threshold": least, "agent_id": service.agent });
                Call::with("POST", "/v1/memories/search", body)
            }
        }
    }

    /// Counts a request, if one may go at once.
    pub(super) async fn reserve_request(&self, service: &Service) -> Result<bool> {
        self.introduce(service).await?;
        let free =
            async |db: Db<'_>| Ok(self.allowed_at(db, &db.sync_progress().await?, Need::Read).await? <= self.now());
        let reserve = async |db: Db<'_>| {
            if free(db).await? { db.count_request(self.now()).await.map(|()| true) } else { Ok(false) }
        };
        Ok(self.store.read(free).await? && self.store.note(reserve).await?)
    }

    async fn take_hits(&self, db: Db<'_>, route: Route, hits: &[(Row<'_>, f64)]) -> Result<Found> {
        let (round, mut found) = (db.sync_progress().await?.round(), Found::default());
        // The reply may be older than a write that has gone out since, so it changes no row that we know.
        for &(row, score) in hits {
            let mut pair = self.recognise(db, route, row, round).await?;
            if pair.is_none() {
                pair = self
                    .take_new(db, route, row, round)
                    .await
                    .or_else(|error| if error.code.is_callers_fault() { Ok(None) } else { Err(error) })?;
                found.news |= pair.is_some();
            }
            found.scores.extend(pair.filter(|pair| !pair.pending).map(|pair| (pair.item, score)));
        }
        if route == Route::Decision {
            self.retire_as_told(db, &hits.iter().map(|(row, _)| *row).collect::<Vec<_>>()).await?;
        }
        Ok(found)
    }

    async fn ask_service(&self, service: &Service, query: &Query<'_>) -> Result<Found> {
        let deadline = self.now() + self.settings.config.recall.deadline_ms;
        if !self.reserve_request(service).await? {
            return Ok(Found::default());
        }
        let route = match query.among.map(|among| among.sort) {
            Some(Sort::Decisions) => Route::Decision,
            Some(Sort::Patterns) => Route::Pattern,
            _ => Route::Memory,
        };
        let call = self.search_call(service, route, query.text, HITS, LEAST_SCORE);
        let answer = self.send(service, &call, (deadline - self.now()).max(1)).await;
        let write = async |db: Db<'_>| {
            // A search that fails says little about writes, so it does not hold them back.
            if matches!(answer, Err(Failure::Limited(_) | Failure::Unauthorized)) {
                let mut progress = db.sync_progress().await?;
                self.note_answer(&mut progress, &answer);
                db.save_sync_progress(&progress).await?;
            }
            let mut hits = answer.as_ref().ok().and_then(|reply| Row::hits(route, reply)).unwrap_or_default();
            hits.retain(|(_, score)| *score >= LEAST_SCORE);
            hits.truncate(HITS);
            self.take_hits(db, route, &hits).await
        };
        self.store.note(write).await
    }

    pub(crate) async fn search_everywhere(&self, query: &Query<'_>) -> Result<Vec<Hit>> {
        let worth_asking = query.access.home().is_some() && query.limit > 0 && !query.text.trim().is_empty();
        let Some(service) = self.remote.service().filter(|_| worth_asking) else { return self.search(query).await };
        let (found, hits) = join(self.ask_service(service, query), self.search(query)).await;
        let found = found.unwrap_or_else(|error| {
            self.log.write(Level::Warn, &format!("the service's hits were not stored: {error}"));
            Found::default()
        });
        let mut hits = if found.news { self.search(query).await? } else { hits? };
        let ids: Vec<Id> = found.scores.iter().map(|(id, _)| *id).collect();
        let read = async |db: Db<'_>| db.items(&db.find_scopes(&query.access.reads()).await?, &ids).await;
        let mut items = self.store.read(read).await?;
        items.retain(|item| {
            (query.filter)(item) && !item.is_outdated() && item.memory().is_some_and(|own| !own.session_only)
        });
        for item in items {
            let score = found.scores.iter().find(|(id, _)| *id == item.id()).map_or(0.0, |(_, score)| *score);
            let place = hits.iter().position(|hit| hit.item.id() == item.id());
            // Our own ranking stands wherever it found the item.
            if place.is_some_and(|place| hits[place].score >= score.min(LEAST_SCORE)) {
                continue;
            }
            place.map(|place| hits.remove(place));
            let passage = 0..item.text().floor_char_boundary(QUOTED_BYTES);
            let place = hits.iter().position(|hit| hit.score < score).unwrap_or(hits.len());
            hits.insert(place, Hit { score, ..Hit::given(item, passage, "found by MemoryRelay") });
        }
        hits.truncate(query.limit);
        Ok(hits)
    }
}
