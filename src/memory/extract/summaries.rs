//! Having the language model give each finished conversation a title and a summary.

use super::{
    Extract,
    model::BATCH,
    reading::{abridged, are_unchanged},
    reply::{Reply, field, number},
};
use crate::{
    Result,
    memory::episodes::{Story, TITLE_CHARS},
    model::{
        records::{
            episode::Episode,
            job::{Job, JobKind, Next},
            message::Message,
        },
        time::{self, MINUTE},
    },
    store::{Db, Lock},
};
use language::{terms::likeness, text};
use serde_json::{Value, json};
use std::ops::ControlFlow::{self, Break, Continue};

const SYSTEM: &str = include_str!("summaries.txt");
const EPISODES: usize = 4;
/// What the model sees of one conversation, and of one message, in characters.
const EPISODE_CHARS: usize = 4000;
const MESSAGE_CHARS: usize = 500;
const SUMMARY_CHARS: usize = 400;
/// How long summaries wait while there is a backlog of messages to read for facts.
const BEHIND_FACTS: i64 = 10 * MINUTE;

type Batch = Vec<(Episode, Vec<Message>)>;

impl Extract {
    async fn next_episodes(&self, db: Db<'_>, job: &Job) -> Result<ControlFlow<Next, Batch>> {
        let (now, mut batch) = (self.clock.now(), Vec::new());
        let due = db.episodes_to_summarise(job.scope, now - self.settings.pause(), EPISODES).await?;
        let Some(newest) = due.first().map(|episode| episode.ended_at) else { return Ok(Break(Next::Done)) };
        let spending = self.spending(db).await?;
        if !spending.has_spare(newest) {
            return Ok(Break(Next::At(spending.tomorrow())));
        }
        if !spending.is_fresh(newest) && db.awaiting_model(job.scope, BATCH + 1).await?.len() > BATCH {
            return Ok(Break(Next::At(now + BEHIND_FACTS)));
        }
        for episode in due.into_iter().rev() {
            match Story::of(db, &episode, "").await? {
                Some(story) => batch.push((episode, story.said)),
                None => drop(db.save_episode(&Episode { awaits_model: false, ..episode }).await?),
            }
        }
        Ok(if batch.is_empty() { Break(Next::At(now)) } else { Continue(batch) })
    }

    fn episodes_input(&self, batch: &Batch) -> Value {
        let conversation = |((episode, said), n): (&(Episode, Vec<Message>), usize)| {
            let most = MESSAGE_CHARS.min(EPISODE_CHARS / said.len());
            let turn = |turn: &Message| {
                json!([turn.speaker.as_deref().unwrap_or(turn.role.word()), abridged(&turn.text, most)])
            };
            let date = time::zoned(episode.began_at, &self.settings.zone).strftime("%A %F").to_string();
            json!({ "n": n, "date": date, "messages": said.iter().map(turn).collect::<Value>() })
        };
        json!({ "conversations": batch.iter().zip(1..).map(conversation).collect::<Value>() })
    }

    /// Stores what `item` says of an episode, unless that has grown or lost words since the model read `said`.
    async fn take_summary(&self, db: Db<'_>, read: &Episode, said: &[Message], item: Option<&Value>) -> Result<()> {
        let is_whole = are_unchanged(db, read.scope, &Vec::from_iter(said)).await?;
        let episode = db.episode_at(read.scope, read.session, read.first_turn).await?;
        let Some(episode) = episode.filter(|now| is_whole && (now.id, now.last_turn) == (read.id, read.last_turn))
        else {
            return Ok(());
        };
        let words = |key: &str, most: usize| Some(text::clip(&field(item?, key, &self.screen)?, most));
        let is_grounded = |(_, summary): &(String, String)| said.iter().any(|turn| likeness(&turn.text, summary) > 0.0);
        let (title, summary) =
            words("title", TITLE_CHARS).zip(words("summary", SUMMARY_CHARS)).filter(is_grounded).unzip();
        db.save_episode(&Episode { awaits_model: false, title, summary, ..episode }).await.map(drop)
    }

    pub async fn summarise_batch(&self, job: &Job) -> Result<Next> {
        let batch = match self.store.note(Lock::Scope(job.scope), async |db| self.next_episodes(db, job).await).await? {
            Continue(batch) => batch,
            Break(next) => return Ok(next),
        };
        let newest = batch.iter().map(|(episode, _)| episode.ended_at).max().unwrap_or_default();
        let answer = match self.ask(job, SYSTEM, self.episodes_input(&batch), newest).await? {
            Continue(answer) => answer,
            Break(next) => return Ok(next),
        };
        let items = answer.text.as_deref().and_then(Reply::parse).unwrap_or_default().operations;
        let write = async |db: Db<'_>| {
            self.spend(db, answer.unbooked).await?;
            for ((episode, said), n) in batch.iter().zip(1..) {
                self.take_summary(db, episode, said, items.iter().find(|item| number(&item["n"]) == Some(n))).await?;
            }
            Ok(Next::At(self.clock.now()))
        };
        self.store.write(Lock::Scope(job.scope), write).await
    }

    /// Asks for a run in each scope in which a conversation has come to its end.
    pub async fn queue_summaries(&self) -> Result<()> {
        let idle = self.clock.now() - self.settings.pause();
        if !self.uses_language_model() {
            return Ok(());
        }
        for scope in self.store.read(async |db| db.scopes_to_summarise(idle).await).await? {
            self.store
                .note(Lock::None, async |db| db.enqueue(scope, JobKind::Summarise, self.clock.now()).await)
                .await?;
        }
        Ok(())
    }
}
