//! Rounds of listing. One brings in what others wrote, finds the writes whose replies were lost, and marks what it
//! did not see as suspect. Only a request for that row can confirm that it was deleted.

use super::{
    Relay,
    mapping::start_over,
    pace::Need,
    progress::{Listing, PAGE, Place, Progress, credible},
    service::{Answer, Call, Failure, Service},
    wire::{self, Row},
};
use crate::{
    Result,
    model::{
        ports::Millis,
        records::outbox::Route,
        time::{DAY, HOUR, MINUTE},
    },
    store::{Db, Lock},
};
use serde_json::Value;

/// The routes that have a listing, most urgent first.
pub const LISTED: [Route; 4] = [Route::Memory, Route::Project, Route::Entity, Route::Decision];
/// A page repeats this many rows of the one before, since a deletion between the two shifts the rest.
const OVERLAP: usize = 5;
/// Between rounds of anything but memories.
const OTHERS_INTERVAL: Millis = 3 * HOUR;
/// Rows to a transaction, so that a recall never waits long behind a pull.
const BATCH: usize = 20;

impl Relay {
    /// Asks for a round of memories, whenever the last one was.
    pub async fn ask_for_pull(&self) -> Result<()> {
        let Some(service) = self.service() else { return Ok(()) };
        self.check_account(service).await?;
        let note = async |db: Db<'_>| {
            let mut progress = db.sync_progress::<Progress>().await?;
            progress.listings.entry(Route::Memory).or_default().asked = true;
            db.save_sync_progress(&progress).await
        };
        self.store.note(Lock::Sync, note).await
    }

    pub(super) async fn listing_due(&self, db: Db<'_>, progress: &Progress, route: Route) -> Result<Millis> {
        let (listing, now) = (progress.listing(route), self.clock.now());
        let routine = if listing.place.is_some() { 0 } else { credible(listing.next_at, now) };
        let mut due = if listing.asked { 0 } else { routine };
        if due <= now && !listing.asked {
            due = self.allowed_at(db, progress, Need::Read).await?;
        }
        if !progress.unlisted_routes().contains(&route) {
            due = db.first_doubt(route).await?.map_or(due, |doubt| due.min(credible(doubt, now) + 1));
        }
        Ok(due.max(credible(listing.retry_at, now)))
    }

    pub(super) fn next_page(&self, service: &Service, progress: &mut Progress, route: Route) -> Call {
        let listing = progress.listings.entry(route).or_default();
        if listing.place.is_none() {
            (listing.round, listing.asked) = (listing.round + 1, false);
        }
        let limit = listing.page_size().to_string();
        let place = listing.place.get_or_insert_with(|| Place { began: self.clock.now(), ..Place::default() });
        let offset = place.offset.to_string();
        let position = place.cursor.as_deref().map_or(("offset", offset.as_str()), |cursor| ("cursor", cursor));
        let agent = (route == Route::Memory).then_some(("agent_id", service.agent.as_str()));
        Call::get(
            wire::path(route),
            &[("limit", limit.as_str()), position].into_iter().chain(agent).collect::<Vec<_>>(),
        )
    }

    fn interval(&self, route: Route, requests: i64) -> Millis {
        let config = &self.settings.config.sync;
        let usual = (config.interval_minutes * MINUTE as f64) as Millis;
        // However large the account, routine rounds take about a third of the day's requests.
        let affordable = (requests - 1) * 3 * DAY / config.requests_per_day as i64;
        usual.max(affordable).max(if route == Route::Memory { 0 } else { OTHERS_INTERVAL }).min(DAY)
    }

    async fn finish_round(&self, db: Db<'_>, route: Route, listing: &mut Listing, place: &Place) -> Result<()> {
        let (mut requests, now) = (place.requests, self.clock.now());
        listing.second_try = place.shifted && !listing.second_try;
        let left_to_search = listing.partial && route == Route::Decision;
        if !listing.second_try && !left_to_search {
            for mut mapping in db.doubted_mappings(route).await? {
                if mapping.due_at < place.began || credible(mapping.due_at, now) != mapping.due_at {
                    start_over(&mut mapping);
                    db.save_mapping(&mapping).await?;
                }
            }
        }
        if route == Route::Memory && !listing.partial {
            requests += db.suspect_unseen(listing.round).await? as i64;
        }
        (listing.place, listing.unusable) = (None, place.unusable);
        (listing.finished_at, listing.next_at) = (Some(now), now + self.interval(route, requests));
        Ok(())
    }

    async fn turn_page(
        &self,
        db: Db<'_>,
        route: Route,
        listing: &mut Listing,
        page: &Value,
        unusable: usize,
    ) -> Result<()> {
        let (Some(mut place), Some(rows)) = (listing.place.clone(), page["data"].as_array()) else { return Ok(()) };
        let id = |row: Option<&Value>| Row::read(row?).map(|row| row.id.to_owned());
        let more = !rows.is_empty() && page["has_more"].as_bool().unwrap_or(rows.len() >= listing.page_size());
        // A listing that ignores the offset would never end.
        listing.partial = more && place.offset > 0 && id(rows.first()) == place.first;
        place.shifted |= place.anchor.is_some() && !rows.iter().any(|row| id(Some(row)) == place.anchor);
        place.cursor = page["next_cursor"].as_str().filter(|_| route == Route::Project).map(str::to_owned);
        let overlap = if rows.len() > 4 * OVERLAP && place.cursor.is_none() { OVERLAP } else { 0 };
        (place.first, place.anchor) = (id(rows.first()), id(rows.last()).filter(|_| overlap > 0));
        place.offset += rows.len() - overlap;
        place.requests += 1;
        place.unusable += unusable;
        (listing.failures, listing.failure, listing.retry_at) = (0, None, 0);
        if more && !listing.partial {
            listing.place = Some(place);
            return Ok(());
        }
        self.finish_round(db, route, listing, &place).await
    }

    async fn note_failed_page(&self, db: Db<'_>, route: Route, listing: &mut Listing, failure: &Failure) -> Result<()> {
        if *failure == Failure::Oversized && listing.page_size() > PAGE / 8 {
            listing.halvings += 1;
        }
        if matches!(failure, Failure::Undelivered(_) | Failure::Limited(_) | Failure::Unauthorized) {
            return Ok(());
        }
        listing.failures += 1;
        listing.failure = Some(failure.to_string());
        let refused = failure.status().is_some();
        listing.retry_at = self.clock.now() + self.own_backoff(listing.failures + i64::from(refused));
        if refused {
            // It may be the place that the service refuses.
            listing.place = None;
            if db.first_doubt(route).await?.is_none() {
                listing.next_at = self.clock.now() + self.interval(route, 1);
            }
        }
        Ok(())
    }

    pub(super) async fn take_page(&self, route: Route, answer: Answer) -> Result<()> {
        let answer =
            answer.and_then(|page| if page["data"].is_array() { Ok(page) } else { Err(Failure::unreadable()) });
        let data = answer.as_ref().ok().and_then(|page| page["data"].as_array()).map_or(&[][..], Vec::as_slice);
        let rows: Vec<Row> = data.iter().filter_map(Row::read).collect();
        let mut unusable = data.len() - rows.len();
        for batch in rows.chunks(BATCH) {
            unusable += self.store.note(Lock::Sync, async |db| self.take_listed(db, route, batch).await).await?;
            self.clock.sleep(0).await;
        }
        let write = async |db: Db<'_>| {
            let mut progress = db.sync_progress::<Progress>().await?;
            self.note_answer(&mut progress, &answer);
            let listing = progress.listings.entry(route).or_default();
            match &answer {
                Ok(page) => self.turn_page(db, route, listing, page, unusable).await?,
                Err(failure) => self.note_failed_page(db, route, listing, failure).await?,
            }
            if route == Route::Decision {
                self.follow_retirements(db, &rows).await?;
            }
            db.save_sync_progress(&progress).await
        };
        self.store.write(Lock::Sync, write).await
    }
}
