//! The `tombstone` table: digests of what was erased or skipped, so that no replay or import brings it back.

use super::{Db, db::params};
use crate::{
    Result,
    model::{id, scope::ScopeId},
};

/// Something other than a message that has a tombstone once it is erased, so that no import brings it back.
pub enum Erased<'a> {
    /// By its fingerprint.
    Memory(&'a str),
    /// By its key.
    Node(&'a str),
    /// All sessions under a key.
    Chat(&'a str),
    /// By its chat and key.
    Working(&'a str, &'a str),
    /// All that a scope held.
    Scope,
}

impl Erased<'_> {
    pub fn digest(&self) -> String {
        match self {
            Self::Memory(fingerprint) => id::digest(" memory", fingerprint),
            Self::Node(key) => id::digest(" node", key),
            Self::Chat(key) => id::digest(" chat", key),
            Self::Working(chat, key) => id::digest(&format!(" working {chat}"), key),
            Self::Scope => id::digest(" scope", ""),
        }
    }
}

impl Db<'_> {
    /// Makes sure that the message with this digest is never stored from now on.
    pub async fn add_tombstone(self, scope: ScopeId, digest: &str) -> Result<()> {
        self.run("INSERT INTO tombstone VALUES (?, ?) ON CONFLICT DO NOTHING", params![scope, digest]).await
    }

    pub async fn was_erased(self, scope: ScopeId, things: &[Erased<'_>]) -> Result<bool> {
        Ok(!self.known_digests(scope, &things.iter().map(Erased::digest).collect::<Vec<_>>()).await?.is_empty())
    }

    /// For a shared copy, whose fingerprint is that of an original in another scope.
    pub async fn was_erased_anywhere(self, thing: Erased<'_>) -> Result<bool> {
        let sql = "SELECT scope FROM tombstone WHERE scope IN (SELECT id FROM scope) AND digest = ? LIMIT 1";
        Ok(self.first::<i64>(sql, params![thing.digest()]).await?.is_some())
    }
}
