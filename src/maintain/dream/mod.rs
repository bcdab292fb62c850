//! Consolidation. A run is one job that goes through the memories in batches; its place is kept in
//! the store, so whoever holds the lease next goes on from there.

mod gate;
mod plan;

use super::{Lane, Next};
use crate::{
    Engine, Result,
    extract::claim::Stance,
    store::{
        Db,
        jobs::JobKind,
        memories::{Memory, Status},
        scopes::ScopeId,
    },
};
use gate::{LAST_MEMORY, LAST_MESSAGE, LAST_RUN};
use plan::{Change, plan};

const BATCH: usize = 100;
const ALL: ScopeId = ScopeId::NONE;

/// Of the run under way: the last memory done, and the last that earlier runs compared.
const CURSOR: &str = "dream-cursor";
const SEEN: &str = "dream-seen";

/// What each kind of change is called, in the order of [`Tally`].
pub const CHANGES: [&str; 4] =
    ["duplicates merged", "conflicts raised", "conflicts settled", "expired memories retired"];
pub type Tally = [i64; CHANGES.len()];

impl Change {
    fn place(&self) -> usize {
        match self {
            Self::Merge { .. } => 0,
            Self::Raise(_) => 1,
            Self::Confirm | Self::Dismiss => 2,
            Self::Expire => 3,
        }
    }
}

fn tally_key(place: usize) -> String {
    format!("dream-changes:{place}")
}

impl Engine {
    /// Starts a run, unless one is under way.
    async fn begin_dream(&self, db: Db<'_>, everything: bool) -> Result<()> {
        if !db.jobs(&[JobKind::Dream]).await?.is_empty() {
            return Ok(());
        }
        let seen = db.state(ALL, LAST_MEMORY).await?.filter(|_| !everything).unwrap_or_default();
        let (memory, message) = db.newest_ids().await?;
        for (key, value) in
            [(CURSOR, 0), (SEEN, seen), (LAST_MEMORY, memory), (LAST_MESSAGE, message), (LAST_RUN, self.now())]
        {
            db.set_state(ALL, key, value).await?;
        }
        for place in 0..CHANGES.len() {
            db.set_state(ALL, &tally_key(place), 0).await?;
        }
        db.enqueue(ALL, JobKind::Dream, self.now()).await
    }

    pub(super) async fn queue_dream(&self) -> Result<()> {
        // A time that has yet to come was set by a wrong clock, and would hold every run off until then.
        if self.store.read(async |db| db.state(ALL, LAST_RUN).await).await?.is_none_or(|last| last > self.now()) {
            self.store.note(async |db| db.set_state(ALL, LAST_RUN, self.now()).await).await?;
        }
        if self.store.read(async |db| self.dream_waits(db).await).await?.is_some() {
            return Ok(());
        }
        // Asked again under the write lock, as another process may have just begun the same run.
        let begin = async |db: Db<'_>| {
            if self.dream_waits(db).await?.is_none() { self.begin_dream(db, false).await } else { Ok(()) }
        };
        self.store.write(begin).await
    }

    async fn alter(&self, db: Db<'_>, before: &Memory, alter: impl Fn(&mut Memory)) -> Result<()> {
        db.keep_for_undo(before).await?;
        let mut after = before.clone();
        alter(&mut after);
        db.save_memory(&after).await?;
        self.settle_subject(db, &after).await.map(drop)
    }

    async fn apply(&self, db: Db<'_>, memory: &Memory, change: Change) -> Result<()> {
        match change {
            Change::Merge { duplicate, into } => {
                db.link_merged(duplicate.scope, duplicate.id, into).await?;
                self.alter(db, &duplicate, |memory| memory.status = Status::Merged).await
            }
            Change::Raise(other) => {
                let (first, second) =
                    if other.last_seen <= memory.last_seen { (&*other, memory) } else { (memory, &*other) };
                self.alter(db, first, |memory| memory.value = Some("stated".to_owned())).await?;
                let deny = |memory: &mut Memory| {
                    (memory.subject, memory.value, memory.stance) =
                        (first.subject.clone(), Some("denied".to_owned()), Stance::Doubts);
                };
                self.alter(db, second, deny).await
            }
            Change::Confirm => self.alter(db, memory, |memory| memory.stance = Stance::Sets).await,
            Change::Dismiss => self.alter(db, memory, |memory| memory.status = Status::Rejected).await,
            Change::Expire => {
                self.alter(db, memory, |memory| {
                    (memory.status, memory.retired_at) = (Status::Expired, Some(self.now()))
                })
                .await
            }
        }
    }

    pub(super) async fn dream_batch(&self) -> Result<Next> {
        let write = async |db: Db<'_>| {
            let mark = async |key| Ok::<_, crate::Error>(db.state(ALL, key).await?.unwrap_or_default());
            let (batch, seen) =
                (db.current_memory_ids(mark(CURSOR).await?..mark(LAST_MEMORY).await?, BATCH).await?, mark(SEEN).await?);
            let Some(&(_, last)) = batch.last() else { return Ok(Next::Done) };
            for (scope, row) in batch {
                // Read one by one, since each change may alter the next.
                let Some(memory) = db.memories(&[scope], &[row]).await?.pop() else { continue };
                let Some(change) = plan(db, &memory, row > seen, self.now(), &self.settings.zone).await? else {
                    continue;
                };
                // The run before can be taken back until this one changes something.
                if tally(db).await? == Tally::default() {
                    db.take_undo().await?;
                }
                db.add_to_state(ALL, &tally_key(change.place()), 1).await?;
                self.apply(db, &memory, change).await?;
            }
            db.set_state(ALL, CURSOR, last).await?;
            Ok(Next::At(self.now()))
        };
        self.store.write(write).await
    }

    /// Runs now. Gives nothing if the run is in another process's hands, or has failed.
    pub(crate) async fn dream_now(&self, everything: bool) -> Result<Option<Tally>> {
        // What has just been said is part of it.
        self.drain_kind(JobKind::Extract).await?;
        self.store.write(async |db| self.begin_dream(db, everything).await).await?;
        let finished = self.drain(Lane::Store).await?.iter().all(|job| job.kind != JobKind::Dream);
        Ok(finished.then_some(self.store.read(async |db| tally(db).await).await?))
    }

    /// What a run would change.
    pub(crate) async fn dream_dry(&self, everything: bool) -> Result<Tally> {
        let (mut tally, mut cursor) = (Tally::default(), Some(0));
        while let Some(after) = cursor {
            let read = async |db: Db<'_>| {
                let seen = db.state(ALL, LAST_MEMORY).await?.filter(|_| !everything).unwrap_or_default();
                let (batch, mut places) =
                    (db.current_memory_ids(after..db.newest_ids().await?.0, BATCH).await?, Vec::new());
                for &(scope, row) in &batch {
                    for memory in db.memories(&[scope], &[row]).await? {
                        places.extend(
                            plan(db, &memory, row > seen, self.now(), &self.settings.zone)
                                .await?
                                .map(|change| change.place()),
                        );
                    }
                }
                Ok((batch.last().map(|(_, row)| *row), places))
            };
            let (last, places) = self.store.read(read).await?;
            places.into_iter().for_each(|place| tally[place] += 1);
            cursor = last;
            self.clock.sleep(0).await;
        }
        Ok(tally)
    }

    /// Takes back the last run that changed anything, and says how many memories that touched.
    pub(crate) async fn undo_dream(&self) -> Result<usize> {
        let write = async |db: Db<'_>| {
            let mut restored = Vec::new();
            for before in db.take_undo().await? {
                for memory in db.memories(&[before.scope], &[before.memory]).await? {
                    db.unlink_merged(memory.scope, memory.id).await?;
                    restored.push(before.restore(memory));
                }
            }
            for memory in &restored {
                db.save_memory(memory).await?;
            }
            for memory in &restored {
                self.settle_subject(db, memory).await?;
                db.flag_stale_sources(memory.scope, &[memory.id]).await?;
            }
            Ok(restored.len())
        };
        self.store.write(write).await
    }
}

/// What the last run changed.
async fn tally(db: Db<'_>) -> Result<Tally> {
    let mut tally = Tally::default();
    for (place, count) in tally.iter_mut().enumerate() {
        *count = db.state(ALL, &tally_key(place)).await?.unwrap_or_default();
    }
    Ok(tally)
}
