//! When the next request may go: the rate, the service's wishes, and backing off.

use super::{
    pull::Listing,
    service::{Answer, Failure},
    wire::digest,
};
use crate::{
    Engine, Result,
    ports::{Level, Millis},
    store::{Db, outbox::Route},
    time::{DAY, HOUR, MINUTE, SECOND},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How long a refused key rests before it is tried again.
const PAUSE: Millis = 15 * MINUTE;
const LONGEST_REST: Millis = 5 * MINUTE;
/// The service counts a request when it arrives, which is later than we do.
const MARGIN: Millis = SECOND;

/// What all processes know of the service.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Progress {
    /// See `Service::account`.
    pub(super) account: String,
    pub(super) listings: BTreeMap<Route, Listing>,
    /// The end of a `Retry-After`.
    pub(super) held_until: Millis,
    /// Updates use PATCH, as PUT was not allowed.
    pub(super) patches: bool,
    pub(super) key_refused: bool,
    /// Failures since the last answer, and the latest.
    pub(super) failures: i64,
    pub(super) failure: Option<String>,
    pub(super) last_success: Option<Millis>,
}

impl Progress {
    pub(super) fn listing(&self, route: Route) -> Listing {
        self.listings.get(&route).cloned().unwrap_or_default()
    }

    pub(super) fn round(&self) -> i64 {
        self.listings.get(&Route::Memory).map_or(0, |listing| listing.round)
    }
}

/// Nothing is put off for more than a day, so a later time was set by a wrong clock.
pub fn credible(time: Millis, now: Millis) -> Millis {
    if time > now + DAY + HOUR { now - 1 } else { time }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Write,
    /// A routine pull or a search. These leave a quarter of the day's requests to writes.
    Read,
}

impl Engine {
    /// Sixteen hex digits that no other call, here or in another process, gives.
    pub(super) fn draw(&self) -> String {
        let count = self.remote.draws.replace(self.remote.draws.get() + 1);
        digest(&[&self.instance.to_string(), &self.now().to_string(), &count.to_string()])
    }

    /// From one to two seconds after the first failure, and twice that after each further one.
    fn jittered(&self, failures: i64, longest: Millis) -> Millis {
        let least = (SECOND << (failures - 1).clamp(0, 20)).min(longest / 2);
        least + least * i64::from_str_radix(&self.draw()[..3], 16).unwrap_or(0) / 4096
    }

    /// How long one write or listing waits that fails while others may not.
    pub(super) fn own_backoff(&self, failures: i64) -> Millis {
        if failures < 2 { 0 } else { self.jittered(failures, HOUR) }
    }

    /// The time from which the rate and the service allow a request.
    pub(super) async fn allowed_at(&self, db: Db<'_>, progress: &Progress, need: Need) -> Result<Millis> {
        let (config, now) = (&self.settings.config.sync, self.now());
        let daily = config.requests_per_day - if need == Need::Read { config.requests_per_day / 4 } else { 0 };
        let mut at = credible(progress.held_until, now).max(credible(self.remote.resting.get(), now));
        for (most, span) in [(config.requests_per_minute, MINUTE), (daily, DAY)] {
            at = at.max(db.nth_last_request(most, now + MINUTE).await?.map_or(0, |sent| sent + span + MARGIN));
        }
        Ok(at)
    }

    /// Notes what an answer says about the service as a whole.
    pub(super) fn note_answer(&self, progress: &mut Progress, answer: &Answer) {
        let now = self.now();
        let failure = match answer {
            Ok(_) | Err(Failure::Refused(..)) => {
                (progress.failures, progress.failure, progress.key_refused) = (0, None, false);
                progress.last_success = answer.is_ok().then_some(now).or(progress.last_success);
                return;
            }
            Err(failure) => failure,
        };
        progress.failures += 1;
        if progress.failure.replace(failure.to_string()) != progress.failure {
            self.log.write(Level::Info, &format!("sync will try again: {failure}"));
        }
        let rest = self.jittered(progress.failures, LONGEST_REST);
        match failure {
            Failure::Limited(wait) => progress.held_until = now + wait.map_or(rest, |wait| wait.max(SECOND)),
            Failure::Unauthorized => {
                progress.key_refused = true;
                self.remote.resting.set(now + PAUSE);
            }
            _ => self.remote.resting.set(credible(self.remote.resting.get(), now).max(now + rest)),
        }
    }
}
