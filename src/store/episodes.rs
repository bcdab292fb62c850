//! The `episode` table.

use super::{
    Db,
    db::{IN_LIST, list, params},
    messages::opening_columns,
};
use crate::{
    Result,
    model::{
        ports::Millis,
        records::{episode::Episode, message::Message},
        row::{Record, record},
        scope::ScopeId,
    },
};
use std::ops::Range;

/// So many characters of each message are read for a summary.
const OPENING: usize = 1500;

/// It waits for the language model and is over: idle since the time given, or in a session that has ended.
const IS_DUE: &str = "awaits_model = 1 AND (ended_at <= ? OR EXISTS (SELECT 1 FROM session s
     WHERE s.scope = e.scope AND s.id = e.session AND s.ended_at IS NOT NULL))";

record! {
    /// Where and when a message stands.
    Place { turn: i64, said_at: Millis, digest: String }
}

fn select(condition: &str) -> String {
    format!("SELECT {} FROM episode e WHERE scope = ? AND {condition}", Episode::columns("e"))
}

impl Db<'_> {
    /// Adds it if its id is 0, and gives the id.
    pub async fn save_episode(self, episode: &Episode) -> Result<i64> {
        match episode.id {
            0 => self.insert("episode", episode).await,
            id => self.update("episode", episode).await.map(|()| id),
        }
    }

    /// The last episode of a session that begins at or before `turn`.
    pub async fn episode_at(self, scope: ScopeId, session: i64, turn: i64) -> Result<Option<Episode>> {
        let sql = select("session = ? AND first_turn <= ? ORDER BY first_turn DESC LIMIT 1");
        self.first(&sql, params![scope, session, turn]).await
    }

    /// Latest first.
    pub async fn episodes_during(self, scope: ScopeId, period: &Range<Millis>, limit: usize) -> Result<Vec<Episode>> {
        let sql = select("ended_at >= ? AND began_at < ? ORDER BY ended_at DESC, id DESC LIMIT ?");
        self.all(&sql, params![scope, period.start, period.end, limit]).await
    }

    /// Those of `sessions` that the language model has summarised.
    pub async fn written_episodes(self, scope: ScopeId, sessions: &[i64]) -> Result<Vec<Episode>> {
        self.all(&select(&format!("session {IN_LIST} AND title IS NOT NULL")), params![scope, list(sessions)]).await
    }

    /// The next of all that it has summarised, by id.
    pub async fn written_episodes_after(self, scope: ScopeId, id: i64, limit: usize) -> Result<Vec<Episode>> {
        let sql = format!(
            "SELECT {} FROM episode e WHERE +scope = ? AND id > ? AND title IS NOT NULL ORDER BY id LIMIT ?",
            Episode::columns("e")
        );
        self.all(&sql, params![scope, id, limit]).await
    }

    /// Latest first.
    pub async fn episodes_to_summarise(self, scope: ScopeId, idle: Millis, limit: usize) -> Result<Vec<Episode>> {
        self.all(&select(&format!("{IS_DUE} ORDER BY ended_at DESC, id DESC LIMIT ?")), params![scope, idle, limit])
            .await
    }

    pub async fn scopes_to_summarise(self, idle: Millis) -> Result<Vec<ScopeId>> {
        self.all(
            &format!("SELECT DISTINCT scope FROM episode e INDEXED BY episode_awaiting WHERE {IS_DUE}"),
            params![idle],
        )
        .await
    }

    pub async fn await_model_for_episodes(self, scope: ScopeId) -> Result<()> {
        self.run("UPDATE episode SET awaits_model = 1 WHERE scope = ? AND title IS NULL", params![scope]).await
    }

    /// What people and the assistant said in an episode, in order: at most the first and the last `count` messages,
    /// and the start of each. What comes from a tool is left out.
    pub async fn said_in(self, episode: &Episode, count: usize) -> Result<Vec<Message>> {
        let columns = opening_columns(OPENING);
        let end = async |order: &str| {
            let sql = format!(
                "SELECT {columns} FROM message m INDEXED BY message_turn
                 WHERE scope = ? AND session = ? AND turn >= ? AND turn <= ?
                   AND role IN ('user', 'assistant') AND from_tool = 0 AND text <> '' ORDER BY turn {order} LIMIT ?"
            );
            let cells = params![episode.scope, episode.session, episode.first_turn, episode.last_turn, count];
            self.all::<Message>(&sql, cells).await
        };
        let mut said = end("ASC").await?;
        if let Some(reached) = said.last().map(|last| last.turn).filter(|_| said.len() == count) {
            said.extend(end("DESC").await?.into_iter().rev().filter(|message| message.turn > reached));
        }
        Ok(said)
    }

    /// The last `count` messages of a session among `turns`, latest first.
    pub async fn places(self, scope: ScopeId, session: i64, turns: Range<i64>, count: usize) -> Result<Vec<Place>> {
        let sql = "SELECT turn, said_at, digest FROM message
                   WHERE scope = ? AND session = ? AND turn >= ? AND turn < ? ORDER BY turn DESC LIMIT ?";
        self.all(sql, params![scope, session, turns.start, turns.end, count]).await
    }

    /// Takes away the summary that an erased message had a part in, and the episode with its last message.
    pub(super) async fn unwrite_episode(self, erased: &Message) -> Result<()> {
        let Some(episode) = self.episode_at(erased.scope, erased.session, erased.turn).await? else { return Ok(()) };
        let sql = "SELECT id FROM message WHERE scope = ? AND session = ? AND turn >= ? AND turn <= ? LIMIT 1";
        let cells = params![episode.scope, episode.session, episode.first_turn, episode.last_turn];
        if self.first::<i64>(sql, cells).await?.is_none() {
            self.run("DELETE FROM episode WHERE scope = ? AND id = ?", params![episode.scope, episode.id]).await?;
        } else if episode.title.is_some() && episode.turns().contains(&erased.turn) {
            self.save_episode(&Episode { awaits_model: true, title: None, summary: None, ..episode }).await?;
        }
        Ok(())
    }
}
