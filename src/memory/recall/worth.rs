//! Which hits are worth their room in a block. The user pays for each character on every turn.

use super::{Hit, chance::Weighed, intent::Intent};
use crate::{config::USUAL_THRESHOLD, model::sorting::sort_by};
use language::{prompt::Wording, text};

// These were chosen on the curves of docs/benchmarks.md.

/// The chance that memory helps, from which a prompt gets one line, and from which it gets all that is worth it.
const DOUBTFUL: f64 = 0.3;
const LIKELY: f64 = 0.45;
/// In quarters of a token: an entry's head, and the size up to which the default threshold is all that it needs. A
/// longer one needs a chance that is as much greater.
const HEAD: usize = 34;
const SHORT_ENTRY: f64 = 110.0;
const LONGEST_PRICED: f64 = 6.0;
/// How many times the chance an entry needs if the prompt is a request, and no question about what was said or done.
const UNASKED: f64 = 2.0;
/// How many times the threshold an entry needs beside a hit that is certain, unless a list is asked for.
const BESIDE_BEST: f64 = 8.0;
/// The one line of a doubtful prompt, in bytes.
const SHORT_LINE: usize = 240;
/// If the chances of what is left out add up to this, the block says that there is more.
const MORE: f64 = 0.5;

/// What the readings of a prompt call for, best first.
#[derive(Default)]
pub struct Chosen {
    pub hits: Vec<Hit>,
    /// The sum of the chances of those that were not worth their room.
    pub left_out: f64,
    is_doubtful: bool,
}

impl Chosen {
    #[cfg(test)]
    pub fn of(hits: Vec<Hit>) -> Self {
        Self { hits, ..Self::default() }
    }

    /// Takes in what another reading calls for. Doubtful ones get one line between them, and none beside a likely one.
    pub fn add(&mut self, other: Self) {
        let best = |chosen: &Self| (!chosen.is_doubtful && !chosen.hits.is_empty(), chosen.hits.first().map(|hit| hit.score));
        if self.is_doubtful || other.is_doubtful || self.hits.is_empty() {
            if best(&other) > best(self) {
                *self = other;
            }
            return;
        }
        self.hits.extend(other.hits);
        self.left_out = self.left_out.max(other.left_out);
        sort_by(&mut self.hits, |a, b| b.score.total_cmp(&a.score));
    }

    pub fn has_more(&self, without_room: f64) -> bool {
        self.left_out + without_room >= MORE
    }
}

/// What an entry must be worth, for one reading of a prompt.
pub struct Price {
    /// `recallThreshold`.
    least: f64,
    usual: f64,
    /// What it must have beside the best hit, which may well have settled the question.
    beside_best: f64,
    is_needed: bool,
    is_doubtful: bool,
}

impl Price {
    pub fn of(weighed: &Weighed, intent: &Intent, threshold: f64) -> Self {
        // Whoever lowers the threshold wants less silence too.
        let need = weighed.need / (threshold / USUAL_THRESHOLD).clamp(f64::MIN_POSITIVE, 1.0);
        let Wording { asks, advice, how_to, .. } = intent.wording;
        let is_request = !intent.asks_of_memory() && (advice || how_to || !asks);
        let usual = threshold.min(USUAL_THRESHOLD) * if is_request { UNASKED } else { 1.0 };
        let best = weighed.hits.first().map_or(0.0, |hit| hit.score);
        let beside_best = if intent.wording.several { 0.0 } else { BESIDE_BEST * threshold.min(USUAL_THRESHOLD) * best * best };
        Self { least: threshold, usual, beside_best, is_needed: need >= DOUBTFUL, is_doubtful: need < LIKELY }
    }

    /// Leaves out what no length would make worth it.
    pub fn within_reach(&self, mut hits: Vec<Hit>) -> Vec<Hit> {
        hits.retain(|hit| (self.is_needed || hit.is_called_for) && !hit.fit.is_echo);
        hits
    }

    fn is_worth_it(&self, hit: &Hit) -> bool {
        let length = (HEAD + text::weight(&hit.quote())) as f64 / SHORT_ENTRY;
        hit.score >= (self.usual * length.clamp(1.0, LONGEST_PRICED)).max(self.least).max(self.beside_best)
    }

    pub fn choose(&self, hits: Vec<Hit>) -> Chosen {
        let (mut hits, rest): (Vec<_>, Vec<_>) = hits.into_iter().partition(|hit| self.is_worth_it(hit));
        let is_doubtful = self.is_doubtful && !hits.iter().any(|hit| hit.is_called_for);
        if let Some(best) = hits.first().map(|hit| hit.item.id()).filter(|_| is_doubtful) {
            // Not even then is a statement shown without the last word on it.
            let last = hits.iter().filter(|hit| hit.follows == Some(best)).max_by_key(|hit| hit.item.time());
            let last = last.map(|hit| hit.item.id());
            hits.retain(|hit| hit.item.id() == best || Some(hit.item.id()) == last);
            hits.iter_mut().for_each(|hit| hit.shorten(SHORT_LINE));
        }
        let left_out = if is_doubtful { 0.0 } else { rest.iter().map(|hit| hit.score).sum() };
        Chosen { hits, left_out, is_doubtful }
    }
}
