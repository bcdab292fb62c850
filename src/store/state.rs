//! The `state` table: counters and checkpoints.

use super::{
    Db,
    db::{IN_LIST, list, params},
};
use crate::{
    Result,
    model::scope::{ScopeId, Skip},
};
use language::terms::Term;
use std::collections::HashSet;

pub const LAST_CAPTURE: &str = "last-capture";
/// When a turn last went by with capture off. What was said until then is never picked up later.
pub const CAPTURE_OFF_UNTIL: &str = "capture-off-until";

impl Db<'_> {
    pub async fn state(self, scope: ScopeId, key: &str) -> Result<Option<i64>> {
        self.first("SELECT value FROM state WHERE scope = ? AND key = ?", params![scope, key]).await
    }

    /// Each is 0 if it has not been set.
    pub async fn states<const N: usize>(self, scope: ScopeId, keys: [&str; N]) -> Result<[i64; N]> {
        let sql = format!("SELECT key, value FROM state WHERE scope = ? AND key {IN_LIST}");
        let found: Vec<(String, i64)> = self.all(&sql, params![scope, list(keys)]).await?;
        Ok(keys.map(|key| found.iter().find(|(own, _)| own == key).map_or(0, |(_, value)| *value)))
    }

    /// In any scope. It is not kept in one row, which every writer would have to wait for.
    pub async fn last_capture(self) -> Result<Option<i64>> {
        let sql = "SELECT max(value) FROM state WHERE scope IN (SELECT id FROM scope) AND key = ?";
        self.one(sql, params![LAST_CAPTURE]).await
    }

    pub async fn set_state(self, scope: ScopeId, key: &str, value: i64) -> Result<()> {
        self.set_states(scope, &[(key, value)]).await
    }

    pub async fn set_states(self, scope: ScopeId, values: &[(&str, i64)]) -> Result<()> {
        let rows = vec!["(?, ?, ?)"; values.len()].join(", ");
        let sql =
            format!("INSERT INTO state VALUES {rows} ON CONFLICT (scope, key) DO UPDATE SET value = excluded.value");
        self.run(
            &sql,
            &Vec::from_iter(values.iter().flat_map(|&(key, value)| [scope.into(), key.into(), value.into()])),
        )
        .await
    }

    pub async fn add_to_state(self, scope: ScopeId, key: &str, amount: i64) -> Result<()> {
        let sql = "INSERT INTO state VALUES (?, ?, ?)
                   ON CONFLICT (scope, key) DO UPDATE SET value = state.value + excluded.value";
        self.run(sql, params![scope, key, amount]).await
    }

    pub async fn state_keys(self, scope: ScopeId, prefix: &str) -> Result<HashSet<String>> {
        let sql = "SELECT key FROM state WHERE scope = ? AND key >= ? AND key < ?";
        Ok(self.all(sql, params![scope, prefix, format!("{prefix}{}", char::MAX)]).await?.into_iter().collect())
    }

    pub async fn clear_state(self, scope: ScopeId, key: &str) -> Result<()> {
        self.run("DELETE FROM state WHERE scope = ? AND key = ?", params![scope, key]).await
    }

    pub async fn clear_states(self, scope: ScopeId, prefix: &str) -> Result<()> {
        self.run("DELETE FROM state WHERE scope = ? AND key LIKE ? || '%'", params![scope, prefix]).await
    }

    /// Notes the terms of a speaker's name, by which a query can be known to ask about them.
    pub async fn note_speaker(self, scope: ScopeId, name: &[Term]) -> Result<()> {
        for term in name {
            self.set_state(scope, &format!("speaker:{}", term.0), i64::from(term.0)).await?;
        }
        Ok(())
    }

    pub async fn speakers_among(self, scopes: &[ScopeId], terms: impl Iterator<Item = Term>) -> Result<HashSet<Term>> {
        let sql = format!("SELECT value FROM state WHERE scope {IN_LIST} AND key {IN_LIST}");
        let found: Vec<i64> =
            self.all(&sql, &[list(scopes), list(terms.map(|term| format!("speaker:{}", term.0)))]).await?;
        Ok(found.into_iter().map(|term| Term(term as u32)).collect())
    }

    pub async fn count_skip(self, skip: Skip) -> Result<()> {
        self.add_to_state(ScopeId::NONE, &format!("skipped:{}", skip.label()), 1).await
    }

    /// How many turns were skipped for each reason, commonest first.
    pub async fn skips(self) -> Result<Vec<(String, i64)>> {
        self.tally("skipped:").await
    }

    pub async fn count_rejection(self, reason: &str) -> Result<()> {
        self.add_to_state(ScopeId::NONE, &format!("rejected:{reason}"), 1).await
    }

    /// How many of the language model's items were rejected for each reason, commonest first.
    pub async fn rejections(self) -> Result<Vec<(String, i64)>> {
        self.tally("rejected:").await
    }

    async fn tally(self, prefix: &str) -> Result<Vec<(String, i64)>> {
        let sql = "SELECT key, value FROM state WHERE scope = 0 AND key LIKE ? || '%' ORDER BY value DESC, key";
        let counts: Vec<(String, i64)> = self.all(sql, params![prefix]).await?;
        Ok(counts.into_iter().map(|(key, count)| (key[prefix.len()..].to_owned(), count)).collect())
    }
}
