//! The `working` table: values that belong to one chat.

use super::{Db, db::params, tombstones::Erased};
use crate::{
    Result,
    model::{
        ports::Millis,
        records::working::Working,
        row::{Json, Record},
        scope::ScopeId,
    },
};

fn select_live(rest: &str) -> String {
    let columns = Working::columns("w");
    format!(
        "SELECT {columns} FROM working w WHERE scope = ? AND chat = ? AND (expires_at IS NULL OR expires_at > ?) {rest}"
    )
}

impl Db<'_> {
    pub async fn put_working(self, scope: ScopeId, chat: &str, entry: &Working) -> Result<()> {
        let sql = "INSERT INTO working VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (scope, chat, key)
                   DO UPDATE SET set_at = excluded.set_at, expires_at = excluded.expires_at, value = excluded.value";
        self.run(sql, params![scope, chat, &entry.key, entry.set_at, entry.expires_at, Json(&entry.value.0)]).await
    }

    pub async fn working_value(self, scope: ScopeId, chat: &str, key: &str, now: Millis) -> Result<Option<Working>> {
        self.first(&select_live("AND key = ?"), params![scope, chat, now, key]).await
    }

    pub async fn working_values(self, scope: ScopeId, chat: &str, now: Millis) -> Result<Vec<Working>> {
        self.all(&select_live("ORDER BY key"), params![scope, chat, now]).await
    }

    /// Every value in a scope, with its chat.
    pub async fn all_working(self, scope: ScopeId) -> Result<Vec<(String, Working)>> {
        self.all(&format!("SELECT chat, {} FROM working w WHERE scope = ?", Working::columns("w")), params![scope])
            .await
    }

    pub async fn erase_working(self, scope: ScopeId, chat: &str, key: &str) -> Result<()> {
        self.add_tombstone(scope, &Erased::Working(chat, key).digest()).await?;
        self.run("DELETE FROM working WHERE scope = ? AND chat = ? AND key = ?", params![scope, chat, key]).await
    }

    /// Erases up to `limit` of a chat's values, and says how many.
    pub async fn clear_working(self, scope: ScopeId, chat: &str, limit: usize) -> Result<usize> {
        let sql = "DELETE FROM working WHERE (scope, chat, key) IN
                     (SELECT scope, chat, key FROM working WHERE scope = ? AND chat = ? LIMIT ?) RETURNING 1";
        Ok(self.all::<i64>(sql, params![scope, chat, limit]).await?.len())
    }

    pub async fn has_expired_working(self, scope: ScopeId, now: Millis) -> Result<bool> {
        self.one("SELECT EXISTS (SELECT 1 FROM working WHERE scope = ? AND expires_at <= ?)", params![scope, now]).await
    }

    /// Erases up to `limit` expired values, and says how many.
    pub async fn purge_working(self, scope: ScopeId, now: Millis, limit: usize) -> Result<usize> {
        let sql = "DELETE FROM working WHERE (scope, chat, key) IN
                     (SELECT scope, chat, key FROM working WHERE scope = ? AND expires_at <= ? LIMIT ?) RETURNING 1";
        Ok(self.all::<i64>(sql, params![scope, now, limit]).await?.len())
    }
}
