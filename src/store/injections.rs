//! What the latest turns were asked and given, and why.

use super::{
    Db,
    db::{IN_LIST, list, params},
};
use crate::{
    Result,
    model::{
        id::Id,
        records::injection::{Injected, Injection},
        row::{Json, Record},
        scope::ScopeId,
        time::HOUR,
    },
};
use std::collections::HashSet;

/// How many turns of a scope are kept.
pub const KEPT: usize = 50;

impl Db<'_> {
    pub async fn add_injection(self, injection: &Injection, entries: &[Injected]) -> Result<()> {
        let (scope, id) = (injection.scope, self.insert("injection", injection).await?);
        for (place, Injected { item, score, reasons, line }) in entries.iter().enumerate() {
            let sql = "INSERT INTO injected (scope, injection, place, item, score, reasons, line)
                       VALUES (?, ?, ?, ?, ?, ?, ?)";
            self.run(sql, params![scope, id, place, *item, *score, Json(reasons), line.clone()]).await?;
        }
        let sql = "SELECT id FROM injection WHERE scope = ? ORDER BY id DESC LIMIT 1 OFFSET ?";
        let Some(old) = self.first::<i64>(sql, params![scope, KEPT]).await? else { return Ok(()) };
        self.run("DELETE FROM injected WHERE scope = ? AND injection <= ?", params![scope, old]).await?;
        self.run("DELETE FROM injection WHERE scope = ? AND id <= ?", params![scope, old]).await
    }

    /// Newest first.
    pub async fn injections(self, scopes: &[ScopeId], limit: usize) -> Result<Vec<Injection>> {
        let columns = Injection::columns("i");
        let sql =
            format!("SELECT {columns} FROM injection i WHERE scope {IN_LIST} ORDER BY given_at DESC, id DESC LIMIT ?");
        self.all(&sql, params![list(scopes), limit]).await
    }

    /// The entries of `turns`, each with its turn's row, in the order of their blocks.
    pub async fn injected(self, turns: &[Injection]) -> Result<Vec<(i64, Injected)>> {
        let sql = format!(
            "SELECT injection, item, score, reasons, line FROM injected
             WHERE scope {IN_LIST} AND injection {IN_LIST} ORDER BY injection, place"
        );
        let scopes = HashSet::<_>::from_iter(turns.iter().map(|turn| turn.scope));
        self.all(&sql, &[list(scopes), list(turns.iter().map(|turn| turn.id))]).await
    }

    /// Whether a message from about the time of `turn` starts with its prompt.
    pub async fn holds_prompt(self, turn: &Injection) -> Result<bool> {
        let start = turn.prompt.as_deref().unwrap_or_default().trim_end_matches('…');
        let sql = "SELECT id FROM message INDEXED BY message_time
                   WHERE scope = ? AND said_at > ? AND said_at < ? AND substr(text, 1, CAST(? AS INTEGER)) = ? LIMIT 1";
        let cells = params![turn.scope, turn.given_at - HOUR, turn.given_at + HOUR, start.chars().count(), start];
        Ok(self.first::<i64>(sql, cells).await?.is_some())
    }

    pub async fn erase_prompt(self, turn: &Injection) -> Result<()> {
        self.run("UPDATE injection SET prompt = NULL WHERE scope = ? AND id = ?", params![turn.scope, turn.id]).await
    }

    pub async fn erase_line(self, scope: ScopeId, turn: i64, item: Id) -> Result<()> {
        let sql = "UPDATE injected SET line = NULL, reasons = '[]' WHERE scope = ? AND injection = ? AND item = ?";
        self.run(sql, params![scope, turn, item]).await
    }

    /// Its line and its reasons quote an item. A shared item is listed under the scopes that it was given to.
    pub async fn erase_injected(self, item: Id) -> Result<()> {
        self.run("DELETE FROM injected WHERE item = ?", params![item]).await
    }
}
