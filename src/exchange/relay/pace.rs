//! When the next request may go: the rate, the service's wishes, and backing off.

use super::{
    Relay,
    progress::{Progress, credible},
    service::{Answer, Failure},
    wire::digest,
};
use crate::{
    Result,
    model::{
        ports::{Level, Millis},
        time::{DAY, HOUR, MINUTE, SECOND},
    },
    store::Db,
};

/// How long a refused key waits before it is tried again.
const PAUSE: Millis = 15 * MINUTE;
const LONGEST_BACKOFF: Millis = 5 * MINUTE;
/// The service counts a request when it arrives, which is later than we do.
const MARGIN: Millis = SECOND;

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Write,
    /// A routine pull or a search. These leave a quarter of the day's requests to writes.
    Read,
}

impl Relay {
    /// Sixteen hex digits that no other call, here or in another process, gives.
    pub(super) fn nonce(&self) -> String {
        let count = self.nonces.replace(self.nonces.get() + 1);
        digest(&[&self.instance.to_string(), &self.clock.now().to_string(), &count.to_string()])
    }

    /// From one to two seconds after the first failure, and twice that after each further one.
    fn jittered(&self, failures: i64, longest: Millis) -> Millis {
        let least = (SECOND << (failures - 1).clamp(0, 20)).min(longest / 2);
        least + least * i64::from_str_radix(&self.nonce()[..3], 16).unwrap_or(0) / 4096
    }

    /// How long one write or listing waits that fails while others may not.
    pub(super) fn own_backoff(&self, failures: i64) -> Millis {
        if failures < 2 { 0 } else { self.jittered(failures, HOUR) }
    }

    /// The time from which the rate and the service allow a request.
    pub(super) async fn allowed_at(&self, db: Db<'_>, progress: &Progress, need: Need) -> Result<Millis> {
        let (config, now) = (&self.settings.config.sync, self.clock.now());
        let daily = config.requests_per_day - if need == Need::Read { config.requests_per_day / 4 } else { 0 };
        let mut at = credible(progress.held_until, now).max(credible(self.paused_until.get(), now));
        for (most, span) in [(config.requests_per_minute, MINUTE), (daily, DAY)] {
            at = at.max(db.nth_last_request(most, now + MINUTE).await?.map_or(0, |sent| sent + span + MARGIN));
        }
        Ok(at)
    }

    /// Notes what an answer says about the service as a whole.
    pub(super) fn note_answer(&self, progress: &mut Progress, answer: &Answer) {
        let now = self.clock.now();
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
        let backoff = self.jittered(progress.failures, LONGEST_BACKOFF);
        match failure {
            Failure::Limited(wait) => progress.held_until = now + wait.map_or(backoff, |wait| wait.max(SECOND)),
            Failure::Unauthorized => {
                progress.key_refused = true;
                self.paused_until.set(now + PAUSE);
            }
            _ => self.paused_until.set(credible(self.paused_until.get(), now).max(now + backoff)),
        }
    }
}
