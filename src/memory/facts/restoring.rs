//! Having a memory hold on the user's word, whatever has been said against it.

use super::Facts;
use crate::{
    Error, Result,
    model::{
        id::Id,
        records::{
            link::SUPERSEDED_BY,
            memory::{Memory, Mention, Origin, Status},
        },
    },
    store::Db,
};
use language::claim::Stance;

impl Facts {
    /// Says `memory` once more, as the user. The values that are in doubt beside it are rejected.
    pub(super) async fn uphold(&self, db: Db<'_>, mut memory: Memory) -> Result<Memory> {
        let sides = db.memories_on(memory.scope, &memory.about, &[&memory.subject]).await?;
        let sides = Vec::from_iter(sides.into_iter().filter(|side| memory.value.is_some() && side.id != memory.id));
        for doubt in sides.iter().filter(|side| side.status == Status::Pending) {
            db.save_memory(&Memory { status: Status::Rejected, ..doubt.clone() }).await?;
            db.flag_stale_sources(memory.scope, &[doubt.id]).await?;
        }
        // The user's word is the last one on it, even if a message is dated later than our clock.
        let last = sides.iter().chain([&memory]).map(|side| side.last_seen + 1).fold(self.clock.now(), i64::max);
        memory.mention(Mention::at(last));
        memory.origin = Origin::User;
        memory.stance = if memory.stance == Stance::Doubts { Stance::Sets } else { memory.stance };
        db.save_memory(&memory).await?;
        db.exempt_from_undo(memory.scope, &Vec::from_iter(sides.iter().chain([&memory]).map(|side| side.id))).await?;
        Ok(self.settle_subject(db, &memory).await?.into_iter().find(|own| own.id == memory.id).unwrap_or(memory))
    }

    /// Makes a memory that no longer holds current again. What had replaced it becomes history.
    pub async fn restore(&self, db: Db<'_>, old: Memory) -> Result<Memory> {
        let (scopes, now) = ([old.scope], self.clock.now());
        if old.origin == Origin::Tool {
            return Err(Error::input("that is a tool's output; add it in your own words"));
        }
        // A recorded decision is on no timeline, and is tied to its successor instead.
        for tie in db.ties_from(&scopes, &[Id::Memory(old.id)]).await?.iter().filter(|tie| tie.label == SUPERSEDED_BY) {
            for later in db.memories(&scopes, tie.target.memory().as_slice()).await? {
                db.save_memory(&Memory { status: Status::Rejected, value: None, ..later }).await?;
            }
            db.untie(old.scope, tie).await?;
        }
        let mut memory = Memory { status: Status::Active, retired_at: None, ..old };
        memory.expires_at = memory.expires_at.filter(|&end| end > now);
        memory.validity.0.clear();
        let memory = self.uphold(db, memory).await?;
        if memory.status != Status::Active {
            return Err(Error::input("it ends something that has been replaced since, so it cannot hold now"));
        }
        db.flag_stale_sources(memory.scope, &[memory.id]).await.map(|()| memory)
    }
}
