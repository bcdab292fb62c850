//! How much is remembered, how it grew, and how fast the tools are.

use super::{
    Browse,
    pages::{KindCount, count_kinds},
    scopes::Scopes,
};
use crate::{
    Result,
    model::{
        records::{
            latency::Latency,
            memory::{Memory, Status},
        },
        time::{self, DAY, SECOND},
    },
    store::Db,
};

/// How many were added on one day. Days are numbered from 1970, in the configured time zone.
pub struct Added {
    pub day: i64,
    pub count: i64,
}

pub struct Overview {
    /// Of the current memories.
    pub kinds: Vec<KindCount>,
    pub messages: i64,
    pub entities: i64,
    pub latest: Vec<Memory>,
    /// Oldest first, as is `messages_added`.
    pub memories_added: Vec<Added>,
    pub messages_added: Vec<Added>,
    pub today: i64,
    /// Of all scopes.
    pub tools: Vec<Latency>,
}

fn added(days: Vec<(i64, i64)>) -> Vec<Added> {
    days.into_iter().map(|(day, count)| Added { day, count }).collect()
}

impl Browse {
    /// With so many of the `latest` memories.
    pub async fn overview(&self, scopes: &Scopes, latest: usize) -> Result<Overview> {
        let (scopes, now) = (scopes.shown(), self.clock.now());
        let offset = i64::from(time::zoned(now, &self.settings.zone).offset().seconds()) * SECOND;
        let read = async |db: Db<'_>| {
            let (memories, messages) = db.growth(&scopes, offset).await?;
            Ok(Overview {
                kinds: count_kinds(db, &scopes, &[Status::Active]).await?,
                messages: db.totals(&scopes).await?.messages,
                entities: db.count_entities(&scopes).await?,
                latest: db.page_of_memories(&scopes, &[Status::Active], None, None, latest).await?,
                memories_added: added(memories),
                messages_added: added(messages),
                today: (now + offset) / DAY,
                tools: db.latencies(now).await?,
            })
        };
        self.store.read(read).await
    }
}
