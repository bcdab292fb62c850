//! Consolidation. A run is one job that goes through the memories in batches; its place is kept in
//! the store, so whoever holds the lease next goes on from there.

mod due;
mod plan;

use crate::{
    Result,
    config::settings::Settings,
    memory::{facts::Facts, shared::Shared},
    model::{
        ports::Clock,
        records::{
            job::{JobKind, Next},
            memory::{Memory, Status},
        },
        scope::ScopeId,
    },
    store::{Db, Lock, Store, upkeep::NewestIds},
};
use due::{LAST_MEMORY, LAST_MESSAGE, LAST_RUN};
pub use due::{State, Wait};
use language::claim::Stance;
use plan::{Change, plan};
use std::rc::Rc;

const BATCH: usize = 100;
const STORE: ScopeId = ScopeId::NONE;

/// Of the run under way: the last memory done, and the last that earlier runs compared.
const CURSOR: &str = "dream-cursor";
const SEEN: &str = "dream-seen";

/// How many changes of each kind a run makes.
#[derive(Default, PartialEq)]
pub struct Tally {
    pub merged: i64,
    pub conflicts_raised: i64,
    pub conflicts_settled: i64,
    pub expired: i64,
}

/// A [`Tally`] as it is stored, by [`Change::place`].
type Counts = [i64; KINDS];
const KINDS: usize = 4;

impl From<Counts> for Tally {
    fn from([merged, conflicts_raised, conflicts_settled, expired]: Counts) -> Self {
        Self { merged, conflicts_raised, conflicts_settled, expired }
    }
}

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

/// Consolidates memories, and can take that back.
pub struct Dream {
    settings: Rc<Settings>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    facts: Rc<Facts>,
}

impl Dream {
    pub fn new(shared: &Shared, facts: &Rc<Facts>) -> Self {
        Self {
            settings: shared.settings.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            facts: facts.clone(),
        }
    }

    /// Starts a run, unless one is under way.
    async fn begin(&self, db: Db<'_>, everything: bool) -> Result<()> {
        if is_running(db).await? {
            return Ok(());
        }
        let seen = db.state(STORE, LAST_MEMORY).await?.filter(|_| !everything).unwrap_or_default();
        let NewestIds { memory, message } = db.newest_ids().await?;
        for (key, value) in
            [(CURSOR, 0), (SEEN, seen), (LAST_MEMORY, memory), (LAST_MESSAGE, message), (LAST_RUN, self.clock.now())]
        {
            db.set_state(STORE, key, value).await?;
        }
        for place in 0..KINDS {
            db.set_state(STORE, &tally_key(place), 0).await?;
        }
        db.enqueue(STORE, JobKind::Dream, self.clock.now()).await
    }

    pub(super) async fn queue(&self) -> Result<()> {
        // A time that has yet to come was set by a wrong clock, and would hold every run off until then.
        if self.store.read(async |db| db.state(STORE, LAST_RUN).await).await?.is_none_or(|last| last > self.clock.now())
        {
            self.store.note(Lock::None, async |db| db.set_state(STORE, LAST_RUN, self.clock.now()).await).await?;
        }
        if self.waits_for().await?.is_some() {
            return Ok(());
        }
        // Asked again under the write lock, as another process may have just begun the same run.
        let begin = async |db: Db<'_>| {
            if self.read_wait(db).await?.is_none() { self.begin(db, false).await } else { Ok(()) }
        };
        self.store.write(Lock::Store, begin).await
    }

    async fn alter(&self, db: Db<'_>, before: &Memory, alter: impl Fn(&mut Memory)) -> Result<()> {
        db.keep_for_undo(before).await?;
        let mut after = before.clone();
        alter(&mut after);
        db.save_memory(&after).await?;
        self.facts.settle_subject(db, &after).await.map(drop)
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
                    (memory.status, memory.retired_at) = (Status::Expired, Some(self.clock.now()))
                })
                .await
            }
        }
    }

    pub(super) async fn run_batch(&self) -> Result<Next> {
        let write = async |db: Db<'_>| {
            let left = state_or_zero(db, CURSOR).await?..state_or_zero(db, LAST_MEMORY).await?;
            let (batch, seen) = (db.current_memory_ids(left, BATCH).await?, state_or_zero(db, SEEN).await?);
            let Some(&(_, last)) = batch.last() else { return Ok(Next::Done) };
            for (scope, row) in batch {
                db.lock(Lock::Scope(scope)).await?;
                // Read one by one, since each change may alter the next.
                let Some(memory) = db.memories(&[scope], &[row]).await?.pop() else { continue };
                let Some(change) = plan(db, &memory, row > seen, self.clock.now(), &self.settings.zone).await? else {
                    continue;
                };
                // The run before can be taken back until this one changes something.
                if tally(db).await? == Tally::default() {
                    db.take_undo().await?;
                }
                db.add_to_state(STORE, &tally_key(change.place()), 1).await?;
                self.apply(db, &memory, change).await?;
            }
            db.set_state(STORE, CURSOR, last).await?;
            Ok(Next::At(self.clock.now()))
        };
        self.store.write(Lock::Store, write).await
    }

    /// What a run would change.
    pub async fn dry_run(&self, everything: bool) -> Result<Tally> {
        let (mut counts, mut cursor) = (Counts::default(), Some(0));
        while let Some(after) = cursor {
            let read = async |db: Db<'_>| {
                let seen = db.state(STORE, LAST_MEMORY).await?.filter(|_| !everything).unwrap_or_default();
                let (batch, mut places) =
                    (db.current_memory_ids(after..db.newest_ids().await?.memory, BATCH).await?, Vec::new());
                for &(scope, row) in &batch {
                    for memory in db.memories(&[scope], &[row]).await? {
                        let change = plan(db, &memory, row > seen, self.clock.now(), &self.settings.zone).await?;
                        places.extend(change.map(|change| change.place()));
                    }
                }
                Ok((batch.last().map(|(_, row)| *row), places))
            };
            let (last, places) = self.store.read(read).await?;
            places.into_iter().for_each(|place| counts[place] += 1);
            cursor = last;
            self.clock.sleep(0).await;
        }
        Ok(counts.into())
    }

    /// Takes back the last run that changed anything, and says how many memories that touched.
    pub async fn undo(&self) -> Result<usize> {
        let write = async |db: Db<'_>| {
            let mut restored = Vec::new();
            for before in db.take_undo().await? {
                db.lock(Lock::Scope(before.scope)).await?;
                for memory in db.memories(&[before.scope], &[before.memory]).await? {
                    db.unlink_merged(memory.scope, memory.id).await?;
                    restored.push(before.restore(memory));
                }
            }
            for memory in &restored {
                db.save_memory(memory).await?;
            }
            for memory in &restored {
                self.facts.settle_subject(db, memory).await?;
                db.flag_stale_sources(memory.scope, &[memory.id]).await?;
            }
            Ok(restored.len())
        };
        self.store.write(Lock::Store, write).await
    }

    /// Has a run begin, whether or not one is due.
    pub(super) async fn start(&self, everything: bool) -> Result<()> {
        self.store.write(Lock::Store, async |db| self.begin(db, everything).await).await
    }

    /// What the last run changed.
    pub(super) async fn last_tally(&self) -> Result<Tally> {
        self.store.read(async |db| tally(db).await).await
    }
}

/// What the last run changed.
async fn tally(db: Db<'_>) -> Result<Tally> {
    let mut counts = Counts::default();
    for (place, count) in counts.iter_mut().enumerate() {
        *count = state_or_zero(db, &tally_key(place)).await?;
    }
    Ok(counts.into())
}

async fn state_or_zero(db: Db<'_>, key: &str) -> Result<i64> {
    Ok(db.state(STORE, key).await?.unwrap_or_default())
}

async fn is_running(db: Db<'_>) -> Result<bool> {
    Ok(!db.jobs(&[JobKind::Dream]).await?.is_empty())
}
