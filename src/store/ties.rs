//! Links that were made on purpose: between projects, from a memory to an entity, from a pattern to a
//! project that adopted it, and from a decision to the one that superseded it.

use super::{
    Db,
    db::{IN_LIST, list, params},
};
use crate::{
    Result,
    model::{id::Id, records::link::Tie, scope::ScopeId},
};

// The prefix keeps a label of the caller's from passing for one of our own kinds of link.
const SELECT: &str = "SELECT origin, substr(kind, 5), target, metadata FROM link";
const IS_TIE: &str = "kind LIKE 'tie:%' AND via = 0";

impl Db<'_> {
    /// The same tie again only replaces its metadata.
    pub async fn tie(self, scope: ScopeId, tie: &Tie) -> Result<()> {
        let sql = "INSERT INTO link VALUES (?, ?, ?, ?, 0, 0, 0, ?) ON CONFLICT (scope, origin, kind, target, via)
                   DO UPDATE SET metadata = coalesce(excluded.metadata, link.metadata)";
        self.run(sql, params![scope, tie.origin, format!("tie:{}", tie.label), tie.target, tie.metadata.clone()])
            .await?;
        self.changed(scope, tie.origin).await
    }

    pub async fn untie(self, scope: ScopeId, tie: &Tie) -> Result<()> {
        let sql = "DELETE FROM link WHERE scope = ? AND origin = ? AND kind = ? AND target = ?";
        self.run(sql, params![scope, tie.origin, format!("tie:{}", tie.label), tie.target]).await
    }

    pub async fn ties_from(self, scopes: &[ScopeId], origins: &[Id]) -> Result<Vec<Tie>> {
        let sql =
            format!("{SELECT} WHERE scope {IN_LIST} AND origin {IN_LIST} AND {IS_TIE} ORDER BY origin, target, kind");
        self.all(&sql, &[list(scopes), list(origins.iter().map(|id| id.packed()))]).await
    }

    pub async fn ties_to(self, scopes: &[ScopeId], targets: &[Id]) -> Result<Vec<Tie>> {
        let sql = format!(
            "{SELECT} INDEXED BY link_target WHERE scope {IN_LIST} AND target {IN_LIST} AND {IS_TIE} ORDER BY target, origin, kind"
        );
        self.all(&sql, &[list(scopes), list(targets.iter().map(|id| id.packed()))]).await
    }
}
