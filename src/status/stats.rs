//! How much a caller's memory holds, and how it grows.

use crate::{
    Engine, Result,
    model::{
        scope::Access,
        time::{self, DAY},
    },
    store::{Db, sessions::SessionCounts},
};
use serde::Serialize;

/// How many labels a tally lists, unless all are asked for.
pub const LONGEST_TALLY: usize = 8;

/// Labels and their counts, commonest first.
pub type Tally = Vec<(String, i64)>;

/// How many there are of something, and how many are recent.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Growth {
    pub total: i64,
    pub today: i64,
    pub this_week: i64,
    pub week_before: i64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stats {
    pub messages: Growth,
    pub memories: Growth,
    pub sessions: i64,
    pub open_sessions: i64,
    pub categories: Tally,
    pub subagents: Tally,
    /// Messages, which only the owner is told.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_all_chats: Option<i64>,
}

pub(super) fn total(tally: &Tally) -> i64 {
    tally.iter().map(|(_, count)| count).sum()
}

async fn growth(engine: &Engine, total: i64, since: impl AsyncFn(i64) -> Result<i64>) -> Result<Growth> {
    let now = engine.now();
    let (today, this_week) = (since(time::midnight(now, &engine.settings().zone)).await?, since(now - 7 * DAY).await?);
    Ok(Growth { total, today, this_week, week_before: since(now - 14 * DAY).await? - this_week })
}

/// `longest` bounds the list of categories.
pub async fn gather(engine: &Engine, access: &Access, longest: usize) -> Result<Stats> {
    let read = async |db: Db<'_>| {
        let scopes = db.find_scopes(&access.reads()).await?;
        let categories = db.count_memories(&scopes).await?;
        let (messages, memories) = (db.totals(&scopes).await?.messages, total(&categories));
        let SessionCounts { open: open_sessions, all: sessions } = db.count_sessions(&scopes).await?;
        Ok(Stats {
            messages: growth(engine, messages, async |at| db.count_messages_since(&scopes, at).await).await?,
            memories: growth(engine, memories, async |at| db.count_memories_since(&scopes, at).await).await?,
            sessions,
            open_sessions,
            categories: categories.into_iter().take(longest).collect(),
            subagents: db.subagent_outcomes(&scopes).await?.into_iter().take(LONGEST_TALLY).collect(),
            in_all_chats: match access.caller.is_owner_alone() {
                true => Some(db.totals(&db.every_scope().await?).await?.messages),
                false => None,
            },
        })
    };
    engine.store().read(read).await
}

pub async fn count_memories(engine: &Engine, access: &Access) -> Result<i64> {
    let read = async |db: Db<'_>| db.count_memories(&db.find_scopes(&access.reads()).await?).await;
    Ok(total(&engine.store().read(read).await?))
}

/// Memories by tier.
pub async fn count_tiers(engine: &Engine, access: &Access) -> Result<Tally> {
    engine.store().read(async |db| db.count_tiers(&db.find_scopes(&access.reads()).await?).await).await
}
