//! Pausing capture for one chat. What is said meanwhile is never stored, not later either.

use crate::{
    Result,
    model::{id, ports::Millis, scope::ScopeId},
    store::Db,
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

/// Without a chat, the whole scope is paused or resumed.
pub async fn set_paused(db: Db<'_>, scope: ScopeId, chat: Option<&str>, since: Option<Millis>) -> Result<()> {
    match (since, chat.map(chat_key).as_deref()) {
        (Some(since), key) => db.set_state(scope, key.unwrap_or(PAUSED), since).await,
        (None, None) => db.clear_states(scope, PAUSED).await,
        (None, Some(key)) => {
            db.clear_state(scope, key).await?;
            db.clear_state(scope, PAUSED).await
        }
    }
}
