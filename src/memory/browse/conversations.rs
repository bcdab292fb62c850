//! Episodes as a timeline, and the transcript of one.

use super::{
    Browse,
    pages::{Cursor, Paged, Paging},
    scopes::Scopes,
};
use crate::{
    Result,
    memory::episodes::Story,
    model::{
        ports::Millis,
        records::{episode::Episode, message::Message},
    },
    store::Db,
};
use std::ops::Range;

/// How many messages a page of a transcript has, and how many of them come before the one that was asked for.
const PAGE: usize = 100;
const BEFORE: usize = 30;
/// How many characters of each are read. The one that was asked for is read whole.
pub const OPENING: usize = 4_000;
/// Above every turn.
const END: i64 = 1 << 31;

pub struct Conversation {
    pub episode: Episode,
    /// `None` if it is mere small talk.
    pub story: Option<Story>,
    pub first: Message,
}

pub struct Transcript {
    pub story: Option<Story>,
    pub messages: Vec<Message>,
    /// The turns at which the pages before and after this one start.
    pub earlier: Option<i64>,
    pub later: Option<i64>,
}

impl Browse {
    /// Those that ended during `period`, latest first.
    pub async fn conversations(
        &self,
        scopes: &Scopes,
        period: Range<Millis>,
        paging: Paging,
    ) -> Result<Paged<Conversation>> {
        let read = async |db: Db<'_>| {
            let episodes = db.latest_episodes(&paging.sieve(scopes.shown(), period.clone()), paging.limit()).await?;
            let Paged { rows: episodes, next } = paging.cut(episodes, |it| Cursor { at: it.ended_at, row: it.id });
            let mut rows = Vec::new();
            for episode in episodes {
                let story = Story::of(db, &episode, "").await?;
                let first = db.openings(episode.scope, episode.session, episode.turns(), OPENING, 1).await?.pop();
                rows.extend(first.map(|first| Conversation { episode, story, first }));
            }
            Ok(Paged { rows, next })
        };
        self.store.read(read).await
    }

    /// The page of its conversation that has `message`, or else the one that starts at the turn `from`.
    pub async fn transcript(&self, message: &Message, from: Option<i64>) -> Result<Transcript> {
        let Message { scope, session, turn, .. } = *message;
        let read = async |db: Db<'_>| {
            let episode = db.episode_at(scope, session, turn).await?.filter(|it| it.turns().contains(&turn));
            // Until the message has been outlined, its whole session stands in.
            let turns = episode.as_ref().map_or(0..END, Episode::turns);
            let start_before = async |turn: i64, count: usize| {
                db.places(scope, session, turns.start..turn, count).await.map(|before| Some(before.last()?.turn))
            };
            let start = match from {
                Some(from) => from.clamp(turns.start, turns.end),
                None => start_before(turn, BEFORE).await?.unwrap_or(turn),
            };
            let mut messages = db.openings(scope, session, start..turns.end, OPENING, PAGE + 1).await?;
            let later = messages.get(PAGE).map(|next| next.turn);
            messages.truncate(PAGE);
            messages.iter_mut().filter(|own| own.id == message.id).for_each(|own| own.clone_from(message));
            let story = if let Some(episode) = &episode { Story::of(db, episode, "").await? } else { None };
            Ok(Transcript { earlier: start_before(start, PAGE).await?, later, story, messages })
        };
        self.store.read(read).await
    }
}
