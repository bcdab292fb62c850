//! Finding what to forget from a few words, and forgetting it.

use super::Curate;
use crate::{
    Code, Result,
    memory::{
        forget::{Forgotten, reach},
        recall::{Hit, Query},
    },
    model::{limits, scope::Access},
};

// Both thresholds, and the number offered, are those that MemoryRelay's `memory_forget` applies to its scores.
/// The share of the query's words that an item must have to be offered; if none has, the score it must have.
const CANDIDATE: f32 = 0.5;
/// Above this share an item may be erased without asking. A similar meaning is never enough.
const CERTAIN: f32 = 0.9;
const SEARCHED: usize = 20;
const OFFERED: usize = 5;

pub enum Choice {
    One(Box<Hit>),
    /// None, or several, or one that is not certain.
    Among(Vec<Hit>),
}

pub enum Outcome {
    Forgotten(Forgotten),
    /// Nothing was erased. There may be no candidate at all.
    Candidates(Vec<Hit>),
}

/// An item to forget, and the access that reaches it.
pub struct Target {
    pub access: Access,
    pub id: String,
}

impl Curate {
    /// `what` is an id, or words to find one by.
    pub async fn forget_described(&self, access: &Access, what: &str) -> Result<Outcome> {
        // Some words, such as "backpack", read as an id.
        match self.forget.forget(access, what, None).await {
            Err(error) if error.code == Code::NotFound => {}
            outcome => return outcome.map(Outcome::Forgotten),
        }
        match self.choose(Query::new(what, access, self.clock.now(), 0)).await? {
            Choice::One(hit) => {
                self.forget.forget(access, &hit.item.id().to_string(), None).await.map(Outcome::Forgotten)
            }
            Choice::Among(hits) => Ok(Outcome::Candidates(hits)),
        }
    }

    /// A target that went with an earlier one is passed over.
    pub async fn forget_each(&self, targets: &[Target]) -> Result<Vec<Forgotten>> {
        let mut forgotten = Vec::new();
        for Target { access, id } in targets {
            match self.forget.forget(access, id, None).await {
                Err(error) if error.code == Code::NotFound && !forgotten.is_empty() => {}
                outcome => forgotten.push(outcome?),
            }
        }
        Ok(forgotten)
    }

    pub async fn choose(&self, query: Query<'_>) -> Result<Choice> {
        query.access.edits()?;
        limits::QUERY.check(query.text.len())?;
        let mut hits = self.recall.search(&Query { limit: SEARCHED, ..query }).await?;
        let exact = hits.iter().any(|hit| hit.fit.coverage >= CANDIDATE);
        hits.retain(|hit| if exact { hit.fit.coverage >= CANDIDATE } else { hit.score >= f64::from(CANDIDATE) });
        // A note, the message it came from and the answer to that are one thing, not three candidates.
        // A fact is tried before a message, which would take its other facts along.
        let mut certain: Vec<usize> =
            (0..hits.len()).filter(|&n| hits[n].fit.coverage > CERTAIN).take(OFFERED).collect();
        certain.sort_unstable_by_key(|&n| (hits[n].item.memory().is_none(), n));
        for n in certain {
            let reach = self.store.read(async |db| reach(db, &hits[n].item).await).await?;
            if hits.iter().all(|other| reach.contains_key(&other.item.id())) {
                return Ok(Choice::One(Box::new(hits.swap_remove(n))));
            }
        }
        hits.truncate(OFFERED);
        Ok(Choice::Among(hits))
    }
}
