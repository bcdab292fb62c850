//! What the latest turns were given, and why. It holds ids, so that forgetting an item reaches it.

use super::{
    Db,
    db::{IN_LIST, Json, Record, list, params, record, word_enum},
    scopes::ScopeId,
};
use crate::{Result, id::Id, ports::Millis};

/// How many turns of a scope are kept.
const KEPT: usize = 50;

word_enum! {
    /// Why a turn was given nothing.
    Silence {
        NotNeeded = "not-needed",
        NoMatch = "no-match",
        TooWeak = "too-weak",
        Late = "late",
    }
}

impl Silence {
    pub fn explanation(self) -> &'static str {
        match self {
            Self::NotNeeded => "the message needed no memory",
            Self::NoMatch => "nothing remembered matched it, apart from what the chat already held",
            Self::TooWeak => "what matched was too weak (recallThreshold)",
            Self::Late => "recall missed its deadline (recall.deadlineMs)",
        }
    }
}

record! {
    Injection {
        id: i64,
        scope: ScopeId,
        /// The host's key for the chat, or empty.
        chat: String,
        given_at: Millis,
        silence: Option<Silence>,
    }
}

/// One entry of a recall block.
#[derive(Clone, Debug)]
pub struct Injected {
    pub item: Id,
    pub score: f64,
    pub reasons: Vec<String>,
}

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
        let rows = self.all(sql, params![injection.scope, injection.id]).await?;
        Ok(rows.into_iter().map(|(item, score, Json(reasons))| Injected { item, score, reasons }).collect())
    }

    /// The reasons quote the item's words. A shared item is listed under the scopes that it was given to.
    pub(super) async fn erase_injected(self, item: Id) -> Result<()> {
        self.run("DELETE FROM injected WHERE item = ?", params![item]).await
    }
}
