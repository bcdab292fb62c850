//! Bringing a subject's stored memories into line with its timeline: all of them, or those next to one change.

use super::{timeline, workplace};
use crate::{
    Result,
    model::{
        ports::Millis,
        records::memory::{Memory, Status},
        scope::ScopeId,
        sorting::{sort_by, sort_by_key},
    },
    store::Db,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

/// How many memories on each side of a change are read at first.
const NEIGHBOURS: usize = 2;
/// With more changed mentions than this, the whole subject is settled.
const CHANGES: usize = 4;

/// The messages of one scope that may have become stale, or current again. A fact may have thousands, so they are
/// looked at once, and not at all for a fact that ends as it began.
#[derive(Default)]
#[must_use = "nothing is flagged until `flag` has run"]
pub struct Unflagged {
    /// Memories, each with its first status and its last. Without a first, it counts as changed.
    memories: BTreeMap<i64, (Option<Status>, Status)>,
    pub(super) messages: Vec<i64>,
}

impl Unflagged {
    pub(super) fn note(&mut self, before: Option<Status>, memory: &Memory) {
        let (first, last) = self.memories.entry(memory.id).or_insert((before, memory.status));
        (*first, *last) = (before.and(*first), memory.status);
    }

    pub async fn flag(&mut self, db: Db<'_>, scope: ScopeId) -> Result<()> {
        let Self { memories, messages } = std::mem::take(self);
        let changed = memories.into_iter().filter(|(_, (first, last))| *first != Some(*last)).map(|(row, _)| row);
        let changed = Vec::from_iter(changed);
        if changed.is_empty() && messages.is_empty() { Ok(()) } else { db.flag_stale(scope, &changed, &messages).await }
    }
}

/// The time within which `around` has every mention. See [`Db::memories_around`].
fn known(around: &[Memory], time: Millis, count: usize) -> RangeInclusive<Millis> {
    let mut times = Vec::from_iter(around.iter().map(|memory| memory.last_seen));
    times.sort_unstable();
    let first = times.iter().rev().filter(|&&seen| seen < time).nth(count - 1);
    let last = times.iter().filter(|&&seen| seen > time).nth(count - 1);
    *first.unwrap_or(timeline::ALWAYS.start())..=*last.unwrap_or(timeline::ALWAYS.end())
}

/// The times at which the mentions of `memory` say something else than those of `before`.
fn changes(before: Option<&Memory>, memory: &Memory) -> BTreeSet<Millis> {
    let (old, new) = (before.map_or(&[][..], |before| &before.mentions.0), &memory.mentions.0);
    let weight = |memory: &Memory| (memory.origin, memory.status == Status::Rejected);
    let weighs_the_same = before.is_some_and(|before| weight(before) == weight(memory));
    let stays = |mention| weighs_the_same && old.contains(mention) && new.contains(mention);
    old.iter().chain(new).filter(|mention| !stays(mention)).map(|mention| mention.at).collect()
}

pub struct Settler<'a> {
    pub db: Db<'a>,
    pub now: Millis,
    pub unflagged: &'a mut Unflagged,
}

impl Settler<'_> {
    /// Says whether settling has changed it.
    fn finish(&mut self, old: &Memory, new: &mut Memory) -> bool {
        new.retired_at = new.is_outdated().then(|| old.retired_at.unwrap_or(self.now));
        self.unflagged.note(Some(old.status), new);
        (old.status, &old.subject, &old.validity.0, old.retired_at)
            != (new.status, &new.subject, &new.validity.0, new.retired_at)
    }

    /// Settles and gives all memories on the subject of `memory`.
    pub async fn whole(&mut self, memory: &Memory) -> Result<Vec<Memory>> {
        let own = [memory.subject.as_str()];
        let subjects = if workplace::SUBJECTS.contains(&own[0]) { &workplace::SUBJECTS[..] } else { &own };
        let before = self.db.memories_on(memory.scope, &memory.about, subjects).await?;
        let mut after = before.clone();
        workplace::resolve(&mut after);
        sort_by(&mut after, |a, b| a.subject.cmp(&b.subject));
        after.chunk_by_mut(|a, b| a.subject == b.subject).for_each(timeline::settle);
        sort_by_key(&mut after, |memory| memory.id);
        for (old, new) in before.iter().zip(&mut after) {
            if self.finish(old, new) {
                self.db.save_settled(new).await?;
            }
        }
        Ok(after)
    }

    /// Saves the others that a mention of `memory` at `time` bears on. `memory` itself is left to the caller.
    async fn around(&mut self, memory: &mut Memory, time: Millis) -> Result<()> {
        let mut count = NEIGHBOURS;
        loop {
            let mut before = self.db.memories_around(memory, time, count).await?;
            let known = known(&before, time, count);
            before.retain(|other| other.id != memory.id);
            before.push(memory.clone());
            let Some(after) = timeline::settle_between_turns(&before, time, known) else {
                count *= 8;
                continue;
            };
            for (old, mut new) in before.iter().zip(after) {
                let is_changed = self.finish(old, &mut new);
                if new.id == memory.id {
                    *memory = new;
                } else if is_changed {
                    self.db.save_settled(&new).await?;
                }
            }
            return Ok(());
        }
    }

    /// Gives `memory` its subject, and says whether every other can keep its own.
    async fn place(&self, before: Option<&Memory>, memory: &mut Memory) -> Result<bool> {
        let is_as_before = before.is_some_and(|old| (old.first_seen, &old.keys) == (memory.first_seen, &memory.keys));
        if is_as_before || !workplace::SUBJECTS.contains(&memory.subject.as_str()) {
            return Ok(true);
        }
        Ok(match &workplace::misplaced(self.db, memory).await?[..] {
            [] => true,
            [(own, subject)] if own.id == memory.id && before.is_none() => {
                memory.subject.clone_from(subject);
                true
            }
            _ => false,
        })
    }

    /// Settles and saves a memory that was just inserted, or that is stored as `before` and has been said again.
    /// The outcome is that of [`Self::whole`].
    pub async fn change(&mut self, before: Option<&Memory>, mut memory: Memory) -> Result<Memory> {
        self.unflagged.note(Some(before.unwrap_or(&memory).status), &memory);
        let changes = changes(before, &memory);
        if changes.len() > CHANGES || !self.place(before, &mut memory).await? {
            self.db.save_memory(&memory).await?;
            return Ok(self.whole(&memory).await?.into_iter().find(|own| own.id == memory.id).unwrap_or(memory));
        }
        for time in changes {
            self.around(&mut memory, time).await?;
        }
        if before.is_some() {
            self.db.save_memory(&memory).await?
        } else {
            self.db.save_settled(&memory).await?
        }
        Ok(memory)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        config::Storage,
        model::{
            records::{
                memory::{Mention, Origin},
                samples,
            },
            row::Json,
            scope::Scope,
        },
        store::{
            Lock, Store,
            samples::{InMemory, Still},
        },
    };
    use futures_executor::block_on;
    use language::claim::{EMPLOYER, HOME, HOME_OR_EMPLOYER, Stance};
    use proptest::{prelude::*, sample::select, test_runner::RngSeed};
    use std::rc::Rc;

    /// Few values come back often, some more than a memory keeps mentions; few times make ties.
    fn history() -> impl Strategy<Value = Vec<Memory>> {
        let subjects = select(vec![vec![HOME], vec![HOME, HOME, EMPLOYER, HOME_OR_EMPLOYER]]);
        (subjects, select(vec![2usize, 5, 40]), select(vec![12i64, 100, 10_000]), 0..3u32).prop_flat_map(
            |(subjects, values, times, oddness)| {
                let stance =
                    prop_oneof![10 => Just(Stance::Sets), oddness => select(vec![Stance::Doubts, Stance::Ends])];
                let origin =
                    prop_oneof![10 => Just(Origin::User), oddness => select(vec![Origin::Tool, Origin::Assistant])];
                let said = (select(subjects), 0..values, stance, origin, 0..times, 0..3i64);
                let memory = said.prop_map(|(subject, value, stance, origin, at, rank)| {
                    let value =
                        ["lisbon", "ghent", "portugal"].get(value).map_or(value.to_string(), |it| it.to_string());
                    let mut memory = Memory {
                        subject: subject.to_owned(),
                        ambiguous: subject == HOME_OR_EMPLOYER,
                        value: Some(value.clone()),
                        mentions: Json(vec![Mention { at, rank }]),
                        stance,
                        origin,
                        ..samples::memory(0, &value, at)
                    };
                    memory.identify("", "");
                    memory
                });
                prop::collection::vec(memory, 1..if values == 2 { 200 } else { 50 })
            },
        )
    }

    async fn check(db: Db<'_>, history: &[Memory], rejects: usize) -> Result<()> {
        let scope = db.ensure_scope(&Scope::owner("main")).await?;
        let mut settler = Settler { db, now: 0, unflagged: &mut Unflagged::default() };
        let outcome = |all: Vec<Memory>| {
            Vec::from_iter(all.into_iter().map(|it| (it.id, it.status, it.subject, it.validity.0, it.retired_at)))
        };
        for (n, said) in history.iter().enumerate() {
            let before = db.memory_by_fingerprint(scope, &said.fingerprint).await?;
            let mut memory = before.clone().unwrap_or(Memory { scope, ..said.clone() });
            match before {
                Some(_) => memory.absorb(said.clone()),
                None => memory.id = db.insert_memory(&memory).await?,
            }
            let memory = settler.change(before.as_ref(), memory).await?;
            let quick = outcome(db.memories_on(scope, "", &workplace::SUBJECTS).await?);
            assert_eq!(quick, outcome(settler.whole(&memory).await?), "after {n}: {memory:?}");
            if n % rejects == rejects - 1 {
                db.save_memory(&Memory { status: Status::Rejected, ..memory.clone() }).await?;
                settler.whole(&memory).await?;
            }
        }
        Ok(())
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 96, failure_persistence: None, max_shrink_iters: 0, ..Default::default() })]

        #[test]
        fn settling_one_change_gives_what_settling_all_does(mut history in history(), in_order: bool, rejects in 5..100usize) {
            if in_order {
                sort_by_key(&mut history, |memory| memory.first_seen);
            }
            let store = block_on(Store::open(InMemory::open(), &Storage::default(), Rc::new(Still))).unwrap();
            block_on(store.write(Lock::None, async |db| check(db, &history, rejects).await)).unwrap();
        }
    }
}
