//! Changing a message of which some words are forgotten.

use super::{Db, db::params, transfer::Link};
use crate::{
    Result,
    model::{
        id::Id,
        records::{message::Message, plan::Hint},
        row::Record,
        scope::ScopeId,
    },
};

impl Db<'_> {
    /// Saves its text and cues, and drops what quoted it. Its passages are the caller's to renew.
    pub async fn save_shortened(self, message: &Message) -> Result<()> {
        let sql = "UPDATE message SET text = ?, cues = ? WHERE scope = ? AND id = ?";
        self.run(sql, params![message.text.clone(), message.cues, message.scope, message.id]).await?;
        self.erase_injected(Id::Message(message.id)).await?;
        self.unwrite_episode(message).await
    }

    /// Removes the links from, to and through an item, and gives them.
    pub async fn take_links(self, scope: ScopeId, item: Id) -> Result<Vec<Link>> {
        let (columns, mut links) = (Link::COLUMNS.join(", "), Vec::new());
        for which in [
            "INDEXED BY link_target WHERE scope = ? AND target = ?",
            "INDEXED BY link_via WHERE scope = ? AND via = ? AND via > 0",
            "WHERE scope = ? AND origin = ?",
        ] {
            links.extend(
                self.all::<Link>(&format!("DELETE FROM link {which} RETURNING {columns}"), params![scope, item])
                    .await?,
            );
        }
        Ok(links)
    }

    /// The bytes of the hint that starts at `byte`.
    pub async fn hint_bytes(self, message: &Message, byte: usize) -> Result<Option<std::ops::Range<usize>>> {
        let sql = "SELECT end_byte FROM hint WHERE scope = ? AND message = ? AND first_byte = ?";
        Ok(self.first(sql, params![message.scope, message.id, byte]).await?.map(|end| byte..end))
    }

    /// Removes the hints of a message, and gives them.
    pub async fn take_hints(self, message: &Message) -> Result<Vec<Hint>> {
        let sql = format!("DELETE FROM hint WHERE scope = ? AND message = ? RETURNING {}", Hint::COLUMNS.join(", "));
        self.all(&sql, params![message.scope, message.id]).await
    }
}
