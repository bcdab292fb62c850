//! Showing a memory to every chat. The others get a copy without its sources and history, which
//! lasts for as long as the original is current (see `store/copies.rs`).

use super::require_current;
use crate::{
    Engine, Error, Result,
    scope::Access,
    store::{Db, items::Item, memories::Memory},
};

impl Engine {
    pub(crate) async fn share(&self, access: &Access, id: &str, shared: bool) -> Result<Memory> {
        if !access.caller.owner {
            return Err(Error::forbidden("only the owner (commands.ownerAllowFrom) can share a memory"));
        }
        let write = async |db: Db<'_>| {
            let memory = self.editable(db, access, id).await?;
            if db.scope(memory.scope).await?.is_shared() {
                // It is the copy, and its original is out of this chat's reach.
                if !shared {
                    db.erase(&Item::Memory(memory.clone())).await?;
                }
            } else if shared {
                require_current(&memory)?;
                self.publish(db, &memory).await?;
            } else {
                db.withdraw_copy(&memory).await?;
            }
            Ok(memory)
        };
        self.store.write(write).await
    }

    pub(crate) async fn publish(&self, db: Db<'_>, original: &Memory) -> Result<()> {
        if db.shared_copy(original).await?.is_some() {
            return Ok(());
        }
        let scope = db.ensure_scope(&db.scope(original.scope).await?.shared()).await?;
        let mut copy = Memory {
            fingerprint: original.fingerprint.clone(),
            stored: true,
            // Else a reader would take its "I" for themselves.
            speaker: original.speaker.clone().or(Some("the owner".to_owned())),
            subject: original.subject.clone(),
            keys: original.keys.clone(),
            importance: original.importance,
            confidence: original.confidence,
            category: original.category.clone(),
            project: original.project.clone(),
            event_date: original.event_date.clone(),
            detail: original.detail.clone(),
            ..Memory::new(scope, original.kind, original.origin, original.text.clone(), original.last_seen)
        };
        copy.id = db.insert_memory(&copy).await?;
        self.index(db, scope, &[Item::Memory(copy)]).await
    }
}
