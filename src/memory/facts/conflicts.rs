//! Contradictions that only the user can settle.

use super::{Facts, confirming};
use crate::{
    Code, Error, Result,
    model::{
        id::Id,
        records::memory::{Memory, Mention, Origin, Status},
        scope::Access,
        time,
    },
    store::{Db, Lock},
};
use jiff::tz::TimeZone;
use language::{claim::Stance, text};

pub struct Conflict {
    pub doubted: Memory,
    /// What it contradicts.
    pub held: Vec<Memory>,
}

impl Conflict {
    pub async fn of(db: Db<'_>, doubted: Memory) -> Result<Self> {
        let mut held = db.unsuperseded_on(doubted.scope, &doubted.about, &doubted.subject).await?;
        held.retain(|memory| memory.status == Status::Active);
        Ok(Self { doubted, held })
    }

    /// A line for each side, with the id by which to keep it.
    pub fn sides(&self, zone: &TimeZone) -> Vec<String> {
        let side = |memory: &Memory| {
            format!("[{} {}] {}", Id::Memory(memory.id), time::date(memory.last_seen, zone), text::escape(&memory.text))
        };
        self.held.iter().chain([&self.doubted]).map(side).collect()
    }
}

impl Facts {
    /// The latest `limit`.
    pub async fn conflicts(&self, access: &Access, limit: usize) -> Result<Vec<Conflict>> {
        let read = async |db: Db<'_>| {
            let mut conflicts = Vec::new();
            for doubted in
                db.memories_with_status(&db.find_scopes(&access.reads()).await?, Status::Pending, limit).await?
            {
                conflicts.push(Conflict::of(db, doubted).await?);
            }
            Ok(conflicts)
        };
        self.store.read(read).await
    }

    /// Settles a conflict for the memory with this id, or confirms it, on the user's word.
    pub async fn resolve(&self, access: &Access, id: &str) -> Result<Memory> {
        let scopes = access.edits()?;
        let unknown = || {
            Error::new(
                Code::NotFound,
                format!("nothing to settle or confirm has the id \"{}\"", text::escape(&text::clip(id, 40))),
            )
        };
        let write = async |db: Db<'_>| {
            let scopes = db.find_scopes(&scopes).await?;
            let row = db.read_id(&scopes, id).await?.and_then(Id::memory).ok_or_else(unknown)?;
            let mut kept = db.memories(&scopes, &[row]).await?.pop().ok_or_else(unknown)?;
            let sides = db.memories_on(kept.scope, &kept.about, &[&kept.subject]).await?;
            let doubts: Vec<&Memory> = sides.iter().filter(|side| side.status == Status::Pending).collect();
            let confirmed = confirming::confirm(db, &kept).await?;
            if doubts.is_empty() || !matches!(kept.status, Status::Active | Status::Pending) || kept.value.is_none() {
                return if confirmed { Ok(kept) } else { Err(unknown()) };
            }
            for doubt in doubts.into_iter().filter(|doubt| doubt.id != kept.id) {
                db.save_memory(&Memory { status: Status::Rejected, ..doubt.clone() }).await?;
            }
            // The user's word is the last one on it, even if a message is dated later than our clock.
            let last = sides.iter().map(|side| side.last_seen + 1).fold(self.clock.now(), i64::max);
            kept.mention(Mention::at(last));
            kept.origin = Origin::User;
            kept.stance = if kept.stance == Stance::Doubts { Stance::Sets } else { kept.stance };
            db.save_memory(&kept).await?;
            self.settle_subject(db, &kept).await?;
            Ok(kept)
        };
        self.store.write(Lock::LookedUp, write).await
    }
}
