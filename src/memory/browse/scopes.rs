//! Choosing among the store's scopes.

use super::Browse;
use crate::{
    Error, Result,
    model::scope::{Access, Scope, ScopeId},
    store::Db,
};

/// Every scope of the store, of which one may be chosen.
pub struct Scopes {
    /// The owner's first, and then the largest.
    all: Vec<(ScopeId, Scope)>,
    /// A place in `all`.
    chosen: Option<usize>,
    conflicts: i64,
}

impl Scopes {
    pub fn iter(&self) -> impl Iterator<Item = &Scope> {
        self.all.iter().map(|(_, scope)| scope)
    }

    pub fn get(&self, id: ScopeId) -> Option<&Scope> {
        self.all.iter().find(|(other, _)| *other == id).map(|(_, scope)| scope)
    }

    pub fn chosen(&self) -> Option<&Scope> {
        self.chosen.map(|place| &self.all[place].1)
    }

    /// The one for a view that is of one person or group: the chosen one, or else an owner's.
    pub fn person(&self) -> Scope {
        let (main, is_owners) =
            (Scope::owner("main"), |scope: &&Scope| scope.address().is_none() && !scope.is_shared());
        let chosen = self.chosen().filter(|scope| !scope.is_shared());
        let owner = || self.iter().find(|scope| **scope == main).or_else(|| self.iter().find(is_owners));
        chosen.or_else(owner).unwrap_or(&main).clone()
    }

    /// How many conflicts wait in the scopes that are shown.
    pub fn conflicts(&self) -> i64 {
        self.conflicts
    }

    pub fn access_to(&self, id: ScopeId) -> Option<Access> {
        self.get(id).cloned().map(Access::over)
    }

    /// The chosen one, or else all.
    pub(super) fn shown(&self) -> Vec<ScopeId> {
        self.chosen.map_or_else(|| self.every(), |place| vec![self.all[place].0])
    }

    /// An id names its item whichever scope is chosen.
    pub(super) fn every(&self) -> Vec<ScopeId> {
        self.all.iter().map(|(id, _)| *id).collect()
    }
}

impl Browse {
    /// None is chosen if no scope has the key.
    pub async fn scopes(&self, chosen_key: Option<&str>) -> Result<Scopes> {
        let read = async |db: Db<'_>| {
            let all = db.scopes_by_size().await?;
            let chosen = all.iter().position(|(_, scope)| chosen_key == Some(scope.key()));
            let scopes = Scopes { all, chosen, conflicts: 0 };
            Ok(Scopes { conflicts: db.count_conflicts(&scopes.shown()).await?, ..scopes })
        };
        self.store.read(read).await
    }

    /// Access to each scope that has this name; `all` names every one.
    pub async fn accesses_named(&self, name: &str) -> Result<Vec<Access>> {
        let mut scopes = self.store.read(async |db| db.keyed_scopes().await).await?;
        scopes.retain(|(_, scope)| name == "all" || scope.is_named(name));
        if scopes.is_empty() && !["all", "owner", "shared"].contains(&name) {
            return Err(Error::no_such("scope", name));
        }
        Ok(scopes.into_iter().map(|(_, scope)| Access::over(scope)).collect())
    }

    /// Access to the scope of an item, or of its original if it is a shared copy.
    pub async fn access_to(&self, id: &str) -> Result<Access> {
        let read = async |db: Db<'_>| {
            let scopes = db.every_scope().await?;
            let original = db.original(&scopes, db.item(&scopes, id).await?).await?;
            db.scope(original.scope()).await
        };
        self.store.read(read).await.map(Access::over)
    }
}
