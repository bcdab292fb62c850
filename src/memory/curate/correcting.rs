//! Putting a memory right: in other words, or by going back to what held before.

use super::Curate;
use crate::{
    Error, Result,
    memory::{
        corrections::{Corrected, Offer, follow_up},
        facts::normalised,
        remember::{notes::Author, revision::correction_of},
    },
    model::{
        id::Id,
        records::{
            item::Item,
            memory::{Memory, Origin, Status},
            message::Message,
        },
        scope::Access,
    },
    store::{Db, Lock},
};
use language::{claim::Kind, text};

/// Whether a reader could not tell the two apart.
pub fn looks_the_same(a: &str, b: &str) -> bool {
    text::visible(a).trim().lines().eq(text::visible(b).trim().lines())
}

impl Curate {
    async fn reword(&self, db: Db<'_>, access: &Access, old: Memory, text: &str) -> Result<Corrected> {
        let by = Author::new(&access.caller, Origin::User, self.clock.now());
        follow_up(db, self.remember.revise(db, old, &by, text, None).await?, &self.settings.zone).await
    }

    /// The facts that rest on the message alone take the same correction. One that is all of it stands for it.
    async fn correct_message(&self, db: Db<'_>, access: &Access, message: Message, text: &str) -> Result<Corrected> {
        let scopes = [message.scope];
        let facts = db.only_from(&scopes, &[message.id]).await?;
        let whole =
            db.items(&scopes, &facts).await?.into_iter().find(|it| normalised(it.text()) == normalised(&message.text));
        let has_parts = whole.is_none() && !facts.is_empty();
        let old = self.remember.as_memory(db, whole.unwrap_or(Item::Message(message))).await?;
        let mut corrected = self.reword(db, access, old, text).await?;
        if has_parts && corrected.memory.value.is_none() {
            // They stand in the profile, and not all that was said around them.
            corrected.memory = Memory { kind: Kind::Note, standing: false, ..corrected.memory };
            db.save_memory(&corrected.memory).await?;
        }
        for Offer { memory, proposal } in std::mem::take(&mut corrected.offers) {
            match proposal {
                Some(text) if facts.contains(&Id::Memory(memory.id)) => {
                    drop(self.reword(db, access, memory, &text).await?)
                }
                proposal => corrected.offers.push(Offer { memory, proposal }),
            }
        }
        Ok(corrected)
    }

    /// `None` if it says that already.
    pub async fn correct(&self, access: &Access, id: &str, text: &str) -> Result<Option<Corrected>> {
        let scopes = access.edits()?;
        let write = async |db: Db<'_>| {
            let scopes = db.find_scopes(&scopes).await?;
            let item = match db.original(&scopes, db.item(&scopes, id).await?).await? {
                Item::Message(said) => correction_of(db, &said).await?.map_or(Item::Message(said), Item::Memory),
                memory => memory,
            };
            if text::visible(text).trim().is_empty() {
                return Err(Error::input("a correction cannot be empty; to be rid of it, forget it"));
            }
            if looks_the_same(item.text(), text) {
                return Ok(None);
            }
            let corrected = match item {
                Item::Memory(memory) => self.reword(db, access, memory, text).await?,
                Item::Message(message) => self.correct_message(db, access, message, text).await?,
            };
            Ok(corrected.is_changed.then_some(corrected))
        };
        self.store.write(Lock::LookedUp, write).await
    }

    /// Makes a memory current again, or gives one an earlier wording back. `None` if that is so already.
    pub async fn restore(&self, access: &Access, id: &str) -> Result<Option<Memory>> {
        let scopes = access.edits()?;
        let write = async |db: Db<'_>| {
            let Item::Memory(old) = db.item(&db.find_scopes(&scopes).await?, id).await? else {
                return Err(Error::input("that is a message; restore the memory that was taken from it"));
            };
            match old.status {
                Status::Active => Ok(None),
                Status::Merged => Err(Error::input("it was merged into a memory that says the same")),
                Status::Revised => {
                    let own =
                        db.memories(&[old.scope], db.revised_into(old.scope, old.id).await?.as_slice()).await?.pop();
                    let own = own.ok_or_else(|| Error::input("the memory that had this wording is gone"))?;
                    let corrected = self.reword(db, access, own, &old.text).await?;
                    Ok(corrected.is_changed.then_some(corrected.memory))
                }
                _ => self.facts.restore(db, old).await.map(Some),
            }
        };
        self.store.write(Lock::LookedUp, write).await
    }
}
