//! What a write must hold on a server. On SQLite the one writer holds everything.

use super::Db;
use crate::{Result, model::scope::ScopeId};

/// The lock that a write begins with. Unless that is [`Lock::None`], it also gets the lock of each scope whose id it
/// looks up, as it does so: no other writer is in a scope that it works on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lock {
    /// It waits for nobody. Each statement must stand alone, as those on jobs and counters do.
    None,
    /// Only the scopes that it looks up.
    LookedUp,
    /// A scope whose id it has already.
    Scope(ScopeId),
    /// The state of the store as a whole.
    Store,
    /// The tables of sync.
    Sync,
    Schema,
}

impl Lock {
    /// Gateways of different releases may share a server, so these never change.
    fn number(self) -> Option<i64> {
        match self {
            Self::None | Self::LookedUp => None,
            Self::Scope(scope) => Some(scope.row()),
            Self::Store => Some(ScopeId::NONE.row()),
            Self::Sync => Some(-1),
            Self::Schema => Some(-2),
        }
    }
}

impl Db<'_> {
    /// Within a write, takes one more lock and holds it to the end. The next statement waits for it.
    pub async fn lock(self, lock: Lock) -> Result<()> {
        self.lock_numbers(lock.number().into_iter().collect()).await
    }

    /// For the queries that give out the ids of scopes.
    pub(super) async fn lock_scopes(self, scopes: impl IntoIterator<Item = ScopeId>) -> Result<()> {
        self.lock_numbers(scopes.into_iter().map(ScopeId::row).collect()).await
    }

    /// Returns once the locks that were asked for are held.
    pub(super) async fn await_locks(self) -> Result<()> {
        if self.is_server() { self.0.query("SELECT 1", &[]).await.map(drop) } else { Ok(()) }
    }

    async fn lock_numbers(self, numbers: Vec<i64>) -> Result<()> {
        match &self.0.server {
            Some(server) => server.lock(self.0.sql.as_ref(), numbers),
            None => Ok(()),
        }
    }
}
