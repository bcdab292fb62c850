//! The one way in. Every new row of a message or a memory is inserted here, and made findable.

use super::Index;
use crate::{
    Result,
    model::records::{
        item::Item,
        memory::{Memory, Status},
        message::Message,
    },
    store::Db,
};

/// The new rows of one transaction. They are indexed together, which is far quicker than one by one.
#[must_use = "its rows cannot be found until `flush` has run"]
pub struct Inserter<'a> {
    index: &'a Index,
    db: Db<'a>,
    unindexed: Vec<Item>,
}

impl<'a> Inserter<'a> {
    pub fn new(index: &'a Index, db: Db<'a>) -> Self {
        Self { index, db, unindexed: Vec::new() }
    }

    /// Gives the new row's id.
    pub async fn message(&mut self, message: Message) -> Result<i64> {
        let id = self.db.insert_message(&message).await?;
        self.unindexed.extend((!message.text.is_empty()).then_some(Item::Message(Message { id, ..message })));
        Ok(id)
    }

    /// Gives the new row's id. Search passes over an earlier wording, which was wrong, and over a rescued answer,
    /// whose message it finds.
    pub async fn memory(&mut self, memory: Memory) -> Result<i64> {
        let id = self.db.insert_memory(&memory).await?;
        let searched = memory.status != Status::Revised && !memory.is_rescued();
        self.unindexed.extend(searched.then_some(Item::Memory(Memory { id, ..memory })));
        Ok(id)
    }

    /// Inserts one memory, and indexes it at once.
    pub async fn only(mut self, memory: Memory) -> Result<i64> {
        let id = self.memory(memory).await?;
        self.flush().await.map(|()| id)
    }

    /// The bytes of text that wait to be indexed.
    pub fn waiting_bytes(&self) -> usize {
        self.unindexed.iter().map(|item| item.text().len()).sum()
    }

    /// Indexes what has been inserted so far.
    pub async fn flush(&mut self) -> Result<()> {
        for items in std::mem::take(&mut self.unindexed).chunk_by(|a, b| a.scope() == b.scope()) {
            self.index.add(self.db, items[0].scope(), items).await?;
        }
        Ok(())
    }
}
