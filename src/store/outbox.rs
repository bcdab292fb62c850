//! What has yet to reach the remote service, and what it is called there.

use super::{Db, scopes::ScopeId};
use crate::{Result, id::Id};

impl Db<'_> {
    /// Notes that a row was added, changed, tied to another or erased.
    pub async fn changed(self, _scope: ScopeId, _row: Id) -> Result<()> {
        Ok(())
    }

    /// The row that the service knows by `remote_id`.
    pub async fn local_id(self, _scopes: &[ScopeId], _remote_id: &str) -> Result<Option<Id>> {
        Ok(None)
    }
}
