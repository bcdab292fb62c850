//! Having the host's language model read a scope's messages, a batch at a time.

use super::{
    Extract, is_worth_a_call, prompt,
    reading::{Reading, shown},
    reply::Reply,
};
use crate::{
    Error, Result,
    model::{
        ports::{Completion, Level, Millis, Prompt},
        records::{
            job::{Job, JobKind, Next},
            message::Message,
        },
        scope::ScopeId,
        time::SECOND,
    },
    store::{Db, Lock},
};
use language::{cues::Cues, text};
use std::ops::ControlFlow::{self, Break, Continue};

/// As long as fits into a lease, and into the host's wait at the end of a turn.
const TIMEOUT: Millis = 24 * SECOND;
const BATCH: usize = 12;
/// In quarters of a token.
const BATCH_WEIGHT: usize = 6000;
const REPLY_TOKENS: i64 = 2500;
/// With less of the budget left than this, an answer would be cut off before its first fact.
const LEAST_REPLY_TOKENS: i64 = 150;
/// After this many failed calls a batch is left with what the rules found.
const ATTEMPTS: i64 = 4;

fn tokens(text: &str) -> i64 {
    text::weight(text).div_ceil(4) as i64
}

fn rows(messages: &[Message]) -> Vec<i64> {
    messages.iter().map(|message| message.id).collect()
}

impl Extract {
    pub fn uses_language_model(&self) -> bool {
        self.settings.config.extraction.llm && self.settings.has_language_model
    }

    /// Has the model read all that it has not, in every scope. Says how many messages now wait for it.
    pub async fn read_history(&self) -> Result<i64> {
        if !self.settings.config.extraction.llm {
            return Err(Error::forbidden("the language model is switched off (extraction.llm)"));
        }
        for scope in self.store.read(async |db| db.every_scope().await).await? {
            let mark = async |db: Db<'_>| {
                db.await_model_for_unread(scope, self.extracted_until(db, scope).await?).await?;
                if db.awaiting_model(scope, 1).await?.is_empty() {
                    return Ok(());
                }
                db.hasten(scope, JobKind::Refine, self.clock.now()).await
            };
            self.store.write(Lock::Scope(scope), mark).await?;
        }
        self.store.read(async |db| db.count_awaiting_model().await).await
    }

    /// The next messages to read, oldest first, or when to come back.
    async fn next_messages(&self, db: Db<'_>, job: &Job) -> Result<ControlFlow<Next, Vec<Message>>> {
        let (mut messages, mut idle) = (Vec::new(), Vec::new());
        for message in db.awaiting_model(job.scope, BATCH).await? {
            if is_worth_a_call(db, &message).await? { &mut messages } else { &mut idle }.push(message);
        }
        if !idle.is_empty() {
            mark_read(db, job.scope, &idle).await?;
            return Ok(Break(Next::At(self.clock.now())));
        }
        let Some(newest) = messages.first().map(|message| message.said_at) else { return Ok(Break(Next::Done)) };
        let spending = self.spending(db).await?;
        messages.retain(|message| spending.is_fresh(message.said_at) == spending.is_fresh(newest));
        if spending.left_for(newest) < tokens(prompt::SYSTEM) + LEAST_REPLY_TOKENS {
            return Ok(Break(Next::At(spending.tomorrow())));
        }
        if let Some(time) = spending.spares_until(messages.len(), newest) {
            return Ok(Break(Next::At(time)));
        }
        let sizes = messages.iter().map(|message| text::weight(&shown(message)));
        let fitting = sizes.scan(0, |sum, size| (*sum < BATCH_WEIGHT).then(|| *sum += size)).count();
        // A slow model may manage fewer messages in the time.
        let timed_out = job.error.as_deref().is_some_and(|error| error.contains(&TIMEOUT.to_string()));
        messages.truncate(if timed_out { fitting.div_ceil(job.attempts.max(1) as usize) } else { fitting });
        messages.reverse();
        Ok(Continue(messages))
    }

    /// Takes the `cost` of a request from the budget, and gives the most tokens that its answer may have. It is booked
    /// before the call: one that times out has been paid for all the same.
    async fn book(&self, db: Db<'_>, job: &Job, reading: &Reading, cost: i64) -> Result<ControlFlow<Next, usize>> {
        if !db.renew(job, self.clock.now()).await? {
            return Ok(Break(Next::At(self.clock.now())));
        }
        let spending = self.spending(db).await?;
        let left = spending.left_for(reading.time()) - cost;
        if left < LEAST_REPLY_TOKENS {
            return Ok(Break(Next::At(spending.tomorrow())));
        }
        self.spend(db, cost).await.map(|()| Continue(left.min(REPLY_TOKENS) as usize))
    }

    /// Has the model read one batch of a scope's messages.
    pub async fn refine_batch(&self, job: &Job) -> Result<Next> {
        let messages =
            match self.store.note(Lock::Scope(job.scope), async |db| self.next_messages(db, job).await).await? {
                Continue(messages) => messages,
                Break(next) => return Ok(next),
            };
        let reading = self.reading(job.scope, messages).await?;
        let input = prompt::input(&reading, &self.settings.zone);
        let booked = tokens(prompt::SYSTEM) + tokens(&input);
        let max_tokens =
            match self.store.write(Lock::Store, async |db| self.book(db, job, &reading, booked).await).await? {
                Continue(max_tokens) => max_tokens,
                Break(next) => return Ok(next),
            };
        let prompt = Prompt { system: prompt::SYSTEM, prompt: input, max_tokens, timeout_ms: TIMEOUT };
        let completion =
            match self.clock.within(TIMEOUT, "the language model", self.language_model.complete(&prompt)).await {
                Err(error) if job.attempts < ATTEMPTS => return Err(error),
                outcome => outcome.ok(),
            };
        let reply = completion.as_ref().and_then(|completion| Reply::parse(&completion.text));
        if reply.is_none() {
            self.log.write(Level::Info, "the language model gave no usable answer; what the rules found stands");
        }
        let write = async |db: Db<'_>| {
            let cost = |Completion { text, tokens: counted }: &Completion| {
                counted.map_or(booked + tokens(text), |counted| counted as i64)
            };
            self.spend(db, completion.as_ref().map_or(0, |completion| cost(completion) - booked)).await?;
            // If something was forgotten while the model read it, any part of the answer may hold it.
            if reading.still_exists(db).await? {
                self.take_reply(db, &reading, reply.as_ref()).await?;
            }
            Ok(Next::At(self.clock.now()))
        };
        self.store.write(Lock::Scope(job.scope), write).await
    }

    async fn take_reply(&self, db: Db<'_>, reading: &Reading, reply: Option<&Reply>) -> Result<()> {
        let Some(reply) = reply else {
            db.stop_awaiting_model(reading.scope, &rows(&reading.messages)).await?;
            return db.count_rejection("no usable answer").await;
        };
        // What a cut-off answer did not reach is read again, and so is the message at which it broke off.
        let reached = reply.cut_at().map_or(usize::MAX, |number| number.saturating_sub(1).max(1));
        let unread = mark_read(db, reading.scope, &reading.messages[..reached.min(reading.messages.len())]).await?;
        self.apply(db, reading, reply, &unread).await
    }
}

/// Gives the rows of those that nobody else has read meanwhile.
async fn mark_read(db: Db<'_>, scope: ScopeId, messages: &[Message]) -> Result<Vec<i64>> {
    db.add_cue(scope, &rows(messages), Cues::READ).await?;
    db.stop_awaiting_model(scope, &rows(messages)).await
}
