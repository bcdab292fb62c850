//! What a person does to their memory by hand: state, correct, pin, share, pause and erase.

pub mod pausing;
pub mod senders;
mod sharing;

use crate::{
    Engine, Error, Result,
    remember::notes::{Author, Note},
    scope::Access,
    store::{
        Db,
        memories::{Memory, Origin, Status},
    },
};

impl Engine {
    /// The memory that `id` names, if the caller may change it. The id of a message stands for a note made from it.
    async fn editable(&self, db: Db<'_>, access: &Access, id: &str) -> Result<Memory> {
        let scopes = db.find_scopes(&access.edits()?).await?;
        self.as_memory(db, db.original(&scopes, db.item(&scopes, id).await?).await?).await
    }

    /// Stores a person's own words. The flag says that they are new.
    pub(crate) async fn state(&self, access: &Access, text: &str) -> Result<(Memory, bool)> {
        let (scope, by) = (access.writes()?, Author::new(&access.caller, Origin::User, self.now()));
        let project = self.settings.config.default_project.clone();
        let note = Note { text: text.to_owned(), project, ..Note::default() };
        self.store.write(async |db| self.put_note(db, scope, &by, &note).await).await
    }

    pub(crate) async fn correct(&self, access: &Access, id: &str, text: &str) -> Result<Memory> {
        let by = Author::new(&access.caller, Origin::User, self.now());
        self.store.write(async |db| self.revise(db, self.editable(db, access, id).await?, &by, text, None).await).await
    }

    /// A pinned memory opens every new session.
    pub(crate) async fn pin(&self, access: &Access, id: &str, pinned: bool) -> Result<Memory> {
        require_charge(access)?;
        let write = async |db: Db<'_>| {
            let old = self.editable(db, access, id).await?;
            if pinned {
                require_current(&old)?;
            }
            if pinned && old.origin == Origin::Tool {
                return Err(Error::input("that is a tool's output, which is never injected; say it with /remember"));
            }
            let memory = Memory { pinned, standing: old.standing && pinned, ..old };
            db.save_memory(&memory).await.map(|()| memory)
        };
        self.store.write(write).await
    }
}

/// Everyone is in charge of their own direct chat, and the owner of groups.
fn require_charge(access: &Access) -> Result<()> {
    let allowed = access.caller.owner || access.caller.group.is_none();
    if allowed { Ok(()) } else { Err(Error::forbidden("in a group, only the owner can do this")) }
}

fn require_current(memory: &Memory) -> Result<()> {
    match memory.status {
        Status::Active => Ok(()),
        status => Err(Error::input(format!("that memory is not current ({})", status.word()))),
    }
}
