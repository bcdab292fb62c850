//! Keeping what is true now apart from what was.

use super::{Hit, intent::Intent, tuning::SUBJECT_TERM};
use crate::{
    Result,
    model::{
        id::Id,
        records::{
            item::Item,
            link::Derived,
            memory::{Memory, Status},
        },
    },
    store::Db,
};
use language::{cues::Cues, prompt, terms::terms};
use std::{collections::HashSet, ops::Range};

/// How many of the best hits are checked for a newer or a rival value.
const CHECKED: usize = 10;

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

/// Whether the query is after an earlier value. A past tense alone is not: "which database did we choose?"
fn looks_back(intent: &Intent) -> bool {
    intent.past && (!intent.periods.is_empty() || prompt::asks_for_earlier_value(&intent.meaning))
}

/// The facts that a message gave and that no longer hold, each with its bytes.
async fn outdated_facts(db: Db<'_>, hit: &Hit) -> Result<Vec<(Memory, Range<usize>)>> {
    let Some(message) = hit.item.message().filter(|_| hit.outdated) else { return Ok(Vec::new()) };
    let mut stale = Vec::new();
    for Derived { memory: id, bytes } in db.derived_from(message.scope, message.id).await? {
        let facts = db.memories(&[message.scope], id.memory().as_slice()).await?;
        stale.extend(facts.into_iter().filter(Memory::is_outdated).map(|fact| (fact, bytes.clone())));
    }
    Ok(stale)
}

/// Puts the value that holds now, and any that contests it, beside each hit on the same subject.
/// `as_of_now` also takes out of the hits whatever is outdated, unless the query is about a time when it held.
pub async fn complete(db: Db<'_>, hits: Vec<Hit>, intent: &Intent, as_of_now: bool) -> Result<Vec<Hit>> {
    let (mut completed, mut seen) = (Vec::new(), HashSet::new());
    for (rank, mut hit) in hits.into_iter().enumerate() {
        let stale = outdated_facts(db, &hit).await?;
        let facts = hit.item.memory().into_iter().chain(stale.iter().map(|(fact, _)| fact));
        let mut related = Vec::new();
        for fact in facts.filter(|fact| rank < CHECKED && fact.value.is_some()) {
            related.extend(db.memories_on(fact.scope, &fact.about, &[&fact.subject]).await?);
        }
        related.retain(|fact| !fact.is_outdated() && applies(fact, intent) && Id::Memory(fact.id) != hit.item.id());
        let mut group: Vec<Hit> = related
            .into_iter()
            .map(|fact| Hit {
                score: hit.score,
                ..Hit::given(Item::Memory(fact.clone()), 0..fact.text.len(), "is on the same subject as a match")
            })
            .collect();

        let mut wanted = true;
        let held_then = intent.periods.is_empty()
            || hit.item.memory().is_some()
            || intent.periods.iter().any(|period| period.contains(&hit.item.time()))
            || stale.iter().any(|(fact, _)| applies(fact, intent));
        if hit.outdated && as_of_now && !(intent.past && held_then) {
            // The rest of the message may still be to the point.
            hit.omitted = stale.into_iter().map(|(_, bytes)| bytes).collect();
            let rest = terms(&hit.quote());
            // Which bytes gave a fact that has been cleaned up is no longer known.
            let outlived = hit.item.message().is_some_and(|message| Cues(message.cues).has(Cues::OUTLIVED));
            wanted = !hit.omitted.is_empty()
                && !outlived
                && intent.tokens.iter().any(|(token, share)| *share > SUBJECT_TERM && rest.contains(&token.term));
            hit.outdated = false;
        }
        if wanted {
            group.insert(if hit.outdated && !looks_back(intent) { group.len() } else { 0 }, hit);
        }
        completed.extend(group.into_iter().filter(|hit| seen.insert(hit.item.id())));
    }
    Ok(completed)
}
