//! What a person does to their memory by hand: state, correct, restore, confirm, pin, share, pause, and forget.

mod about;
mod choice;
mod correcting;
mod forgetting;
mod parts;
mod sharing;
mod stretch;

use super::{
    entities::following::follow,
    facts::{Facts, confirming},
    forget::Forget,
    recall::Recall,
    remember::{
        Remember,
        notes::{Author, Note},
        pausing,
    },
    shared::Shared,
};
use crate::{
    Error, Result,
    config::settings::Settings,
    model::{
        ports::Clock,
        records::memory::{Memory, Origin, Saved, Status},
        scope::Access,
    },
    store::{Db, Lock, Store},
};
pub use choice::{Candidate, Candidates};
pub use correcting::looks_the_same;
pub use forgetting::{Consent, Outcome, Report, Wish};
use std::rc::Rc;
pub use stretch::THIS;

/// Does what a person asks to be done to their memory.
pub struct Curate {
    settings: Rc<Settings>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    facts: Rc<Facts>,
    remember: Rc<Remember>,
    recall: Rc<Recall>,
    forget: Rc<Forget>,
}

impl Curate {
    pub fn new(
        shared: &Shared,
        facts: &Rc<Facts>,
        remember: &Rc<Remember>,
        recall: &Rc<Recall>,
        forget: &Rc<Forget>,
    ) -> Self {
        Self {
            settings: shared.settings.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            facts: facts.clone(),
            remember: remember.clone(),
            recall: recall.clone(),
            forget: forget.clone(),
        }
    }

    /// The memory that `id` names, if the caller may change it. The id of a message stands for a note made from it.
    async fn editable(&self, db: Db<'_>, access: &Access, id: &str) -> Result<Memory> {
        let scopes = db.find_scopes(&access.edits()?).await?;
        self.remember.as_memory(db, db.original(&scopes, db.item(&scopes, id).await?).await?).await
    }

    /// Stores a person's own words.
    pub async fn remember(&self, access: &Access, text: &str) -> Result<Saved> {
        let (scope, by) = (access.writes()?, Author::new(&access.caller, Origin::User, self.clock.now()));
        if text.trim().is_empty() {
            return Err(Error::input("there is nothing to remember: the text is empty"));
        }
        let project = self.settings.config.default_project.clone();
        let note = Note { text: text.to_owned(), project, ..Note::default() };
        let write = async |db: Db<'_>| {
            let saved = self.remember.put_note(db, scope, &by, &note).await?;
            follow(db, &saved.memory, None, &self.settings.zone).await.map(|()| saved)
        };
        self.store.write(Lock::LookedUp, write).await
    }

    /// The captured facts that await the caller's confirmation, oldest first.
    pub async fn unconfirmed(&self, access: &Access) -> Result<Vec<Memory>> {
        self.store.read(async |db| confirming::unconfirmed(db, &db.find_scopes(&access.reads()).await?).await).await
    }

    /// Says how many facts that confirmed.
    pub async fn confirm_all(&self, access: &Access) -> Result<usize> {
        let scopes = access.edits()?;
        let write = async |db: Db<'_>| {
            let facts = confirming::unconfirmed(db, &db.find_scopes(&scopes).await?).await?;
            for fact in &facts {
                confirming::confirm(db, fact).await?;
            }
            Ok(facts.len())
        };
        self.store.write(Lock::LookedUp, write).await
    }

    pub async fn pause(&self, access: &Access, chat: Option<&str>, paused: bool) -> Result<()> {
        access.require_owner_in_groups()?;
        // Only the owner's scope has several chats.
        let chat = chat.filter(|_| access.caller.is_owner_alone());
        let write = async |db: Db<'_>| {
            pausing::set_paused(db, db.ensure_scope(access.writes()?).await?, chat, paused.then(|| self.clock.now()))
                .await
        };
        self.store.write(Lock::LookedUp, write).await
    }

    /// A pinned memory opens every new session.
    pub async fn pin(&self, access: &Access, id: &str, pinned: bool) -> Result<Memory> {
        access.require_owner_in_groups()?;
        let write = async |db: Db<'_>| {
            let old = self.editable(db, access, id).await?;
            if pinned {
                require_current(&old)?;
            }
            if pinned && old.origin == Origin::Tool {
                return Err(Error::input("that is a tool's output, which is never injected; say it with /remember"));
            }
            let memory = Memory { pinned, ..old };
            db.save_memory(&memory).await.map(|()| memory)
        };
        self.store.write(Lock::LookedUp, write).await
    }
}

fn require_current(memory: &Memory) -> Result<()> {
    match memory.status {
        Status::Active => Ok(()),
        status => Err(Error::input(format!("that memory is not current ({})", status.word()))),
    }
}
