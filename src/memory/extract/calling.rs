//! One call to the host's language model, within the budget and a job's lease.

use super::Extract;
use crate::{
    Result,
    model::{
        ports::{Completion, Millis, Prompt},
        records::job::{Job, Next},
        time::SECOND,
        visible,
    },
    store::{Db, Lock},
};
use language::text;
use serde_json::Value;
use std::ops::ControlFlow::{self, Break, Continue};

/// As long as fits into a lease, and into the host's wait at the end of a turn.
pub const TIMEOUT: Millis = 24 * SECOND;
const REPLY_TOKENS: i64 = 2500;
/// With less of the budget left than this, an answer would be cut off before its first fact.
pub const LEAST_REPLY_TOKENS: i64 = 150;
/// After this many failed calls, what the rules found stands.
const ATTEMPTS: i64 = 4;

pub fn tokens(text: &str) -> i64 {
    text::weight(text).div_ceil(4) as i64
}

pub struct Answer {
    /// `None` once the attempts are used up.
    pub text: Option<String>,
    /// What it cost beyond what was booked. The caller spends that, together with what it stores.
    pub unbooked: i64,
}

impl Extract {
    pub fn last_failure(&self) -> Option<String> {
        self.failure.borrow().clone()
    }

    /// Takes the `cost` of a request from the budget, and gives the most tokens that its answer may have. It is booked
    /// before the call: one that times out has been paid for all the same.
    async fn book(&self, db: Db<'_>, job: &Job, said_at: Millis, cost: i64) -> Result<ControlFlow<Next, usize>> {
        if !db.renew(job, self.clock.now()).await? {
            return Ok(Break(Next::At(self.clock.now())));
        }
        let spending = self.spending(db).await?;
        let left = spending.left_for(said_at) - cost;
        if left < LEAST_REPLY_TOKENS {
            return Ok(Break(Next::At(spending.tomorrow())));
        }
        self.spend(db, cost).await.map(|()| Continue(left.min(REPLY_TOKENS) as usize))
    }

    /// Asks about something that was said at `said_at`, or says when to come back.
    pub(super) async fn ask(
        &self,
        job: &Job,
        system: &'static str,
        input: Value,
        said_at: Millis,
    ) -> Result<ControlFlow<Next, Answer>> {
        let input = visible::json(input).to_string();
        let booked = tokens(system) + tokens(&input);
        let max_tokens =
            match self.store.write(Lock::Store, async |db| self.book(db, job, said_at, booked).await).await? {
                Continue(max_tokens) => max_tokens,
                Break(next) => return Ok(Break(next)),
            };
        let prompt = Prompt { system, prompt: input, max_tokens, timeout_ms: TIMEOUT };
        let outcome = self.clock.within(TIMEOUT, "the language model", self.language_model.complete(&prompt)).await;
        self.failure.replace(outcome.as_ref().err().map(|error| error.message.clone()));
        match outcome {
            Ok(Completion { text, tokens: counted }) => {
                let unbooked = counted.map_or(tokens(&text), |counted| counted as i64 - booked);
                Ok(Continue(Answer { text: Some(text), unbooked }))
            }
            Err(error) if job.attempts < ATTEMPTS => Err(error),
            Err(_) => Ok(Continue(Answer { text: None, unbooked: 0 })),
        }
    }
}
