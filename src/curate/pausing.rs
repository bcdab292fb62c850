//! Pausing capture for one chat. What is said meanwhile is never stored, not later either.

use super::require_charge;
use crate::{
    Engine, Result, id,
    scope::Access,
    store::{Db, scopes::ScopeId},
};

/// Alone, this key pauses a whole scope.
const PAUSED: &str = "paused:";

fn chat_key(chat: &str) -> String {
    format!("{PAUSED}{}", id::digest("", chat))
}

pub async fn is_paused(db: Db<'_>, scope: ScopeId, chat: Option<&str>) -> Result<bool> {
    let keys = db.state_keys(scope, PAUSED).await?;
    Ok(keys.contains(PAUSED) || chat.is_some_and(|chat| keys.contains(&chat_key(chat))))
}

impl Engine {
    pub(crate) async fn pause(&self, access: &Access, chat: Option<&str>, paused: bool) -> Result<()> {
        require_charge(access)?;
        // Only the owner's scope has several chats.
        let own = chat.filter(|_| access.caller.is_owner_alone()).map(chat_key);
        let write = async |db: Db<'_>| {
            let scope = db.ensure_scope(access.writes()?).await?;
            match (paused, own.as_deref()) {
                (true, key) => db.set_state(scope, key.unwrap_or(PAUSED), self.now()).await,
                (false, None) => db.clear_states(scope, PAUSED).await,
                (false, Some(key)) => {
                    db.clear_state(scope, key).await?;
                    db.clear_state(scope, PAUSED).await
                }
            }
        };
        self.store.write(write).await
    }
}
