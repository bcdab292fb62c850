//! What the latest turns were given, and why. It holds ids, so that forgetting an item reaches it.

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
    },
};

/// How many turns of a scope are kept.
const KEPT: usize = 50;

impl Db<'_> {
    pub async fn add_injection(self, injection: &Injection, entries: &[Injected]) -> Result<()> {
        let (scope, id) = (injection.scope, self.insert("injection", injection).await?);
        for (place, Injected { item, score, reasons }) in entries.iter().enumerate() {
            let sql = "INSERT INTO injected (scope, injection, place, item, score, reasons) VALUES (?, ?, ?, ?, ?, ?)";
            self.run(sql, params![scope, id, place, *item, *score, Json(reasons)]).await?;
        }
        let sql = "SELECT id FROM injection WHERE scope = ? ORDER BY id DESC LIMIT 1 OFFSET ?";
        let Some(old) = self.first::<i64>(sql, params![scope, KEPT]).await? else { return Ok(()) };
        self.run("DELETE FROM injected WHERE scope = ? AND injection <= ?", params![scope, old]).await?;
        self.run("DELETE FROM injection WHERE scope = ? AND id <= ?", params![scope, old]).await
    }

    /// Newest first.
    pub async fn injections(self, scopes: &[ScopeId], limit: usize) -> Result<Vec<Injection>> {
        let columns = Injection::columns("i");
        let sql = format!("SELECT {columns} FROM injection i WHERE scope {IN_LIST} ORDER BY id DESC LIMIT ?");
        self.all(&sql, params![list(scopes), limit]).await
    }

    /// In the block's order.
    pub async fn injected(self, injection: &Injection) -> Result<Vec<Injected>> {
        let sql = "SELECT item, score, reasons FROM injected WHERE scope = ? AND injection = ? ORDER BY place";
        self.all(sql, params![injection.scope, injection.id]).await
    }

    /// The reasons quote the item's words. A shared item is listed under the scopes that it was given to.
    pub async fn erase_injected(self, item: Id) -> Result<()> {
        self.run("DELETE FROM injected WHERE item = ?", params![item]).await
    }
}
