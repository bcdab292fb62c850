//! Links from an answer to the problem that it was tried on. Each lasts as long as the report of how it went.

use super::{
    Db,
    db::{IN_LIST, list, params},
};
use crate::{
    Result,
    model::{id::Id, records::link::Attempt, scope::ScopeId},
};

const WORKED: &str = "solved";
const FAILED: &str = "failed-at";

impl Db<'_> {
    /// A later report on the same answer takes the place of an earlier one.
    pub async fn save_attempt(self, scope: ScopeId, attempt: &Attempt) -> Result<()> {
        let [answer, problem, report] = [attempt.answer, attempt.problem, attempt.report].map(Id::Message);
        let sql = "DELETE FROM link WHERE scope = ? AND origin = ? AND kind IN (?, ?)";
        self.run(sql, params![scope, answer, WORKED, FAILED]).await?;
        self.link(scope, answer, if attempt.worked { WORKED } else { FAILED }, problem, Some(report)).await
    }

    /// The attempts in which any of `messages` has a part, oldest first.
    pub async fn attempts(self, scopes: &[ScopeId], messages: &[i64]) -> Result<Vec<Attempt>> {
        let select = |index: &str, column: &str| {
            format!(
                "SELECT origin >> 2, target >> 2, via >> 2, CASE WHEN kind = '{WORKED}' THEN 1 ELSE 0 END FROM link{index}
                 WHERE scope {IN_LIST} AND {column} {IN_LIST} AND via > 0 AND kind IN ('{WORKED}', '{FAILED}')"
            )
        };
        let parts =
            [select("", "origin"), select(" INDEXED BY link_target", "target"), select(" INDEXED BY link_via", "via")];
        let cells = [list(scopes), list(messages.iter().map(|&row| Id::Message(row).packed()))];
        let sql = format!("{} ORDER BY 1", parts.join(" UNION "));
        if messages.is_empty() { Ok(Vec::new()) } else { self.all(&sql, &[&cells[..]; 3].concat()).await }
    }
}
