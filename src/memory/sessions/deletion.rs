//! Erasing a chat, and what is known only from it.

use super::Sessions;
use crate::{
    Result,
    memory::forget::{drop_mentions, ledger::Gone},
    model::{
        id::Id,
        ports::Millis,
        records::{item::Item, memory::Memory, message::Message, session::past_key},
        scope::{Access, ScopeId},
    },
    store::{Db, Lock, tombstones::Erased},
};
use serde::Serialize;
use std::collections::BTreeMap;

const BATCH: usize = 250;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Deleted {
    messages: usize,
    facts: usize,
    working_values: usize,
}

impl Sessions {
    /// Each batch leaves the store whole, so a deletion that was cut short can be run again.
    pub async fn delete(&self, access: &Access, key: &str) -> Result<Deleted> {
        super::check_name(key)?;
        let (home, mut total) = (access.writes()?, Deleted::default());
        let Some(scope) = self.store.read(async |db| db.find_scope(home).await).await? else { return Ok(total) };
        for key in [key, &past_key(key)] {
            while let Some(batch) =
                self.store.write(Lock::Scope(scope), async |db| self.delete_batch(db, scope, key).await).await?
            {
                total.messages += batch.messages;
                total.facts += batch.facts;
                total.working_values += batch.working_values;
                self.clock.sleep(0).await;
            }
        }
        Ok(total)
    }

    /// `None` once nothing is left.
    async fn delete_batch(&self, db: Db<'_>, scope: ScopeId, key: &str) -> Result<Option<Deleted>> {
        let sessions = db.session_ids(&[scope], key).await?;
        let messages = db.messages_in(scope, &sessions, BATCH).await?;
        let (memories, surviving) = match messages.is_empty() {
            true => (db.memories_left_by(scope, &sessions, BATCH).await?, Vec::new()),
            false => derived(db, scope, &messages).await?,
        };
        let working_values = db.clear_working(scope, key, BATCH).await?;
        let deleted = Deleted { messages: messages.len(), facts: memories.len(), working_values };
        for memory in &surviving {
            db.save_memory(memory).await?;
        }
        let items: Vec<Item> =
            messages.into_iter().map(Item::Message).chain(memories.into_iter().map(Item::Memory)).collect();
        self.forget.erase(db, items.iter()).await?;
        for memory in &surviving {
            self.facts.settle_subject(db, memory).await?;
        }
        if items.is_empty() && working_values == 0 {
            if !sessions.is_empty() {
                self.forget
                    .enter_in_ledger(db, vec![(scope, Gone::Chat(Erased::Chat(key).digest(), self.clock.now()))])
                    .await?;
            }
            return db.erase_sessions(scope, key).await.map(|()| None);
        }
        Ok(Some(deleted))
    }
}

/// The memories taken from `messages`: those with no other source, and the rest with these mentions removed.
async fn derived(db: Db<'_>, scope: ScopeId, messages: &[Message]) -> Result<(Vec<Memory>, Vec<Memory>)> {
    let mut said_at = BTreeMap::<i64, Vec<Millis>>::new();
    for message in messages {
        for row in db.derived_from(scope, message.id).await?.into_iter().filter_map(|derived| derived.memory.memory()) {
            said_at.entry(row).or_default().push(message.said_at);
        }
    }
    let rows: Vec<i64> = said_at.keys().copied().collect();
    let sources = db.sources(&[scope], &rows).await?;
    let (gone, mut surviving): (Vec<_>, Vec<_>) = db.memories(&[scope], &rows).await?.into_iter().partition(|memory| {
        let mut sources = sources.get(&Id::Memory(memory.id)).into_iter().flatten();
        !memory.stored && sources.all(|source| messages.iter().any(|message| message.id == source.message))
    });
    for memory in &mut surviving {
        drop_mentions(memory, &said_at[&memory.id]);
    }
    Ok((gone, surviving))
}
