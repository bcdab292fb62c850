//! Finding what to forget from a few words.

use super::{Curate, parts};
use crate::{
    Result,
    memory::{
        facts::normalised,
        forget::Reach,
        recall::{Hit, Query},
    },
    store::Db,
};
use language::forgetting::asks_to_forget;
use std::collections::HashSet;

// Both thresholds are those that MemoryRelay's `memory_forget` applies to its scores.
/// The share of the query's words that an item must have to be offered; if none has, the score it must have.
const CANDIDATE: f32 = 0.5;
/// Above this share an item may be erased without asking. A similar meaning is never enough.
const CERTAIN: f32 = 0.9;
const SEARCHED: usize = 200;
/// So many are tried for whether the others are only their copies.
const TRIED: usize = 5;

pub struct Candidate {
    /// It names the hit's passage.
    pub id: String,
    pub hit: Hit,
}

pub struct Candidates {
    /// Best first.
    pub all: Vec<Candidate>,
    /// The search stopped before it had found them all.
    pub has_more: bool,
}

pub enum Choice {
    One(String),
    /// None, or several, or one that is not certain.
    Among(Candidates),
}

/// One for each different clause of the hit that has the words.
fn candidates(hit: Hit, query: &str) -> Vec<Candidate> {
    let (mut clauses, mut seen) = (parts::having(hit.item.text(), &parts::asked_words(query)), HashSet::new());
    clauses.retain(|bytes| seen.insert(&hit.item.text()[bytes.clone()]));
    if clauses.is_empty() || hit.item.memory().is_some_and(|memory| !memory.stored) {
        return vec![Candidate { id: hit.item.id().to_string(), hit }];
    }
    let one = |passage: std::ops::Range<usize>| Candidate {
        id: parts::id(&hit.item, passage.clone()),
        hit: Hit { passage, omitted: Vec::new(), ..hit.clone() },
    };
    clauses.into_iter().take(SEARCHED).map(one).collect()
}

/// The hits that the query surely means: those with a clause that has just its words, or else has them among others,
/// or else any that has them at all.
fn certain<'a>(hits: &'a [Hit], query: &str, is_name: bool) -> Vec<&'a Hit> {
    let asked = parts::asked_words(query);
    let rank = |hit: &Hit| {
        let (text, is_said) = (hit.item.text(), hit.item.message().is_some());
        let clauses = parts::having(text, &asked).into_iter().map(|bytes| &text[bytes]);
        // A question about a thing, or an earlier request to forget it, is not the thing.
        let stated = clauses.filter(|clause| !is_said || !(clause.ends_with(['?', '？']) || asks_to_forget(clause)));
        let best = stated.map(|clause| if !is_name && parts::asked_words(clause) == asked { 2 } else { 1 }).max();
        best.or((hit.fit.coverage > CERTAIN).then_some(0))
    };
    let ranks = Vec::from_iter(hits.iter().map(rank));
    let best = ranks.iter().flatten().max().copied();
    let mut found =
        Vec::from_iter(hits.iter().zip(ranks).filter(|(_, rank)| best.is_some() && *rank == best).map(|(hit, _)| hit));
    // A fact knows which words of its message say it.
    found.sort_by_key(|hit| hit.item.memory().is_none());
    found
}

/// Whether forgetting `one` leaves nothing of the others that has the words.
async fn stands_for(db: Db<'_>, one: &Hit, all: &[&Hit], query: &str) -> Result<bool> {
    let mut reach = Reach::new(db, one.item.scope());
    reach.described(&one.item, query).await?;
    let (erasure, asked) = (reach.finish().await?, parts::asked_words(query));
    let is_gone = |hit: &&Hit| {
        erasure.parts.get(&hit.item.id()).is_some_and(|part| parts::having(&part.rest(), &asked).is_empty())
    };
    Ok(all.iter().all(is_gone))
}

impl Curate {
    /// `queries` have the same words. If those are a person's name, no clause is meant more than another.
    pub(super) async fn choose<'a>(&self, queries: impl Iterator<Item = Query<'a>>, is_name: bool) -> Result<Choice> {
        let (mut hits, mut words, mut has_more) = (Vec::new(), "", false);
        for query in queries {
            let (editable, found) =
                (query.access.edits()?, self.recall.search(&Query { limit: SEARCHED, ..query }).await?);
            let scopes = self.store.read(async |db| db.find_scopes(&editable).await).await?;
            has_more |= found.get(SEARCHED - 1).is_some_and(|last| last.fit.coverage >= CANDIDATE);
            hits.extend(found.into_iter().filter(|hit| scopes.contains(&hit.item.scope())));
            words = query.text;
        }
        // A note, the message it came from and the answer to that are one thing, not three candidates.
        let certain = certain(&hits, words, is_name);
        for one in certain.iter().take(TRIED) {
            if self.store.read_at_length(async |db| stands_for(db, one, &certain, words).await).await? {
                return Ok(Choice::One(one.item.id().to_string()));
            }
        }
        let exact = hits.iter().any(|hit| hit.fit.coverage >= CANDIDATE);
        hits.retain(|hit| if exact { hit.fit.coverage >= CANDIDATE } else { hit.score >= f64::from(CANDIDATE) });
        let mut all = Vec::from_iter(hits.into_iter().flat_map(|hit| candidates(hit, words)));
        // A fact stands for the words that it came from.
        let said = |Candidate { hit, .. }: &Candidate| {
            (hit.item.scope(), hit.item.person().map(str::to_owned), normalised(&hit.item.text()[hit.passage.clone()]))
        };
        let facts = HashSet::<_>::from_iter(all.iter().filter(|one| one.hit.item.memory().is_some()).map(said));
        all.retain(|one| one.hit.item.memory().is_some() || !facts.contains(&said(one)));
        Ok(Choice::Among(Candidates { all, has_more }))
    }
}
