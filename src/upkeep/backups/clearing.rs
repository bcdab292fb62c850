//! Taking what was forgotten out of the bytes of the store's file, of the backups, and of the stores that a restore has replaced.

use super::{Backups, REPLACED, STORE, SUFFIX, UNFINISHED};
use crate::{
    Code, Error, Result,
    memory::forget::ledger,
    model::{ports::Files, scope::ScopeId},
    store::{Db, Lock, copying},
};
use aho_corasick::AhoCorasick;

/// The key of the state that holds the size of the ledger when the store was last written anew.
const REWRITTEN: &str = "rewritten-at";
const CHUNK: usize = 1 << 20;
/// Shorter and longer texts than these are not looked for among bare bytes.
const SHORTEST: usize = 4;
const LONGEST: usize = 2_000;

/// Writes spaces over `texts` in a file that SQLite cannot open, and leaves the rest to whoever would salvage it.
fn blank(files: &dyn Files, path: &str, texts: &AhoCorasick) -> Result<()> {
    let (part, mut offset, mut held, mut is_changed) = (format!("{path}{UNFINISHED}"), 0, Vec::new(), false);
    files.remove(&part)?;
    loop {
        let chunk = files.read(path, offset, CHUNK)?;
        offset += chunk.len() as u64;
        held.extend(&chunk);
        for found in Vec::from_iter(texts.find_overlapping_iter(&held)) {
            held[found.range()].fill(b' ');
            is_changed = true;
        }
        // A text may lie across two chunks.
        let done = if chunk.is_empty() { held.len() } else { held.len().saturating_sub(LONGEST) };
        files.append(&part, held.drain(..done).as_slice(), chunk.is_empty())?;
        if chunk.is_empty() {
            return if is_changed { files.rename(&part, path) } else { files.remove(&part) };
        }
    }
}

impl Backups {
    fn replaced(&self) -> Result<Vec<String>> {
        let names = self.files.list(&self.settings.dir)?.into_iter();
        let own = names.filter(|name| name.starts_with(REPLACED) && name.ends_with(SUFFIX));
        Ok(own.map(|name| format!("{}/{name}", self.settings.dir)).collect())
    }

    /// What a process erased just before it was killed is still in the file.
    fn was_left_open(&self, path: &str) -> Result<bool> {
        Ok(self.files.stat(&format!("{path}-wal"))?.is_some())
    }

    /// Whether it may hold something that has been forgotten. One that cannot be read counts as that.
    pub(super) fn is_stale(&self, path: &str) -> Result<bool> {
        Ok(self.was_left_open(path)?
            || copying::state(self.files.as_ref(), path, ledger::APPLIED).ok() != Some(self.forget.ledger_size()?))
    }

    /// Says whether the copy could be opened, and so is free of what was forgotten.
    pub(super) async fn clear(&self, path: &str) -> Result<bool> {
        if !self.is_stale(path)? {
            return Ok(true);
        }
        let was_left_open = self.was_left_open(path)?;
        let erase = async |db: Db<'_>| Ok(self.forget.catch_up(db).await? || was_left_open);
        match copying::change(self.files.as_ref(), path, self.clock.clone(), erase).await {
            Err(busy @ Error { code: Code::StoreBusy, .. }) => Err(busy),
            outcome => Ok(outcome.is_ok()),
        }
    }

    /// Leaves no stray copy of what was forgotten in the store's own file.
    pub(super) async fn clear_store(&self) -> Result<()> {
        let size = self.forget.ledger_size()?;
        if self.store.read(async |db| db.state(ScopeId::NONE, REWRITTEN).await).await?.unwrap_or_default() == size {
            return Ok(());
        }
        copying::rewrite(self.files.as_ref(), &format!("{}/{STORE}", self.settings.dir)).await?;
        self.store.scrub().await?;
        self.store.note(Lock::None, async |db| db.set_state(ScopeId::NONE, REWRITTEN, size).await).await
    }

    pub(super) async fn clear_replaced(&self) -> Result<()> {
        let (texts, mut damaged) = (self.forget.take_erased_texts(), Vec::new());
        for path in if self.forget.ledger_size()? > 0 { self.replaced()? } else { Vec::new() } {
            if !self.clear(&path).await? {
                damaged.extend([format!("{path}-wal"), path]);
            }
        }
        if damaged.is_empty() || texts.is_empty() {
            return Ok(());
        }
        let pieces =
            texts.iter().flat_map(|text| text.as_bytes().chunks(LONGEST)).filter(|text| text.len() >= SHORTEST);
        let texts = AhoCorasick::builder().ascii_case_insensitive(true).build(pieces).map_err(Error::internal)?;
        for path in damaged {
            if self.files.stat(&path)?.is_some() {
                blank(self.files.as_ref(), &path, &texts)?;
            }
        }
        Ok(())
    }
}
