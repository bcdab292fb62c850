//! Showing a memory to every chat, or taking that back.

use super::{Curate, require_current};
use crate::{
    Error, Result,
    model::{
        records::{item::Item, memory::Memory},
        scope::Access,
    },
    store::{Db, Lock},
};

impl Curate {
    pub async fn share(&self, access: &Access, id: &str, shared: bool) -> Result<Memory> {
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
                self.remember.publish(db, &memory).await?;
            } else {
                db.withdraw_copy(&memory).await?;
            }
            Ok(memory)
        };
        self.store.write(Lock::LookedUp, write).await
    }
}
