//! How sync stands, as the store keeps it for all processes.

use super::{Relay, service::Service};
use crate::{
    Result,
    model::{
        ports::Millis,
        records::outbox::Route,
        time::{DAY, HOUR},
    },
    store::{Db, Lock},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The most that the service allows.
pub const PAGE: usize = 100;

/// Where a round has got to.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Place {
    pub began: Millis,
    pub offset: usize,
    pub cursor: Option<String>,
    pub requests: i64,
    /// The first and last ids of the page before. The last is kept if the next page should show it again.
    pub first: Option<String>,
    pub anchor: Option<String>,
    /// Rows may have slipped between two pages.
    pub shifted: bool,
    pub unusable: usize,
}

/// How the listing of one route stands. A round is one pass through all its pages.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Listing {
    pub round: i64,
    pub place: Option<Place>,
    pub finished_at: Option<Millis>,
    pub next_at: Millis,
    /// A caller waits for a round that begins from now on.
    pub asked: bool,
    /// The last round shifted, so this one counts even if it does too.
    pub second_try: bool,
    /// The service gives no more than the first page.
    pub partial: bool,
    /// How often the page was halved to fit the limit on replies.
    pub halvings: u32,
    pub failures: i64,
    pub retry_at: Millis,
    pub failure: Option<String>,
    /// Rows of the last round that could not be stored.
    pub unusable: usize,
}

impl Listing {
    pub fn is_first_round(&self) -> bool {
        self.finished_at.is_none() && self.failures == 0
    }

    pub fn page_size(&self) -> usize {
        (PAGE >> self.halvings).max(1)
    }
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Progress {
    /// See `Service::account`.
    pub account: String,
    pub listings: BTreeMap<Route, Listing>,
    /// The end of a `Retry-After`.
    pub held_until: Millis,
    /// Updates use PATCH, as PUT was not allowed.
    pub patches: bool,
    pub key_refused: bool,
    /// Failures since the last answer, and the latest.
    pub failures: i64,
    pub failure: Option<String>,
    pub last_success: Option<Millis>,
}

impl Progress {
    pub fn listing(&self, route: Route) -> Listing {
        self.listings.get(&route).cloned().unwrap_or_default()
    }

    pub fn round(&self) -> i64 {
        self.listings.get(&Route::Memory).map_or(0, |listing| listing.round)
    }

    /// The routes where only a search can tell whether a write arrived.
    pub fn unlisted_routes(&self) -> Vec<Route> {
        [Route::Pattern].into_iter().chain(self.listing(Route::Decision).partial.then_some(Route::Decision)).collect()
    }
}

/// Nothing is put off for more than a day, so a later time was set by a wrong clock.
pub fn credible(time: Millis, now: Millis) -> Millis {
    if time > now + DAY + HOUR { now - 1 } else { time }
}

impl Relay {
    /// The first time, queues all that is stored. After a change of key or address, doubts every mapping.
    pub(super) async fn check_account(&self, service: &Service) -> Result<()> {
        let account = service.account();
        let write = async |db: Db<'_>| {
            let known = db.sync_progress::<Progress>().await?;
            if known.account == account {
                return Ok(());
            }
            db.save_sync_progress(&Progress { account: account.clone(), ..Progress::default() }).await?;
            if known.account.is_empty() { db.offer_all().await } else { db.doubt_everything().await }
        };
        if !self.account_checked.get()
            && self.store.read(async |db| db.sync_progress::<Progress>().await).await?.account != account
        {
            self.store.write(Lock::Sync, write).await?;
        }
        self.account_checked.set(true);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_more_than_a_day_ahead_counts_as_past() {
        for (time, taken) in [(0, 0), (5_000, 5_000), (90_001_000, 90_001_000), (90_001_001, 999)] {
            assert_eq!(credible(time, 1_000), taken);
        }
    }
}
