//! Refining with the host's language model: in batches of one scope, within a daily budget.

use super::{Extract, prompt, reply};
use crate::{
    Result,
    model::{
        ports::{Level, Millis, Prompt},
        records::{
            job::{Job, Next},
            link::Derived,
            memory::Memory,
            message::Message,
        },
        scope::ScopeId,
        time::{self, DAY, MINUTE, SECOND},
    },
    store::{Db, Lock},
};
use language::{claim::Claim, rules, terms::likeness, text};
use serde_json::Value;

const TIMEOUT: Millis = 15 * SECOND;
const BATCH: usize = 12;
/// In quarters of a token.
const BATCH_WEIGHT: usize = 6000;
const REPLY_TOKENS: i64 = 1500;
/// With less of the budget left than this, an answer would be cut off before its first fact.
const LEAST_REPLY_TOKENS: i64 = 150;
const KNOWN_SUBJECTS: usize = 30;
/// After this many failed calls a batch is left with what the rules found.
const ATTEMPTS: i64 = 4;
/// Once a quarter of the day's budget is spent, a call waits for this many messages, or for this long.
const SPARING_BATCH: usize = 5;
const SPARING_WAIT: Millis = 30 * MINUTE;

/// From this likeness on, the model has said what a rule said. By judgement.
const SAME_STATEMENT: f64 = 0.5;

const SPENT: &str = "tokens-spent";
const SPENT_ON: &str = "tokens-spent-on";

/// One call to the model.
struct Batch {
    messages: Vec<Message>,
    prompt: Prompt,
    /// The tokens that the prompt was taken to cost.
    booked: i64,
}

/// Today's use of the budget.
pub struct Spending {
    pub tokens: i64,
    day: Millis,
}

impl Extract {
    pub fn uses_language_model(&self) -> bool {
        self.settings.config.extraction.llm && self.settings.has_language_model
    }

    pub async fn spending(&self, db: Db<'_>) -> Result<Spending> {
        let day = time::midnight(self.clock.now(), &self.settings.zone);
        let today = db.state(ScopeId::NONE, SPENT_ON).await? == Some(day);
        Ok(Spending { tokens: db.state(ScopeId::NONE, SPENT).await?.filter(|_| today).unwrap_or_default(), day })
    }

    async fn spend(&self, db: Db<'_>, tokens: i64) -> Result<()> {
        db.lock(Lock::Store).await?;
        let spending = self.spending(db).await?;
        db.set_state(ScopeId::NONE, SPENT_ON, spending.day).await?;
        db.set_state(ScopeId::NONE, SPENT, (spending.tokens + tokens).max(0)).await
    }

    /// Takes the next batch and books its cost, or says when to come back.
    async fn next_batch(&self, db: Db<'_>, scope: ScopeId) -> Result<std::result::Result<Batch, Next>> {
        let mut messages = db.awaiting_model(scope, BATCH).await?;
        let Some(newest) = messages.first().map(|message| message.said_at) else { return Ok(Err(Next::Done)) };
        db.lock(Lock::Store).await?;
        let (spending, budget) = (self.spending(db).await?, self.settings.config.extraction.daily_tokens);
        if 4 * spending.tokens > budget
            && messages.len() < SPARING_BATCH
            && (0..SPARING_WAIT).contains(&(self.clock.now() - newest))
        {
            return Ok(Err(Next::At(newest + SPARING_WAIT)));
        }
        let sizes = messages.iter().map(|message| text::weight(&prompt::shown(message)));
        let fitting = sizes.scan(0, |sum, size| (*sum < BATCH_WEIGHT).then(|| *sum += size)).count();
        messages.truncate(fitting);
        messages.reverse();
        let input = prompt::input(&messages, &db.recent_subjects(scope, KNOWN_SUBJECTS).await?, &self.settings.zone);
        let cost = (text::weight(prompt::SYSTEM) + text::weight(&input)).div_ceil(4) as i64;
        let left = budget - spending.tokens - cost;
        if left < LEAST_REPLY_TOKENS {
            return Ok(Err(Next::At(spending.day + DAY + MINUTE)));
        }
        // Booked before the call: one that times out has been paid for all the same.
        self.spend(db, cost).await?;
        let prompt = Prompt {
            system: prompt::SYSTEM,
            prompt: input,
            max_tokens: left.min(REPLY_TOKENS) as usize,
            timeout_ms: TIMEOUT,
        };
        Ok(Ok(Batch { messages, prompt, booked: cost }))
    }

    /// Has the model read one batch of a scope's messages.
    pub async fn refine_batch(&self, job: &Job) -> Result<Next> {
        let Batch { messages, prompt, booked } =
            match self.store.write(Lock::Scope(job.scope), async |db| self.next_batch(db, job.scope).await).await? {
                Ok(batch) => batch,
                Err(next) => return Ok(next),
            };
        let completion =
            match self.clock.within(TIMEOUT, "the language model", self.language_model.complete(&prompt)).await {
                Err(error) if job.attempts < ATTEMPTS => return Err(error),
                outcome => outcome.ok(),
            };
        let reply = completion.as_ref().and_then(|completion| reply::parse(&completion.text));
        if reply.is_none() {
            self.log.write(Level::Info, "the language model gave no usable answer; what the rules found stands");
        }
        let write = async |db: Db<'_>| {
            if let Some(completion) = &completion {
                let estimate = booked + text::weight(&completion.text).div_ceil(4) as i64;
                self.spend(db, completion.tokens.map_or(estimate, |tokens| tokens as i64) - booked).await?;
            }
            // If one was forgotten while the model read it, any part of the answer may hold it. The rest is read again.
            let rows: Vec<i64> = messages.iter().map(|message| message.id).collect();
            if db.messages(&[job.scope], &rows).await?.len() == rows.len() {
                let unread = db.model_has_read(job.scope, &rows).await?;
                self.keep_reply(db, reply.as_ref().unwrap_or(&Value::Null), &messages, &unread).await?;
            }
            Ok(Next::At(self.clock.now()))
        };
        self.store.write(Lock::Scope(job.scope), write).await
    }

    async fn keep_reply(&self, db: Db<'_>, reply: &Value, messages: &[Message], unread: &[i64]) -> Result<()> {
        let claims = reply::claims(reply, messages, &self.screen);
        for message in messages.iter().filter(|message| unread.contains(&message.id)) {
            let derived = db.derived_from(message.scope, message.id).await?;
            let facts = db
                .memories(
                    &[message.scope],
                    &derived.iter().filter_map(|Derived { memory: id, .. }| id.memory()).collect::<Vec<_>>(),
                )
                .await?;
            // What the rules have found in the same words stays theirs: they name subjects the same way every time.
            let found = |claim: &Claim| {
                let overlapping = derived.iter().filter(|Derived { bytes, .. }| {
                    bytes.start < claim.evidence.end && claim.evidence.start < bytes.end
                });
                let mut rivals = overlapping
                    .filter_map(|Derived { memory: id, .. }| facts.iter().find(|fact| Some(fact.id) == id.memory()));
                let same = |fact: &Memory| {
                    fact.subject == claim.subject || likeness(&fact.text, &claim.statement) >= SAME_STATEMENT
                };
                rivals.any(|fact| fact.confidence != rules::WEAK && same(fact))
            };
            let own = claims.iter().filter(|own| own.message == message.id && !found(&own.claim)).cloned();
            self.keep(db, message, own.collect(), &reply::entities(reply, message, &self.screen)).await?;
        }
        Ok(())
    }
}
