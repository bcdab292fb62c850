//! Having the host's language model read a scope's messages, a batch at a time.

use super::{
    Extract,
    calling::{LEAST_REPLY_TOKENS, TIMEOUT, tokens},
    is_worth_a_call, prompt,
    reading::{Reading, shown},
    reply::Reply,
};
use crate::{
    Error, Result,
    model::{
        ports::Level,
        records::{
            job::{Job, JobKind, Next},
            message::Message,
        },
        scope::ScopeId,
    },
    store::{Db, Lock},
};
use language::{cues::Cues, text};
use std::ops::ControlFlow::{self, Break, Continue};

pub const BATCH: usize = 12;
/// In quarters of a token.
const BATCH_WEIGHT: usize = 6000;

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
                db.await_model_for_episodes(scope).await?;
                db.hasten(scope, JobKind::Summarise, self.clock.now()).await?;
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

    /// Has the model read one batch of a scope's messages.
    pub async fn refine_batch(&self, job: &Job) -> Result<Next> {
        let messages =
            match self.store.note(Lock::Scope(job.scope), async |db| self.next_messages(db, job).await).await? {
                Continue(messages) => messages,
                Break(next) => return Ok(next),
            };
        let reading = self.reading(job.scope, messages).await?;
        let input = prompt::input(&reading, &self.settings.zone);
        let answer = match self.ask(job, prompt::SYSTEM, input, reading.time()).await? {
            Continue(answer) => answer,
            Break(next) => return Ok(next),
        };
        let reply = answer.text.as_deref().and_then(Reply::parse);
        if reply.is_none() {
            self.log.write(Level::Info, "the language model gave no usable answer; what the rules found stands");
        }
        let write = async |db: Db<'_>| {
            self.spend(db, answer.unbooked).await?;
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
