//! The `scope` table, and the id without which no content can be read or written.

use super::{
    Db, Lock, Store,
    db::{IN_LIST, list, params},
};
use crate::{
    Result,
    model::{
        ports::Cell,
        row::record,
        scope::{Access, Scope, ScopeId},
    },
};

/// How many scopes a transaction keeps the ids of.
const KNOWN: usize = 8;

record! {
    #[derive(Copy, Default)]
    Totals { messages: i64, passages: i64, terms: i64 }
}

impl Db<'_> {
    /// Runs a query for the ids of scopes, which a write then holds.
    pub(super) async fn scope_ids(self, sql: &str, params: &[Cell]) -> Result<Vec<ScopeId>> {
        let ids: Vec<ScopeId> = self.all(sql, params).await?;
        self.lock_scopes(ids.clone()).await.map(|()| ids)
    }

    /// The ids of those `scopes` that hold anything.
    pub async fn find_scopes(self, scopes: &[&Scope]) -> Result<Vec<ScopeId>> {
        let sql = format!("SELECT id FROM scope WHERE key {IN_LIST}");
        self.scope_ids(&sql, &[list(scopes.iter().map(|scope| scope.key()))]).await
    }

    pub async fn find_scope(self, scope: &Scope) -> Result<Option<ScopeId>> {
        if let Some((_, id)) = self.0.known.borrow().scopes.iter().rfind(|(known, _)| known == scope) {
            return Ok(*id);
        }
        let id = self.scope_ids("SELECT id FROM scope WHERE key = ?", params![scope.key()]).await?.pop();
        self.note_scope(scope, id);
        Ok(id)
    }

    fn note_scope(self, scope: &Scope, id: Option<ScopeId>) {
        let scopes = &mut self.0.known.borrow_mut().scopes;
        if scopes.len() == KNOWN {
            scopes.clear();
        }
        scopes.push((scope.clone(), id));
    }

    pub async fn scope(self, id: ScopeId) -> Result<Scope> {
        if let Some((_, scope)) = self.0.known.borrow().last_named.as_ref().filter(|(known, _)| *known == id) {
            return Ok(scope.clone());
        }
        let scope = Scope::stored(self.one("SELECT key FROM scope WHERE id = ?", params![id]).await?);
        self.0.known.borrow_mut().last_named = Some((id, scope.clone()));
        Ok(scope)
    }

    pub async fn ensure_scope(self, scope: &Scope) -> Result<ScopeId> {
        let id = match self.find_scope(scope).await? {
            Some(id) => id,
            None => self.one("INSERT INTO scope (key) VALUES (?) RETURNING id", params![scope.key()]).await?,
        };
        self.note_scope(scope, Some(id));
        self.lock(Lock::Scope(id)).await.map(|()| id)
    }

    /// For the owner's figures and for upkeep.
    pub async fn every_scope(self) -> Result<Vec<ScopeId>> {
        self.scope_ids("SELECT id FROM scope ORDER BY id", &[]).await
    }

    /// For the owner, who works across scopes.
    pub async fn keyed_scopes(self) -> Result<Vec<(ScopeId, Scope)>> {
        let rows = self.all("SELECT id, key FROM scope ORDER BY id", &[]).await?;
        Ok(rows.into_iter().map(|(id, key)| (id, Scope::stored(key))).collect())
    }

    /// The owners' and the shared ones first, then the largest.
    pub async fn scopes_by_size(self) -> Result<Vec<(ScopeId, Scope)>> {
        let sql = "SELECT id, key FROM scope ORDER BY CASE WHEN key LIKE '%/%/%' THEN 1 ELSE 0 END, passages DESC, id";
        Ok(self.all(sql, &[]).await?.into_iter().map(|(id, key)| (id, Scope::stored(key))).collect())
    }

    pub async fn totals(self, scopes: &[ScopeId]) -> Result<Totals> {
        let sql = format!(
            "SELECT coalesce(sum(messages), 0), coalesce(sum(passages), 0), coalesce(sum(terms), 0)
             FROM scope WHERE id {IN_LIST}"
        );
        self.one(&sql, &[list(scopes)]).await
    }

    pub(super) async fn add_to_totals(self, scope: ScopeId, change: Totals) -> Result<()> {
        let sql = "UPDATE scope SET messages = messages + ?, passages = passages + ?, terms = terms + ? WHERE id = ?";
        self.run(sql, params![change.messages, change.passages, change.terms, scope]).await
    }
}

impl Store {
    /// Reads from the caller's own scope. A caller who has none, or nothing in it, gets the empty answer.
    pub async fn read_home<T: Default>(
        &self,
        access: &Access,
        work: impl AsyncFn(Db, ScopeId) -> Result<T>,
    ) -> Result<T> {
        let Some(home) = access.home() else { return Ok(T::default()) };
        let read = async |db: Db<'_>| match db.find_scope(home).await? {
            Some(scope) => work(db, scope).await,
            None => Ok(T::default()),
        };
        self.read(read).await
    }
}
