//! How much is remembered, how it grew, and how fast the tools are.

use super::{Browse, scopes::Scopes};
pub use crate::store::tally::{Added, KindCount};
use crate::{
    Result,
    model::{records::latency::Latency, scope::ScopeId, time::DAY},
    store::Db,
};

pub struct Totals {
    /// Of the current memories.
    pub kinds: Vec<KindCount>,
    pub messages: i64,
    pub entities: i64,
    pub memories_added: Vec<Added>,
    pub messages_added: Vec<Added>,
    pub today: i64,
    pub tools: Vec<Latency>,
}

impl Browse {
    pub async fn totals(&self, scopes: &Scopes) -> Result<Totals> {
        let (mut shown, now, is_all) = (scopes.shown(), self.clock.now(), scopes.chosen().is_none());
        let callers = Vec::from_iter(shown.iter().copied().chain(is_all.then_some(ScopeId::NONE)));
        // What is shared would count twice.
        shown.retain(|&id| !is_all || scopes.get(id).is_some_and(|scope| !scope.is_shared()));
        let read = async |db: Db<'_>| {
            Ok(Totals {
                kinds: db.count_kinds(&shown).await?,
                messages: db.totals(&shown).await?.messages,
                entities: db.count_entities(&shown).await?,
                memories_added: db.growth(&shown, false).await?,
                messages_added: db.growth(&shown, true).await?,
                today: now / DAY,
                tools: db.latencies(&callers, now).await?,
            })
        };
        self.store.read(read).await
    }
}
