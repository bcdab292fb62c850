//! Choosing the memories that bear on what the language model reads. The choice depends on the store alone, never on
//! the clock or on how far embedding has come, so the same history gives the same requests.

use super::{
    Extract,
    reading::{Known, Reading, shown},
};
use crate::{
    Result,
    memory::{agenda::listing, index::vectors::Probe},
    model::{
        ports::Millis,
        records::{
            memory::{Memory, Status},
            message::Message,
        },
        scope::{ScopeId, person},
        sorting::{sort_by, sort_by_key},
        time::{DAY, SECOND},
    },
    store::{Db, postings::Shelf},
};
use language::terms::{Term, tokens};
use std::collections::BTreeMap;

/// The profile says who is who, and the newest memories are what "it" most often means. Both come whatever is said.
const PROFILE: usize = 14;
const NEWEST: usize = 6;
/// What is open on the agenda comes too: "they cancelled" has no word to find it by.
const AGENDA: usize = 16;
const DRAFTS: usize = 24;
/// How many each search gives for one message, and all searches together.
const BY_WORDS: usize = 8;
const BY_MEANING: usize = 4;
const SEARCHED: usize = 36;

const TERMS: usize = 96;
const POSTINGS: usize = 100;
/// The share of its weight that a term keeps if only the turns before have it.
const FROM_CONTEXT: f32 = 0.3;
const CANDIDATES: usize = 40;
const LEAST_COSINE: f32 = 0.2;
/// For the vectors of all the messages.
const EMBEDDING: Millis = 5 * SECOND;

/// The memories with the highest `points`, best first, that can be changed and held at `time`.
async fn best(db: Db<'_>, scope: ScopeId, points: BTreeMap<i64, f32>, time: Millis) -> Result<Vec<Memory>> {
    let mut rows = Vec::from_iter(points.keys().copied());
    let order = |a: &i64, b: &i64| points[b].total_cmp(&points[a]).then(b.cmp(a));
    sort_by(&mut rows, order);
    let mut memories = current(db, scope, &rows[..rows.len().min(CANDIDATES)], time).await?;
    sort_by(&mut memories, |a, b| order(&a.id, &b.id));
    Ok(memories)
}

async fn current(db: Db<'_>, scope: ScopeId, rows: &[i64], time: Millis) -> Result<Vec<Memory>> {
    let memories = db.memories(&[scope], rows).await?.into_iter().map(|memory| memory.at(time));
    Ok(memories.filter(|memory| memory.status == Status::Active && memory.is_replaceable()).collect())
}

async fn by_words(db: Db<'_>, reading: &Reading, message: &Message) -> Result<Vec<Memory>> {
    let own = tokens(&shown(message)).len();
    // The message comes first in its exchange.
    let terms: Vec<Term> = tokens(&reading.exchange(message)).iter().take(TERMS).map(|token| token.term).collect();
    let lists = db.postings_of_each(reading.scope, Shelf::Memories, &terms, POSTINGS).await?;
    let passages = db.passages(&[reading.scope], &lists.concat()).await?;
    let rows: BTreeMap<i64, i64> = passages.iter().filter_map(|found| Some((found.id, found.item.memory()?))).collect();
    let mut points = BTreeMap::new();
    for (place, list) in lists.iter().enumerate() {
        let weight = if place < own { 1.0 } else { FROM_CONTEXT } / (list.len() as f32).sqrt();
        list.iter().filter_map(|passage| rows.get(passage)).for_each(|&row| *points.entry(row).or_default() += weight);
    }
    best(db, reading.scope, points, message.said_at).await
}

/// What the rules found in `messages`, whatever has become of it since.
async fn drafts(db: Db<'_>, scope: ScopeId, messages: &[Message]) -> Result<Vec<Memory>> {
    let mut rows = Vec::new();
    for message in messages {
        rows.extend(db.derived_from(scope, message.id).await?.iter().filter_map(|derived| derived.memory.memory()));
    }
    let mut drafts = db.memories(&[scope], &rows).await?;
    drafts.retain(Memory::is_draft);
    sort_by_key(&mut drafts, |draft| draft.id);
    drafts.truncate(DRAFTS);
    Ok(drafts)
}

impl Extract {
    async fn by_meaning(&self, db: Db<'_>, message: &Message, probe: &Probe) -> Result<Vec<Memory>> {
        let scopes = [message.scope];
        let mut entries = self.vectors.nearest(db, &scopes, probe, CANDIDATES, None).await?.entries;
        // Those of the same day may have no vector yet. They come as the newest.
        entries.retain(|entry| entry.place.is_none() && (entry.time - message.said_at).abs() > DAY / 2);
        let passages = Vec::from_iter(entries.iter().map(|entry| entry.passage.id));
        let cosines = self.vectors.cosines(db, &scopes, probe, &passages).await?;
        let near =
            entries.iter().filter_map(|entry| Some((entry.passage.item.memory()?, *cosines.get(&entry.passage.id)?)));
        best(db, message.scope, near.filter(|(_, cosine)| *cosine >= LEAST_COSINE).collect(), message.said_at).await
    }

    /// The best of each search first.
    async fn searched(&self, db: Db<'_>, reading: &Reading, probes: &[Option<Probe>]) -> Result<Vec<Memory>> {
        let mut ranked = Vec::new();
        for (message, probe) in reading.messages.iter().zip(probes) {
            ranked.extend(by_words(db, reading, message).await?.into_iter().take(BY_WORDS).enumerate());
            if let Some(probe) = probe {
                ranked.extend(self.by_meaning(db, message, probe).await?.into_iter().take(BY_MEANING).enumerate());
            }
        }
        sort_by_key(&mut ranked, |(rank, memory)| (*rank, memory.id));
        Ok(ranked.into_iter().map(|(_, memory)| memory).collect())
    }

    /// Oldest first.
    pub(super) async fn related(&self, reading: &Reading) -> Result<Vec<Known>> {
        let (scope, deadline, mut probes) = (reading.scope, self.clock.now() + EMBEDDING, Vec::new());
        let newest = self.store.read(async |db| db.newest_memory_ids(scope, NEWEST).await).await?;
        for message in &reading.messages {
            probes.push(match newest.is_empty() || self.clock.now() >= deadline {
                true => None,
                false => self.vectors.probe(&shown(message), &[scope], deadline).await?,
            });
        }
        let read = async |db: Db<'_>| {
            let (is_group, time) = (db.scope(scope).await?.is_group(), reading.time());
            let speaker =
                |message: &Message| person(is_group, message.sender.as_deref(), message.speaker.as_deref()).to_owned();
            let people = Vec::from_iter(reading.messages.iter().map(speaker));
            let mut given = db.standing_memories(&[scope], &people, time, PROFILE).await?;
            given.extend(current(db, scope, &newest, time).await?);
            let agenda = listing::read(db, &[scope], &Default::default(), time, &self.settings.zone).await?.open;
            given.extend(agenda.iter().filter_map(|entry| entry.item.memory().cloned()).take(AGENDA));
            let given = given.into_iter().filter(Memory::is_replaceable).map(|memory| (memory, false));
            let drafts = drafts(db, scope, &reading.messages).await?.into_iter().map(|draft| (draft, true));
            let mut chosen: BTreeMap<i64, Known> =
                given.chain(drafts).map(|(memory, is_draft)| (memory.id, Known { memory, is_draft })).collect();
            let most = chosen.len() + SEARCHED;
            for memory in self.searched(db, reading, &probes).await? {
                if chosen.len() < most {
                    chosen.entry(memory.id).or_insert(Known { memory, is_draft: false });
                }
            }
            Ok(chosen.into_values().collect())
        };
        self.store.read(read).await
    }
}
