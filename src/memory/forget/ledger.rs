//! A list, beside the store, of what has been forgotten. It holds digests and no text. The store notes
//! how much of it it has seen, so a copy that is put back, by whatever means, erases those things again.

use super::{
    Forget,
    erasure::{Erasure, Part},
};
use crate::{
    Result,
    model::{
        id,
        ports::Millis,
        records::{item::Item, job::JobKind, node::Node, session::Session},
        scope::ScopeId,
    },
    store::{Db, tombstones::Erased},
};
use serde::{Deserialize, Serialize};

const FILE: &str = "forgotten.jsonl";
/// The key of the state that holds how many bytes of it the store has seen.
pub const APPLIED: &str = "ledger-bytes";
/// That of a digest of the last of those bytes, which tells whether it is still the same file.
const MARK: &str = "ledger-mark";
const MARKED: usize = 256;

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
    /// The sessions and working values that a chat had up to this time, by the digest of its key.
    Chat(String, Millis),
    /// Some bytes of a message or a note, while its text had this length. It only ever gets shorter.
    Words {
        of: Box<Gone>,
        length: usize,
        cuts: Vec<(usize, usize)>,
    },
    Working(String),
    /// The words that a session was given.
    Session {
        row: i64,
        started_at: Millis,
    },
    /// One forgetting. It is one line, so that a crash leaves all of it or none. A copy of the store may have
    /// further copies of what was `meant`.
    Together {
        at: Millis,
        meant: Vec<Gone>,
        also: Vec<Gone>,
    },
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

impl From<&Part> for Gone {
    fn from(Part { item, cuts }: &Part) -> Self {
        let Some(cuts) = cuts else { return item.into() };
        let cuts = cuts.iter().map(|cut| (cut.start, cut.end)).collect();
        Self::Words { of: Box::new(item.into()), length: item.text().len(), cuts }
    }
}

impl Gone {
    pub(super) fn together(erasure: &Erasure, sessions: &[Session], at: Millis) -> Self {
        let parts = |meant: bool| {
            erasure.parts.iter().filter(move |(id, _)| erasure.meant.contains(id) == meant).map(|(_, part)| part.into())
        };
        let node = |node: &Node| Self::Node { row: node.id, created_at: node.created_at };
        let working =
            erasure.working_values.iter().map(|(chat, key)| Self::Working(Erased::Working(chat, key).digest()));
        let sessions = sessions.iter().map(|session| Self::Session { row: session.id, started_at: session.started_at });
        let also = parts(false).chain(erasure.entities.iter().map(node)).chain(working).chain(sessions);
        Self::Together { at, meant: parts(true).collect(), also: also.collect() }
    }
}

impl Forget {
    pub(super) fn ledger(&self) -> String {
        format!("{}/{FILE}", self.settings.dir)
    }

    pub fn ledger_size(&self) -> Result<i64> {
        Ok(self.files.stat(&self.ledger())?.map_or(0, |file| file.size as i64))
    }

    fn mark(&self, end: i64) -> Result<i64> {
        let length = MARKED.min(end as usize);
        let bytes = if length == 0 {
            Vec::new()
        } else {
            self.files.read(&self.ledger(), end as u64 - length as u64, length)?
        };
        Ok(i64::from_str_radix(&id::fingerprint(&[&String::from_utf8_lossy(&bytes)])[..12], 16).unwrap_or_default())
    }

    /// Where the lines begin that a store has not seen, if there are any.
    pub(super) async fn unseen_from(&self, db: Db<'_>) -> Result<Option<i64>> {
        let (applied, size) = (db.state(ScopeId::NONE, APPLIED).await?.unwrap_or_default(), self.ledger_size()?);
        if applied == size {
            return Ok(None);
        }
        let is_same_file = applied < size && db.state(ScopeId::NONE, MARK).await? == Some(self.mark(applied)?);
        Ok(Some(if is_same_file { applied } else { 0 }))
    }

    pub(super) async fn note_seen(&self, db: Db<'_>, size: i64) -> Result<()> {
        db.set_state(ScopeId::NONE, APPLIED, size).await?;
        db.set_state(ScopeId::NONE, MARK, self.mark(size)?).await
    }

    /// Within the transaction that erases them, which also keeps other writers from the file.
    pub async fn enter_in_ledger(&self, db: Db<'_>, gone: Vec<(ScopeId, Gone)>) -> Result<()> {
        if gone.is_empty() || !self.settings.has_store_file() {
            return Ok(());
        }
        let (mut lines, is_behind) = (String::new(), self.unseen_from(db).await?.is_some());
        for run in gone.chunk_by(|a, b| a.0 == b.0) {
            let scope = db.scope(run[0].0).await?;
            // The break goes first, so that a line which a crash cut short spoils no other.
            lines.extend(run.iter().map(|(_, gone)| format!("\n{}", serde_json::json!([scope.key(), gone]))));
        }
        self.files.append(&self.ledger(), lines.as_bytes(), true)?;
        // A process that died between its lines and its commit has left them to the backup's job.
        if !is_behind {
            self.note_seen(db, self.ledger_size()?).await?;
        }
        db.enqueue(ScopeId::NONE, JobKind::Backup, self.clock.now()).await
    }
}
