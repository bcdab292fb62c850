//! What one sender has left in a scope. Without a sender, all that the scope holds.

use super::{Db, db::params, memories::select, tombstones::Erased};
use crate::{
    Result,
    model::{
        id::Id,
        ports::Cell,
        records::{
            item::{Held, Item},
            message::Message,
            node::Node,
        },
        row::Record,
        scope::ScopeId,
    },
};

fn condition(scope: ScopeId, sender: Option<&str>) -> (&'static str, Vec<Cell>) {
    match sender {
        Some(sender) => ("scope = ? AND sender = ?", params![scope, sender].to_vec()),
        None => ("scope = ?", params![scope].to_vec()),
    }
}

impl Db<'_> {
    pub async fn count_from(self, scope: ScopeId, sender: Option<&str>) -> Result<Held> {
        let (condition, cells) = condition(scope, sender);
        let count =
            async |table: &str| self.one(&format!("SELECT count(*) FROM {table} WHERE {condition}"), &cells).await;
        Ok(Held { messages: count("message").await?, memories: count("memory").await? })
    }

    /// Up to `limit` messages or, once there are none, memories.
    pub async fn items_from(self, scope: ScopeId, sender: Option<&str>, limit: usize) -> Result<Vec<Item>> {
        let (condition, mut cells) = condition(scope, sender);
        cells.push(limit.into());
        let sql = format!("SELECT {} FROM message m WHERE {condition} LIMIT ?", Message::columns("m"));
        let messages: Vec<Item> = self.all(&sql, &cells).await?.into_iter().map(Item::Message).collect();
        if !messages.is_empty() {
            return Ok(messages);
        }
        Ok(self.all(&select(&format!("{condition} LIMIT ?")), &cells).await?.into_iter().map(Item::Memory).collect())
    }

    /// The name that a sender last spoke under.
    pub async fn display_name(self, scope: ScopeId, sender: &str) -> Result<Option<String>> {
        let sql = "SELECT speaker FROM message INDEXED BY message_order
                   WHERE scope = ? AND sender = ? AND role = 'user' AND speaker IS NOT NULL ORDER BY id DESC LIMIT 1";
        self.first(sql, params![scope, sender]).await
    }

    /// Erases what is left of a scope once its items are gone. Tombstones stay, so that no replay refills it.
    pub async fn empty_scope(self, scope: ScopeId) -> Result<()> {
        let sql = format!("SELECT {} FROM node n WHERE scope = ?", Node::columns("n"));
        for node in self.all::<Node>(&sql, params![scope]).await? {
            self.erase_node(&node).await?;
        }
        for session in self.all("DELETE FROM session WHERE scope = ? RETURNING id", params![scope]).await? {
            self.changed(scope, Id::Session(session)).await?;
        }
        for table in ["working", "link", "injected", "injection", "latency", "tally"] {
            self.run(&format!("DELETE FROM {table} WHERE scope = ?"), params![scope]).await?;
        }
        self.add_tombstone(scope, &Erased::Scope.digest()).await?;
        self.clear_states(scope, "speaker:").await
    }
}
