//! Erasing for good. The host's own transcript is not ours to erase.

mod copies;
mod keys;
pub mod ledger;
mod reach;
pub mod senders;

use super::{
    facts::{Facts, workplace},
    shared::Shared,
};
use crate::{
    Result,
    config::settings::Settings,
    model::{
        id::Id,
        ports::{Clock, Files},
        records::{item::Item, job::JobKind, memory::Memory, message::Message},
        scope::{Access, ScopeId},
    },
    store::{Db, Lock, Store},
};
pub use reach::reach;
use std::rc::Rc;

pub struct Forgotten {
    pub id: Id,
    pub text: String,
    /// How many other items went with it.
    pub copies: usize,
}

/// Under this key the store keeps when a forgotten fact was last said. Only a later saying brings it back.
fn tombstone(fingerprint: &str) -> String {
    format!("forgot:{}", fingerprint.get(..24).unwrap_or(fingerprint))
}

pub async fn was_forgotten(db: Db<'_>, scope: ScopeId, fingerprint: &str) -> Result<bool> {
    Ok(db.state(scope, &tombstone(fingerprint)).await?.is_some())
}

/// Clears what holds the words of `target` where search does not look: working values, and the words of sessions.
pub async fn erase_side_copies(db: Db<'_>, target: &Item) -> Result<()> {
    let spells_out = copies::spelling_out(target.text());
    for (chat, entry) in db.all_working(target.scope()).await? {
        if spells_out(&format!("{} {}", entry.key, entry.value.0)) {
            db.erase_working(target.scope(), &chat, &entry.key).await?;
        }
    }
    for mut session in db.described_sessions(target.scope()).await? {
        let fields = [&mut session.title, &mut session.summary];
        if fields.map(|field| field.take_if(|text| spells_out(text))) != [None, None] {
            db.save_session(&session).await?;
        }
    }
    Ok(())
}

/// Erases items, and all that repeats them.
pub struct Forget {
    settings: Rc<Settings>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    files: Rc<dyn Files>,
    facts: Rc<Facts>,
}

impl Forget {
    pub fn new(shared: &Shared, facts: &Rc<Facts>) -> Self {
        Self {
            settings: shared.settings.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            files: shared.files.clone(),
            facts: facts.clone(),
        }
    }

    /// Erases items, from the write-ahead log and the backups too once the queued jobs have run.
    pub async fn erase<'a>(&self, db: Db<'_>, items: impl Iterator<Item = &'a Item> + Clone) -> Result<()> {
        let gone = items.clone().map(|item| (item.scope(), item.into())).collect();
        self.erase_rows(db, items).await?;
        self.enter_in_ledger(db, gone).await
    }

    pub async fn erase_rows<'a>(&self, db: Db<'_>, items: impl Iterator<Item = &'a Item> + Clone) -> Result<()> {
        for memory in items.clone().filter_map(Item::memory) {
            workplace::pin(db, memory).await?;
        }
        self.clear_keys(db, items.clone()).await?;
        for item in items.clone() {
            db.erase(item).await?;
        }
        for memory in items.filter_map(Item::memory) {
            db.set_state(memory.scope, &tombstone(&memory.fingerprint), memory.last_seen).await?;
            self.facts.settle_subject(db, memory).await?;
        }
        db.enqueue(ScopeId::NONE, JobKind::Scrub, self.clock.now()).await
    }

    /// Whether `fact` was forgotten after it was said in `message`, which then goes too. An old message
    /// can reach us late, through a backfill or an import.
    pub async fn erase_if_forgotten(&self, db: Db<'_>, fact: &Memory, message: &Message) -> Result<bool> {
        if db
            .state(fact.scope, &tombstone(&fact.fingerprint))
            .await?
            .is_none_or(|last_said| last_said < message.said_at)
        {
            return Ok(false);
        }
        self.erase_with_echo(db, message.scope, Id::Message(message.id)).await.map(|()| true)
    }

    pub async fn erase_with_echo(&self, db: Db<'_>, scope: ScopeId, message: Id) -> Result<()> {
        for message in &db.items(&[scope], &[message]).await? {
            self.erase(db, reach::echo(db, message).await?.iter().chain([message])).await?;
        }
        Ok(())
    }

    /// Erases a memory that came from elsewhere, if it is no newer than one with its words that was forgotten.
    pub async fn erase_if_older_than_forgetting(&self, db: Db<'_>, memory: &Memory) -> Result<()> {
        match db.state(memory.scope, &tombstone(&memory.fingerprint)).await? {
            Some(last_seen) if last_seen >= memory.last_seen => {
                self.erase(db, [Item::Memory(Memory { last_seen, ..memory.clone() })].iter()).await
            }
            _ => Ok(()),
        }
    }

    /// `asked_in` is the digest of the message that asks for it, which goes too if it names the thing.
    pub async fn forget(&self, access: &Access, id: &str, asked_in: Option<&str>) -> Result<Forgotten> {
        let scopes = access.edits()?;
        let write = async |db: Db<'_>| {
            let scopes = db.find_scopes(&scopes).await?;
            if let Some(id @ Id::Node(row)) = db.read_id(&scopes, id).await?
                && let Some(home) = db.find_scope(access.writes()?).await?
                && let Some(node) = db.nodes(home, &[row]).await?.pop()
            {
                db.erase_node(&node).await?;
                self.enter_in_ledger(db, vec![(home, (&node).into())]).await?;
                return self.erase(db, [].iter()).await.map(|()| Forgotten { id, text: node.name, copies: 0 });
            }
            let target = db.original(&scopes, db.item(&scopes, id).await?).await?;
            let mut items = reach(db, &target).await?;
            let request = db.message_ids(&scopes, &Vec::from_iter(asked_in.map(str::to_owned))).await?;
            let request = db
                .messages(&scopes, &request)
                .await?
                .into_iter()
                .filter(|asked| copies::touches(&asked.text, target.text()));
            items.extend(request.map(|asked| (Id::Message(asked.id), Item::Message(asked))));
            erase_side_copies(db, &target).await?;
            self.erase(db, items.values()).await?;
            Ok(Forgotten { id: target.id(), text: target.text().to_owned(), copies: items.len() - 1 })
        };
        self.store.write(Lock::LookedUp, write).await
    }
}
