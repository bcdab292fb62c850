//! A list, beside the store, of what has been forgotten. It holds digests and no text. The store notes
//! how much of it it has seen, so a copy that is put back, by whatever means, erases those things again.

use super::Forget;
use crate::{
    Result,
    model::{
        ports::Millis,
        records::{
            item::{Held, Item},
            job::JobKind,
            node::Node,
        },
        scope::{Scope, ScopeId},
    },
    store::{Db, Lock},
};
use serde::{Deserialize, Serialize};

const FILE: &str = "forgotten.jsonl";
/// The key of the state that holds how many bytes of it the store has seen.
pub const APPLIED: &str = "ledger-bytes";
/// No line comes near this size.
const CHUNK: usize = 1 << 20;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Gone {
    Message(String),
    /// A correction changes the fingerprint, and leaves the row and when it was first seen.
    Memory {
        fingerprint: String,
        row: i64,
        first_seen: Millis,
        last_seen: Millis,
    },
    Node {
        row: i64,
        created_at: Millis,
    },
    /// All that a sender's direct chat held up to this time.
    Scope(Millis),
}

impl From<&Item> for Gone {
    fn from(item: &Item) -> Self {
        match item {
            Item::Message(message) => Self::Message(message.digest.clone()),
            Item::Memory(memory) => Self::Memory {
                fingerprint: memory.fingerprint.clone(),
                row: memory.id,
                first_seen: memory.first_seen,
                last_seen: memory.last_seen,
            },
        }
    }
}

impl From<&Node> for Gone {
    fn from(node: &Node) -> Self {
        Self::Node { row: node.id, created_at: node.created_at }
    }
}

impl Forget {
    fn ledger(&self) -> String {
        format!("{}/{FILE}", self.settings.dir)
    }

    pub fn ledger_size(&self) -> Result<i64> {
        Ok(self.files.stat(&self.ledger())?.map_or(0, |file| file.size as i64))
    }

    /// Within the transaction that erases them, which also keeps other writers from the file.
    pub async fn enter_in_ledger(&self, db: Db<'_>, gone: Vec<(ScopeId, Gone)>) -> Result<()> {
        if gone.is_empty() || !self.settings.has_store_file() {
            return Ok(());
        }
        let mut lines = String::new();
        for run in gone.chunk_by(|a, b| a.0 == b.0) {
            let scope = db.scope(run[0].0).await?;
            // The break goes first, so that a line which a crash cut short spoils no other.
            lines.extend(run.iter().map(|(_, gone)| format!("\n{}", serde_json::json!([scope.key(), gone]))));
        }
        self.files.append(&self.ledger(), lines.as_bytes(), true)?;
        db.set_state(ScopeId::NONE, APPLIED, self.ledger_size()?).await?;
        db.enqueue(ScopeId::NONE, JobKind::Backup, self.clock.now()).await
    }

    async fn erase_again(&self, db: Db<'_>, scope: ScopeId, gone: Gone) -> Result<()> {
        let items: Vec<Item> = match gone {
            Gone::Message(digest) => {
                db.add_tombstone(scope, &digest).await?;
                db.messages(&[scope], &db.message_ids(&[scope], &[digest]).await?)
                    .await?
                    .into_iter()
                    .map(Item::Message)
                    .collect()
            }
            Gone::Memory { fingerprint, row, first_seen, last_seen } => {
                let same_row =
                    db.memories(&[scope], &[row]).await?.pop().filter(|memory| memory.first_seen == first_seen);
                let found = same_row.or(db.memory_by_fingerprint(scope, &fingerprint).await?);
                // Said again later, it is a new memory.
                let found = found.filter(|memory| memory.last_seen <= last_seen).map(Item::Memory);
                if let Some(item) = &found {
                    crate::memory::forget::erase_side_copies(db, item).await?;
                }
                found.into_iter().collect()
            }
            Gone::Node { row, created_at } => {
                let node = db.nodes(scope, &[row]).await?.pop().filter(|node| node.created_at == created_at);
                return if let Some(node) = node { db.erase_node(&node).await } else { Ok(()) };
            }
            Gone::Scope(at) => {
                let untouched =
                    db.count_from(scope, None).await? == Held::default() && db.last_activity(scope).await? <= Some(at);
                return if untouched { db.empty_scope(scope).await } else { Ok(()) };
            }
        };
        self.erase_rows(db, items.iter()).await
    }

    /// Erases what the ledger lists, if this store has not seen all of it.
    pub async fn catch_up_with_ledger(&self) -> Result<()> {
        let behind =
            async |db: Db<'_>| Ok(db.state(ScopeId::NONE, APPLIED).await?.unwrap_or_default() != self.ledger_size()?);
        if !self.settings.has_store_file() || !self.store.read(behind).await? {
            return Ok(());
        }
        let write = async |db: Db<'_>| {
            let (mut offset, size) = (0, if behind(db).await? { self.ledger_size()? } else { return Ok(()) });
            while offset < size as u64 {
                let mut chunk = self.files.read(&self.ledger(), offset, CHUNK)?;
                let whole =
                    chunk.iter().rposition(|&byte| byte == b'\n').filter(|&end| chunk.len() == CHUNK && end > 0);
                chunk.truncate(whole.unwrap_or(chunk.len()));
                offset += chunk.len().max(1) as u64;
                for (key, gone) in
                    chunk.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok())
                {
                    self.erase_again(db, db.ensure_scope(&Scope::stored(key)).await?, gone).await?;
                }
            }
            db.set_state(ScopeId::NONE, APPLIED, size).await?;
            db.enqueue(ScopeId::NONE, JobKind::Backup, self.clock.now()).await
        };
        self.store.write(Lock::Store, write).await
    }
}
