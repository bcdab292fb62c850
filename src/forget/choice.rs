//! Finding what to forget from a few words.

use super::reach;
use crate::{
    Engine, Result, limits,
    recall::{Hit, Query},
};

/// Shares of the query that an item must have in its own words. Likeness is no ground to erase on.
const CANDIDATE: f32 = 0.5;
const CERTAIN: f32 = 0.9;
const SEARCHED: usize = 20;
const OFFERED: usize = 5;

pub enum Choice {
    One(Box<Hit>),
    /// None, or several, or one that is not certain.
    Among(Vec<Hit>),
}

impl Engine {
    pub(crate) async fn choose(&self, query: Query<'_>) -> Result<Choice> {
        query.access.edits()?;
        limits::QUERY.check(query.text.len())?;
        let mut hits = self.search(&Query { limit: SEARCHED, ..query }).await?;
        let exact = hits.iter().any(|hit| hit.coverage >= CANDIDATE);
        hits.retain(|hit| if exact { hit.coverage >= CANDIDATE } else { hit.score >= f64::from(CANDIDATE) });
        // A note, the message it came from and the answer to that are one thing, not three candidates.
        // A fact is tried before a message, which would take its other facts along.
        let mut certain: Vec<usize> = (0..hits.len()).filter(|&n| hits[n].coverage > CERTAIN).take(OFFERED).collect();
        certain.sort_by_key(|&n| hits[n].item.memory().is_none());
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
