//! Storing, listing, inspecting and changing single memories.

use super::{
    Catalog,
    asker::Asker,
    entry::Entry,
    filter::Filter,
    listed::{Page, Record},
    sessions::open_work,
    view::View,
};
use crate::{
    Code, Error, Result,
    memory::{
        corrections::{Corrected, follow_up},
        facts::history::{History, history},
        remember::notes::Note,
    },
    model::{
        ports::Millis,
        records::{
            item::Item,
            memory::{Memory, Origin, Saved, Tier},
            selection::{Selection, Sort},
        },
    },
    store::{Db, Lock},
};
use language::{
    statement::{includes, says_the_same},
    terms::likeness,
};
use serde_json::{Map, Value};

pub struct Stored {
    pub memory: Memory,
    pub is_new: bool,
    /// What it corrects, which is now history.
    pub replaced: Vec<Memory>,
}

pub struct Inspection {
    pub entry: Entry,
    /// If it is a recorded decision or pattern.
    pub record: Option<Record>,
    pub history: History,
}

/// MemoryRelay's default for `dedup_threshold`.
const DUPLICATE_LIKENESS: f64 = 0.95;

/// The memories that a new note may repeat.
pub struct CurrentMemories;

impl Filter for CurrentMemories {
    fn admits(&self, item: &Item) -> bool {
        item.memory().is_some() && !item.is_outdated()
    }
}

/// Whether `item` says all that `text` does. A lower `least_likeness` lets it say more besides.
pub fn is_duplicate(item: &Item, text: &str, least_likeness: Option<f64>) -> bool {
    let alike = |least: f64| least < DUPLICATE_LIKENESS && likeness(item.text(), text) >= least;
    says_the_same(item.text(), text) || (least_likeness.is_some_and(alike) && includes(item.text(), text))
}

/// A hot memory that no longer earns it stops being hot; other tiers stay.
fn tier_for(importance: f64, old: Option<Tier>) -> Option<Tier> {
    Tier::earned_by(importance).or(old.filter(|tier| *tier != Tier::Hot))
}

impl Catalog {
    async fn file_note(&self, view: &View<'_>, note: &Note, session_id: Option<&str>) -> Result<Stored> {
        let asker = view.asker;
        let session = match session_id {
            Some(id) => Some(view.session(id).await.map_err(|error| error.at("`session_id`"))?),
            None if note.session_only => None,
            None => open_work(view.db, &view.scopes, asker.chat).await?,
        };
        let (session, of_session) = session.map(|session| (session.id, session.project)).unzip();
        let of_session = of_session.flatten();
        let named = note.project.iter().chain(&of_session).map(|slug| slug.trim()).find(|slug| !slug.is_empty());
        let project = self.named_or_current(view, named).await?;
        let note = Note { chat: asker.chat.map(str::to_owned), session, project, ..note.clone() };
        let by = asker.author(&note.text, self.clock.now());
        let Saved { memory, is_new } = self.remember.put_note(view.db, asker.access.writes()?, &by, &note).await?;
        let (memory, replaced) = match by.origin {
            Origin::Tool => (memory, Vec::new()),
            _ => self.facts.take_as_correction(view.db, memory, asker.prompt).await?,
        };
        Ok(Stored { memory, is_new, replaced })
    }

    /// Stores a note in the session that is named, or else in the one that the asker's chat is in.
    pub async fn store_note(&self, asker: &Asker<'_>, note: &Note, session_id: Option<&str>) -> Result<Stored> {
        asker.access.writes()?;
        let write = async |db: Db<'_>| self.file_note(&View::open_to_write(db, asker).await?, note, session_id).await;
        self.store.write(Lock::LookedUp, write).await
    }

    /// Stores notes in one transaction. One that is refused does not stop the others.
    pub async fn store_notes(&self, asker: &Asker<'_>, notes: &[Note]) -> Result<Vec<Result<Stored>>> {
        asker.access.writes()?;
        let write = async |db: Db<'_>| {
            let (view, mut outcomes) = (View::open_to_write(db, asker).await?, Vec::new());
            for note in notes {
                outcomes.push(match self.file_note(&view, note, None).await {
                    // These are raised before anything of the note is written.
                    refused @ Err(Error { code: Code::InvalidInput | Code::TooLarge, .. }) => refused,
                    outcome => Ok(outcome?),
                });
            }
            Ok(outcomes)
        };
        self.store.write(Lock::LookedUp, write).await
    }

    /// Newest first.
    pub async fn notes(
        &self,
        asker: &Asker<'_>,
        session_only: Option<bool>,
        limit: usize,
        offset: usize,
    ) -> Result<Page<Entry>> {
        let read = async |db: Db<'_>| {
            let view = View::open(db, asker).await?;
            let which = Selection { session_only, ..view.selection(Sort::Notes) };
            let memories = db.selected(&view.scopes, which, limit, offset).await?;
            let total = db.count_selected(&view.scopes, which).await?;
            Ok(Page { entries: view.entries(memories).await?, offset, total })
        };
        self.store.read(read).await
    }

    pub async fn item(&self, asker: &Asker<'_>, id: &str) -> Result<Item> {
        self.store.read(async |db| View::open(db, asker).await?.item(id).await).await
    }

    pub async fn inspect(&self, asker: &Asker<'_>, id: &str) -> Result<Inspection> {
        let read = async |db: Db<'_>| {
            let view = View::open(db, asker).await?;
            let entry = view.entry(view.item(id).await?).await?;
            let record = match entry.item.memory().filter(|memory| memory.detail.is_some()) {
                Some(memory) => Some(view.record(memory.clone()).await?),
                None => None,
            };
            Ok(Inspection { history: history(db, &entry.item).await?, entry, record })
        };
        self.store.read(read).await
    }

    /// The memory to change. The id of a message stands for a note made from it.
    async fn changeable(&self, view: &View<'_>, id: &str) -> Result<Memory> {
        self.remember.as_memory(view.db, view.editable_item(id).await?).await
    }

    /// Rewords a memory, and replaces its metadata if that is given.
    pub async fn revise(
        &self,
        asker: &Asker<'_>,
        id: &str,
        text: &str,
        metadata: Option<&Map<String, Value>>,
        expires_at: Option<Millis>,
    ) -> Result<Corrected> {
        asker.access.writes()?;
        let by = asker.author(text, self.clock.now());
        let write = async |db: Db<'_>| {
            let old = self.changeable(&View::open_to_write(db, asker).await?, id).await?;
            let mut revision = self.remember.revise(db, old, &by, text, metadata).await?;
            if expires_at.is_some() {
                revision.memory = self.facts.set_end(db, revision.memory, expires_at).await?;
            }
            follow_up(db, revision, &self.settings.zone).await
        };
        self.store.write(Lock::LookedUp, write).await
    }

    pub async fn promote(&self, asker: &Asker<'_>, id: &str, importance: f64, tier: Option<Tier>) -> Result<Entry> {
        asker.access.writes()?;
        let write = async |db: Db<'_>| {
            let view = View::open_to_write(db, asker).await?;
            let old = self.changeable(&view, id).await?;
            let memory = Memory { importance, tier: tier.or(tier_for(importance, old.tier)), ..old };
            db.save_memory(&memory).await?;
            view.entry(Item::Memory(memory)).await
        };
        self.store.write(Lock::LookedUp, write).await
    }
}

#[cfg(test)]
mod tests {
    use super::{Tier, tier_for};

    #[test]
    fn only_the_hot_tier_follows_importance() {
        for (importance, old, expected) in [
            (0.8, Some(Tier::Cold), Some(Tier::Hot)),
            (0.7, Some(Tier::Hot), None),
            (0.7, Some(Tier::Cold), Some(Tier::Cold)),
            (0.1, None, None),
        ] {
            assert_eq!(tier_for(importance, old), expected, "{importance} {old:?}");
        }
    }
}
