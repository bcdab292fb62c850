//! Explicit searches, which also ask the service. What it finds is stored like anything pulled, and
//! is then shown only if the caller may see it here.

use super::{
    Relay,
    pace::Need,
    progress::Progress,
    service::{Failure, MOST_HITS, Service},
    wire::Row,
};
use crate::{
    Result,
    memory::recall::{Hit, Query},
    model::{
        id::Id,
        ports::Level,
        records::{outbox::Route, selection::Sort},
    },
    store::{Db, Lock},
};
use futures_util::future::join;

/// By judgement, well under the 0.47 to 0.75 that good hits were seen to score at the service.
const LEAST_SCORE: f64 = 0.3;
/// Of a hit that has no passage of its own.
const QUOTED_BYTES: usize = 1_000;

#[derive(Default)]
struct Found {
    scores: Vec<(Id, f64)>,
    /// Some were not stored before.
    any_new: bool,
}

impl Relay {
    /// Counts a request, if one may go at once.
    pub(super) async fn reserve_request(&self, service: &Service) -> Result<bool> {
        self.check_account(service).await?;
        let free = async |db: Db<'_>| {
            Ok(self.allowed_at(db, &db.sync_progress::<Progress>().await?, Need::Read).await? <= self.clock.now())
        };
        let reserve = async |db: Db<'_>| {
            if free(db).await? { db.count_request(self.clock.now()).await.map(|()| true) } else { Ok(false) }
        };
        Ok(self.store.read(free).await? && self.store.note_if_free(Lock::Sync, reserve).await? == Some(true))
    }

    async fn take_hits(&self, db: Db<'_>, route: Route, hits: &[(Row<'_>, f64)]) -> Result<Found> {
        let (round, mut found) = (db.sync_progress::<Progress>().await?.round(), Found::default());
        // The reply may be older than a write that has gone out since, so it changes no row that we know.
        for &(row, score) in hits {
            let mut mapping = self.recognise(db, route, row, round).await?;
            if mapping.is_none() {
                mapping = self
                    .take_new(db, route, row, round)
                    .await
                    .or_else(|error| if error.code.is_callers_fault() { Ok(None) } else { Err(error) })?;
                found.any_new |= mapping.is_some();
            }
            found.scores.extend(mapping.filter(|mapping| !mapping.pending).map(|mapping| (mapping.item, score)));
        }
        if route == Route::Decision {
            self.follow_retirements(db, &hits.iter().map(|(row, _)| *row).collect::<Vec<_>>()).await?;
        }
        Ok(found)
    }

    async fn ask_service(&self, service: &Service, query: &Query<'_>) -> Result<Found> {
        let deadline = self.clock.now() + self.settings.config.recall.deadline_ms;
        if !self.reserve_request(service).await? {
            return Ok(Found::default());
        }
        let route = match query.among.map(|among| among.sort) {
            Some(Sort::Decisions) => Route::Decision,
            Some(Sort::Patterns) => Route::Pattern,
            _ => Route::Memory,
        };
        let call = self.search_call(service, route, query.text, MOST_HITS, LEAST_SCORE);
        let answer = self.send(service, &call, (deadline - self.clock.now()).max(1)).await;
        let write = async |db: Db<'_>| {
            // A search that fails says little about writes, so it does not hold them back.
            if matches!(answer, Err(Failure::Limited(_) | Failure::Unauthorized)) {
                let mut progress = db.sync_progress::<Progress>().await?;
                self.note_answer(&mut progress, &answer);
                db.save_sync_progress(&progress).await?;
            }
            let mut hits = answer.as_ref().ok().and_then(|reply| Row::hits(route, reply)).unwrap_or_default();
            hits.retain(|(_, score)| *score >= LEAST_SCORE);
            hits.truncate(MOST_HITS);
            self.take_hits(db, route, &hits).await
        };
        Ok(self.store.note_if_free(Lock::Sync, write).await?.unwrap_or_default())
    }

    pub async fn search_everywhere(&self, query: &Query<'_>) -> Result<Vec<Hit>> {
        let worth_asking = query.access.home().is_some() && query.limit > 0 && !query.text.trim().is_empty();
        let Some(service) = self.service().filter(|_| worth_asking) else {
            return self.recall.search(query).await;
        };
        let (found, hits) = join(self.ask_service(service, query), self.recall.search(query)).await;
        let found = found.unwrap_or_else(|error| {
            self.log.write(Level::Warn, &format!("the service's hits were not stored: {error}"));
            Found::default()
        });
        let mut hits = if found.any_new { self.recall.search(query).await? } else { hits? };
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
