//! The `tally` table: how many messages and current memories are from each day, and of each kind. Triggers keep it.

use super::{
    Db,
    db::{IN_LIST, list, params},
};
use crate::{
    Result,
    model::{row::record, scope::ScopeId},
};
use language::claim::Kind;

record! {
    /// Days are those of UTC, numbered from 1970.
    Added { day: i64, count: i64 }
}

record! {
    KindCount { kind: Kind, count: i64 }
}

impl Db<'_> {
    /// Of the current memories, commonest first.
    pub async fn count_kinds(self, scopes: &[ScopeId]) -> Result<Vec<KindCount>> {
        let sql = format!(
            "SELECT kind, sum(count) FROM tally WHERE scope {IN_LIST} AND kind {IN_LIST}
             GROUP BY kind HAVING sum(count) > 0 ORDER BY 2 DESC, 1"
        );
        self.all(&sql, &[list(scopes), list(Kind::ALL)]).await
    }

    /// When the messages, or else the current memories, were first said. Oldest first.
    pub async fn growth(self, scopes: &[ScopeId], of_messages: bool) -> Result<Vec<Added>> {
        let sql = format!(
            "SELECT day, sum(count) FROM tally WHERE scope {IN_LIST} AND kind = ? AND count > 0 GROUP BY day ORDER BY day"
        );
        self.all(&sql, params![list(scopes), if of_messages { "message" } else { "memory" }]).await
    }
}
