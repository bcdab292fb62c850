//! Contradictions that only the user can settle.

use super::{Facts, confirming};
use crate::{
    Code, Error, Result,
    model::{
        id::Id,
        records::memory::{Memory, Status},
        scope::Access,
        sorting::sort_by_key,
        time,
    },
    store::{Db, Lock},
};
use jiff::tz::TimeZone;
use language::text;

/// All that contends on one subject.
pub struct Conflict {
    /// The newest of the values in doubt.
    pub doubted: Memory,
    /// What holds, and then any others that are in doubt.
    pub others: Vec<Memory>,
}

pub struct Resolved {
    pub kept: Memory,
    /// It had won over another value already.
    pub was_settled: bool,
}

impl Conflict {
    /// That on the subject of `memory`, if there is one.
    pub async fn on(db: Db<'_>, memory: &Memory) -> Result<Option<Self>> {
        let mut others = db.unsuperseded_on(memory.scope, &memory.about, &memory.subject).await?;
        others.retain(|other| matches!(other.status, Status::Active | Status::Pending) && memory.value.is_some());
        sort_by_key(&mut others, |other| (other.status == Status::Pending, other.last_seen));
        others.dedup_by(|a, b| (a.status, &a.value, a.stance) == (Status::Active, &b.value, b.stance));
        Ok(others.pop_if(|last| last.status == Status::Pending).map(|doubted| Self { doubted, others }))
    }

    /// One for each of `doubted` that is the newest on its subject.
    pub async fn of_each(db: Db<'_>, doubted: &[Memory]) -> Result<Vec<Self>> {
        let mut conflicts = Vec::new();
        for memory in doubted {
            conflicts.extend(Self::on(db, memory).await?.filter(|conflict| conflict.doubted.id == memory.id));
        }
        Ok(conflicts)
    }

    /// A line for each side, with the id by which to keep it.
    pub fn sides(&self, zone: &TimeZone) -> Vec<String> {
        let side = |memory: &Memory| {
            format!("[{} {}] {}", Id::Memory(memory.id), time::date(memory.last_seen, zone), text::escape(&memory.text))
        };
        self.others.iter().chain([&self.doubted]).map(side).collect()
    }
}

impl Facts {
    /// The latest `limit`.
    pub async fn conflicts(&self, access: &Access, limit: usize) -> Result<Vec<Conflict>> {
        let read = async |db: Db<'_>| {
            let scopes = db.find_scopes(&access.reads()).await?;
            Conflict::of_each(db, &db.memories_with_status(&scopes, Status::Pending, limit).await?).await
        };
        self.store.read(read).await
    }

    /// Settles a conflict for the memory with this id, or confirms it, on the user's word.
    pub async fn resolve(&self, access: &Access, id: &str) -> Result<Resolved> {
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
            let kept = db.memories(&scopes, &[row]).await?.pop().ok_or_else(unknown)?;
            let confirmed = confirming::confirm(db, &kept).await?;
            let sides = db.unsuperseded_on(kept.scope, &kept.about, &kept.subject).await?;
            let is_open = kept.value.is_some() && sides.iter().any(|side| side.status == Status::Pending);
            match kept.status {
                Status::Active | Status::Pending if is_open => {
                    Ok(Resolved { kept: self.uphold(db, kept).await?, was_settled: false })
                }
                _ if confirmed => Ok(Resolved { kept, was_settled: false }),
                Status::Active if db.latest_values(&kept, 2).await?.len() > 1 => {
                    Ok(Resolved { kept, was_settled: true })
                }
                _ => Err(unknown()),
            }
        };
        self.store.write(Lock::LookedUp, write).await
    }
}
