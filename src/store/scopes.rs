//! The `scope` table, and the id without which no content can be read or written.

use super::{
    Db,
    db::{FromCell, IN_LIST, list, params},
};
use crate::{Result, ports::Cell, scope::Scope};

/// A scope's row. Outside the store it can only be had from a [`Scope`], or from a row read with one.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq, serde::Serialize)]
pub struct ScopeId(pub(super) i64);

impl ScopeId {
    /// For bookkeeping that belongs to no scope. It holds no content.
    pub const NONE: Self = Self(0);
}

impl From<ScopeId> for Cell {
    fn from(scope: ScopeId) -> Self {
        Cell::Int(scope.0)
    }
}

impl FromCell for ScopeId {
    fn from_cell(cell: Cell) -> Option<Self> {
        i64::from_cell(cell).map(Self)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub messages: i64,
    pub passages: i64,
    pub terms: i64,
}

impl Db<'_> {
    /// The ids of those `scopes` that hold anything.
    pub async fn find_scopes(self, scopes: &[&Scope]) -> Result<Vec<ScopeId>> {
        self.all(&format!("SELECT id FROM scope WHERE key {IN_LIST}"), &[list(scopes.iter().map(|s| s.key()))]).await
    }

    pub async fn find_scope(self, scope: &Scope) -> Result<Option<ScopeId>> {
        Ok(self.find_scopes(&[scope]).await?.pop())
    }

    pub async fn scope(self, id: ScopeId) -> Result<Scope> {
        Ok(Scope::stored(self.one("SELECT key FROM scope WHERE id = ?", params![id]).await?))
    }

    pub async fn ensure_scope(self, scope: &Scope) -> Result<ScopeId> {
        let id = match self.find_scope(scope).await? {
            Some(id) => id,
            None => self.one("INSERT INTO scope (key) VALUES (?) RETURNING id", params![scope.key()]).await?,
        };
        self.lock(id.0).await.map(|()| id)
    }

    /// For the owner's figures and for upkeep.
    pub async fn every_scope(self) -> Result<Vec<ScopeId>> {
        self.all("SELECT id FROM scope ORDER BY id", &[]).await
    }

    /// For the owner, who works across scopes.
    pub async fn keyed_scopes(self) -> Result<Vec<(ScopeId, Scope)>> {
        let rows = self.all("SELECT id, key FROM scope ORDER BY id", &[]).await?;
        Ok(rows.into_iter().map(|(id, key)| (id, Scope::stored(key))).collect())
    }

    pub async fn totals(self, scopes: &[ScopeId]) -> Result<Totals> {
        let sql = format!(
            "SELECT coalesce(sum(messages), 0), coalesce(sum(passages), 0), coalesce(sum(terms), 0)
             FROM scope WHERE id {IN_LIST}"
        );
        let (messages, passages, terms) = self.one(&sql, &[list(scopes)]).await?;
        Ok(Totals { messages, passages, terms })
    }

    pub(super) async fn add_to_totals(self, scope: ScopeId, change: Totals) -> Result<()> {
        self.lock(scope.0).await?;
        let sql = "UPDATE scope SET messages = messages + ?, passages = passages + ?, terms = terms + ? WHERE id = ?";
        self.run(sql, params![change.messages, change.passages, change.terms, scope]).await
    }
}
