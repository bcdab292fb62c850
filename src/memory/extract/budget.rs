//! The language model's daily budget of tokens.

use super::Extract;
use crate::{
    Result,
    model::{
        ports::Millis,
        scope::ScopeId,
        time::{self, DAY, MINUTE},
    },
    store::{Db, Lock},
};

const SPENT: &str = "tokens-spent";
const SPENT_ON: &str = "tokens-spent-on";

/// Much of a call's cost is the same for one message as for many. So from each share of the budget on, in percent,
/// a call waits for so many messages, or for [`SPARING_WAIT`].
const SPARING: [(i64, usize); 2] = [(25, 5), (60, 10)];
const SPARING_WAIT: Millis = 30 * MINUTE;
/// A message older than this is history, which may use only half of the budget, so that today's turns get their share.
const FRESH: Millis = 2 * DAY;

/// Today's use of the budget.
pub struct Spending {
    pub tokens: i64,
    budget: i64,
    day: Millis,
    now: Millis,
}

fn is_fresh(said_at: Millis, now: Millis) -> bool {
    now - said_at < FRESH
}

impl Spending {
    pub(super) fn is_fresh(&self, said_at: Millis) -> bool {
        is_fresh(said_at, self.now)
    }

    /// The tokens that are left for a message said at this time.
    pub(super) fn left_for(&self, said_at: Millis) -> i64 {
        self.budget / if self.is_fresh(said_at) { 1 } else { 2 } - self.tokens
    }

    /// Whether there is enough left for a summary too. Facts have the last quarter to themselves.
    pub(super) fn has_spare(&self, said_at: Millis) -> bool {
        self.left_for(said_at) > self.budget / 4
    }

    pub(super) fn tomorrow(&self) -> Millis {
        self.day + DAY + MINUTE
    }

    /// Until when `count` messages, the newest from `newest`, wait for more.
    pub(super) fn spares_until(&self, count: usize, newest: Millis) -> Option<Millis> {
        let too_few = SPARING.iter().any(|&(share, least)| 100 * self.tokens / share > self.budget && count < least);
        (too_few && (0..SPARING_WAIT).contains(&(self.now - newest))).then_some(newest + SPARING_WAIT)
    }
}

impl Extract {
    pub async fn spending(&self, db: Db<'_>) -> Result<Spending> {
        let (now, budget) = (self.clock.now(), self.settings.config.extraction.daily_tokens);
        let day = time::midnight(now, &self.settings.zone);
        let today = db.state(ScopeId::NONE, SPENT_ON).await? == Some(day);
        let tokens = db.state(ScopeId::NONE, SPENT).await?.filter(|_| today).unwrap_or_default();
        Ok(Spending { tokens, budget, day, now })
    }

    /// Whether the language model is to read what was said at this time. A command line has none, but the gateway
    /// beside it may.
    pub(super) async fn will_be_read(&self, db: Db<'_>, said_at: Millis) -> Result<bool> {
        if self.settings.command_line.is_none() || !self.settings.config.extraction.llm {
            return Ok(self.uses_language_model());
        }
        Ok(is_fresh(said_at, self.clock.now())
            && (self.settings.host.is_some() || db.state(ScopeId::NONE, SPENT_ON).await?.is_some()))
    }

    pub(super) async fn spend(&self, db: Db<'_>, tokens: i64) -> Result<()> {
        db.lock(Lock::Store).await?;
        let spending = self.spending(db).await?;
        db.set_state(ScopeId::NONE, SPENT_ON, spending.day).await?;
        db.set_state(ScopeId::NONE, SPENT, (spending.tokens + tokens).max(0)).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spent(tokens: i64) -> Spending {
        Spending { tokens, budget: 1000, day: 0, now: 9 * DAY }
    }

    #[test]
    fn the_more_is_spent_the_more_messages_a_call_waits_for() {
        for (tokens, count, age, waits) in [
            (200, 1, 0, false),
            (300, 4, 0, true),
            (300, 5, 0, false),
            (700, 5, 0, true),
            (700, 1, SPARING_WAIT, false),
        ] {
            assert_eq!(spent(tokens).spares_until(count, 9 * DAY - age).is_some(), waits, "{tokens} {count} {age}");
        }
    }

    #[test]
    fn history_leaves_half_of_the_budget() {
        assert_eq!([9 * DAY, 0].map(|said_at| spent(400).left_for(said_at)), [600, 100]);
    }
}
