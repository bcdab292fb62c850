//! All that a scope holds from some time, some sessions or some speaker.

use super::{
    Db,
    db::{IN_LIST, list, params},
};
use crate::{
    Result,
    model::{
        id::Id,
        ports::{Cell, Millis},
        records::session::Session,
        row::Record,
        scope::ScopeId,
    },
};
use std::ops::Range;

/// A time, in all sessions or in some.
pub struct Stretch {
    pub period: Range<Millis>,
    pub sessions: Option<Vec<i64>>,
}

impl Stretch {
    /// The condition on rows with these columns, and its parameters.
    fn condition(&self, scope: ScopeId, [session, first, last]: [&str; 3]) -> (String, Vec<Cell>) {
        let among = self.sessions.as_ref().map(|_| format!(" AND {session} {IN_LIST}")).unwrap_or_default();
        let cells = [scope.into(), self.period.start.into(), self.period.end.into()];
        (
            format!("scope = ? AND {first} >= ? AND {last} < ?{among}"),
            cells.into_iter().chain(self.sessions.as_ref().map(list)).collect(),
        )
    }
}

impl Db<'_> {
    /// Up to `limit` of its messages, and as many of the memories from it that no message says.
    pub async fn items_within(self, scope: ScopeId, stretch: &Stretch, limit: usize) -> Result<Vec<Id>> {
        let ids = async |select: &str, columns| {
            let (condition, mut cells) = stretch.condition(scope, columns);
            cells.push(limit.into());
            self.all::<i64>(&format!("{select} {condition} LIMIT ?"), &cells).await
        };
        let messages = ids("SELECT id FROM message WHERE", ["session", "said_at", "said_at"]).await?;
        let unsaid = "SELECT id FROM memory m WHERE (stored = 1 OR NOT EXISTS
            (SELECT 1 FROM link WHERE scope = m.scope AND origin = m.id << 2 | 1 AND kind = 'source')) AND";
        let memories = ids(unsaid, ["session", "first_seen", "last_seen"]).await?;
        Ok(messages.into_iter().map(Id::Message).chain(memories.into_iter().map(Id::Memory)).collect())
    }

    /// The sessions that lie wholly within it.
    pub async fn sessions_within(self, scope: ScopeId, stretch: &Stretch) -> Result<Vec<Session>> {
        let (condition, cells) = stretch.condition(scope, ["id", "started_at", "active_at"]);
        self.all(&format!("SELECT {} FROM session s WHERE {condition}", Session::columns("s")), &cells).await
    }

    /// Up to `limit` of the messages of named speakers, and as many of their memories.
    pub async fn items_by(self, scope: ScopeId, speakers: &[String], limit: usize) -> Result<Vec<Id>> {
        let ids = async |table: &str| {
            let sql = format!("SELECT id FROM {table} WHERE scope = ? AND speaker {IN_LIST} LIMIT ?");
            self.all::<i64>(&sql, params![scope, list(speakers), limit]).await
        };
        let messages = ids("message").await?.into_iter().map(Id::Message);
        Ok(messages.chain(ids("memory").await?.into_iter().map(Id::Memory)).collect())
    }

    pub async fn newest_system_messages(self, scope: ScopeId, limit: usize) -> Result<Vec<i64>> {
        let sql = "SELECT id FROM message INDEXED BY message_system WHERE scope = ? AND role = 'system'
                   ORDER BY session DESC LIMIT ?";
        self.all(sql, params![scope, limit]).await
    }
}
