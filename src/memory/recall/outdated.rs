//! Keeping what is true now apart from what was.

use super::{Hit, intent::Intent};
use crate::{
    Result,
    model::{
        id::Id,
        ports::Millis,
        records::{
            link::Derived,
            memory::{Memory, Status},
        },
    },
    store::Db,
};
use language::{classes, cues::Cues, terms::terms};
use std::{collections::HashSet, ops::Range};

/// How many of the best hits are checked for a newer or a rival value.
const CHECKED: usize = 10;
/// The share of its score that a hit keeps beside what has replaced it. By judgement.
const REPLACED: f64 = 0.5;

/// Whether a memory is an answer at all, at the time that the query asks about.
pub fn applies(memory: &Memory, intent: &Intent) -> bool {
    let then = intent.periods.is_empty() || intent.periods.iter().any(|period| memory.held_during(period));
    match memory.status {
        Status::Active => then || memory.validity.0.is_empty(),
        Status::Pending => true,
        Status::Superseded => intent.past && then,
        Status::Expired => intent.past,
        Status::Rejected | Status::Merged | Status::Revised => false,
    }
}

/// The words of some messages that no longer hold.
pub struct Ended(Vec<(Id, Derived)>);

impl Ended {
    /// For the messages among `hits`, and those that they answer.
    pub async fn read(db: Db<'_>, hits: &[Hit], time: Millis) -> Result<Self> {
        let scopes = Vec::from_iter(hits.iter().map(|hit| hit.item.scope()).collect::<HashSet<_>>());
        let ids = hits.iter().flat_map(|hit| hit.answers.into_iter().chain([hit.item.id()]));
        let messages = Vec::from_iter(ids.filter_map(|id| id.message()));
        Ok(Self(if messages.is_empty() { Vec::new() } else { db.ended_from(&scopes, &messages, time).await? }))
    }

    fn of(&self, message: Id) -> impl Iterator<Item = &Derived> {
        self.0.iter().filter(move |(source, _)| *source == message).map(|(_, derived)| derived)
    }

    pub fn bytes(&self, message: Id) -> Vec<Range<usize>> {
        self.of(message).map(|derived| derived.bytes.clone()).collect()
    }

    async fn facts(&self, db: Db<'_>, hit: &Hit, time: Millis) -> Result<Vec<Memory>> {
        let rows = Vec::from_iter(self.of(hit.item.id()).filter_map(|derived| derived.memory.memory()));
        let facts = if rows.is_empty() { Vec::new() } else { db.memories(&[hit.item.scope()], &rows).await? };
        Ok(facts.into_iter().map(|fact| fact.at(time)).collect())
    }

    /// Whether an answer takes up the part of its message that no longer holds. `None` if no such part is known.
    async fn is_echoed(&self, db: Db<'_>, answer: &Hit) -> Result<Option<bool>> {
        let Some(asked) = answer.answers.filter(|&asked| self.of(asked).next().is_some()) else { return Ok(None) };
        let Some(asked) = db.items(&[answer.item.scope()], &[asked]).await?.pop() else { return Ok(None) };
        let (bytes, own) = (self.bytes(asked.id()), terms(answer.item.text()));
        let mut ended = bytes.into_iter().filter_map(|bytes| asked.text().get(bytes)).flat_map(terms);
        Ok(Some(ended.any(|term| own.contains(&term) && !classes::VALUE_FRAMING.contains(term))))
    }
}

/// Which bytes gave a fact that has been cleaned up is no longer known.
pub fn is_outlived(hit: &Hit) -> bool {
    hit.item.message().is_some_and(|message| Cues(message.cues).has(Cues::OUTLIVED))
}

/// What holds now on the subjects of `facts`, and what they have been corrected to.
async fn rivals(db: Db<'_>, facts: impl Iterator<Item = &Memory>, intent: &Intent) -> Result<Vec<Memory>> {
    let mut rivals = Vec::new();
    for fact in facts {
        let values = match fact.status {
            Status::Revised => {
                db.memories(&[fact.scope], db.revised_into(fact.scope, fact.id).await?.as_slice()).await?
            }
            _ if fact.value.is_some() => db.unsuperseded_on(fact.scope, &fact.about, &fact.subject).await?,
            _ => Vec::new(),
        };
        rivals.extend(values.into_iter().map(|value| value.at(intent.now)));
    }
    rivals.retain(|fact| !fact.is_outdated() && applies(fact, intent));
    Ok(rivals)
}

/// Puts the value that holds now, and any that contests it, beside each hit on the same subject.
/// `as_of_now` also takes out of the hits whatever is outdated, unless the query is about a time when it held.
pub async fn complete(db: Db<'_>, hits: Vec<Hit>, intent: &Intent, as_of_now: bool) -> Result<Vec<Hit>> {
    let (ended, mut completed, mut seen) = (Ended::read(db, &hits, intent.now).await?, Vec::new(), HashSet::new());
    for (rank, mut hit) in hits.into_iter().enumerate() {
        let stale = ended.facts(db, &hit, intent.now).await?;
        hit.outdated = ended.is_echoed(db, &hit).await?.unwrap_or(hit.outdated) || !stale.is_empty();
        let facts = hit.item.memory().into_iter().chain(&stale).filter(|_| rank < CHECKED);
        let rivals = rivals(db, facts, intent).await?.into_iter().filter(|fact| Id::Memory(fact.id) != hit.item.id());
        let mut group: Vec<Hit> = rivals
            .map(|fact| Hit {
                score: hit.score,
                is_called_for: hit.is_called_for,
                ..Hit::whole(fact, "is on the same subject as a match")
            })
            .collect();

        let mut wanted = true;
        let held_then = intent.periods.is_empty()
            || hit.item.memory().is_some()
            || intent.periods.iter().any(|period| period.contains(&hit.item.time()))
            || stale.iter().any(|fact| applies(fact, intent));
        if hit.outdated && as_of_now && !(intent.past && held_then) {
            // The rest of the message may still be to the point.
            hit.omitted = ended.bytes(hit.item.id());
            let rest = terms(&hit.quote());
            wanted =
                !hit.omitted.is_empty() && !is_outlived(&hit) && intent.subjects().any(|term| rest.contains(&term));
            hit.outdated = false;
        }
        if wanted {
            let is_replaced = hit.outdated && !intent.looks_back() && !group.is_empty();
            hit.score *= if is_replaced { REPLACED } else { 1.0 };
            group.insert(if is_replaced { group.len() } else { 0 }, hit);
        }
        completed.extend(group.into_iter().filter(|hit| seen.insert(hit.item.id())));
    }
    Ok(completed)
}
