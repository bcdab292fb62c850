//! Which hits are worth their room in a block. The user pays for each character on every turn.

use super::{
    Hit,
    chance::Weighed,
    intent::Intent,
    size::{Size, is_request, is_touched_rule},
};
use crate::{
    config::USUAL_THRESHOLD,
    model::{ports::Millis, sorting::sort_by},
};

// These were chosen while looking at the sets of docs/benchmarks.md.

/// The bytes of the one line of a doubtful prompt.
const SHORT_LINE: usize = 240;

/// In characters: an entry's head, and the size up to which the default threshold is all that an entry needs. A longer
/// one needs more, up to a limit: by the square of its length, as what is said to an assistant grows long with requests,
/// but between people only in proportion.
const HEAD: usize = 34;
const SHORT_ENTRY: f64 = 135.0;
const MOST_FOR_LENGTH: f64 = 5.0;
/// How many times that chance it needs if the prompt is a request, and no question about what was said or done.
const FOR_A_REQUEST: f64 = 4.2;
/// The same for a question about a chat between people, where a great many messages have some small chance. It holds
/// beside a hit that is certain, and falls with the square of that hit's chance.
const BETWEEN_PEOPLE: f64 = 20.0;
/// The same beside a hit that is certain and has every word, unless a list is asked for.
const BESIDE_BEST: f64 = 14.0;
/// A fact with this share of a question's words answers it. A hit with less than the second share then needs
/// this chance.
const ANSWERS: f32 = 0.65;
const BESIDE_THE_POINT: f32 = 0.45;
const BESIDE_ANSWER: f64 = 0.3;
/// The share of `BESIDE_BEST` for a message that may have overtaken the best hit.
const IF_NEWER: f64 = 0.25;
/// The chance from which a fact is shown within its message, whatever that adds to its length.
const WITH_ITS_MESSAGE: f64 = 0.08;
/// If the chances of what is left out add up to this, the block says that there is more.
const MORE: f64 = 0.7;

/// What the readings of a prompt call for, best first.
#[derive(Clone, Default)]
pub struct Chosen {
    pub hits: Vec<Hit>,
    /// The sum of the chances of those that were not worth their room.
    left_out: f64,
    is_doubtful: bool,
}

impl Chosen {
    #[cfg(test)]
    pub fn of(hits: Vec<Hit>) -> Self {
        Self { hits, ..Self::default() }
    }

    /// Takes in what another reading calls for. Doubtful ones get one line between them, and none beside a likely one.
    pub fn add(&mut self, other: Self) {
        let best = |chosen: &Self| chosen.hits.first().map(|hit| (!chosen.is_doubtful, hit.score));
        if self.is_doubtful || other.is_doubtful || self.hits.is_empty() {
            if best(&other) > best(self) {
                *self = other;
            }
        } else if !other.hits.is_empty() {
            self.hits.extend(other.hits);
            self.left_out = self.left_out.max(other.left_out);
            sort_by(&mut self.hits, |a, b| b.score.total_cmp(&a.score));
        }
    }

    /// `without_room` is the sum of the chances of those that were chosen, and found no room.
    pub fn has_more(&self, without_room: f64) -> bool {
        self.left_out + without_room >= MORE
    }
}

/// What an entry must be worth, for one reading of a prompt.
pub struct Price {
    size: Size,
    /// `recallThreshold`.
    least: f64,
    /// The chance that a short entry needs.
    usual: f64,
    /// The power of its length by which a longer one needs more.
    steepness: i32,
    /// The chance that any needs beside the best hit, which may well have settled the question.
    beside_best: f64,
    /// A fact answers the question.
    is_answered: bool,
    /// When the best hit was said, unless the language model has kept it up to date.
    best_said: Option<Millis>,
}

impl Price {
    pub fn of(Weighed { need, hits }: &Weighed, intent: &Intent, threshold: f64) -> Self {
        // A higher threshold is only a limit. Whoever lowers it wants more of everything, and less silence.
        let (unit, best) = (threshold.min(USUAL_THRESHOLD), &hits[..hits.len().min(2)]);
        let is_request = is_request(best, intent);
        let size = Size::of(*need, hits, intent, unit / USUAL_THRESHOLD);
        let sureness = best.first().map_or(0.0, |best| best.score * best.score);
        let times = match () {
            () if size != Size::AllThatIsWorthIt => 0.0,
            () if !intent.speakers.is_empty() => (BETWEEN_PEOPLE * sureness).max(1.0),
            () if is_request => FOR_A_REQUEST,
            () if intent.asks_of_memory() => 1.0,
            // Nothing in its words says that it is about the asker.
            () => (need * need).recip().min(FOR_A_REQUEST),
        };
        let settled = best
            .first()
            .filter(|best| !intent.wording.several && !best.is_only_a_question())
            .map_or(0.0, |best| sureness * f64::from(best.fit.coverage));
        let answers = |best: &Hit| best.item.memory().is_some() && !best.outdated && best.fit.coverage >= ANSWERS;
        let unread = best.first().filter(|best| !best.item.memory().is_some_and(|memory| memory.refined));
        Self {
            size,
            least: threshold,
            usual: unit * times,
            steepness: if intent.speakers.is_empty() { 2 } else { 1 },
            beside_best: unit * BESIDE_BEST * settled,
            is_answered: !intent.wording.several && !intent.past && best.iter().any(answers),
            best_said: unread.map(|best| best.item.time()),
        }
    }

    /// Leaves out what no length would make worth it.
    pub fn within_reach(&self, mut hits: Vec<Hit>) -> Vec<Hit> {
        let is_wanted = |hit: &Hit| match self.size {
            Size::Nothing => false,
            Size::OneRule => is_touched_rule(hit),
            _ => !hit.fit.is_echo,
        };
        hits.retain(|hit| hit.is_called_for || is_wanted(hit));
        hits
    }

    fn is_worth_it(&self, hit: &Hit) -> bool {
        let length = (HEAD + hit.quote().chars().count()) as f64 / SHORT_ENTRY;
        let may_overtake = !hit.is_assistants() && self.best_said.is_some_and(|best| hit.item.time() > best);
        let beside_best = match () {
            () if hit.follows.is_some() => 0.0,
            () if self.is_answered && hit.fit.coverage < BESIDE_THE_POINT && !hit.fit.is_linked => BESIDE_ANSWER,
            () if may_overtake => IF_NEWER * self.beside_best,
            () => self.beside_best,
        };
        hit.score
            >= (self.usual * length.powi(self.steepness).clamp(1.0, MOST_FOR_LENGTH)).max(beside_best).max(self.least)
    }

    pub fn choose(&self, hits: Vec<Hit>) -> Chosen {
        // A fact in the speaker's own words shares its entry with the rest of what they said.
        let quoted = hits.iter().filter(|hit| hit.item.memory().is_some_and(|it| !it.refined) && self.is_worth_it(hit));
        let quoted =
            Vec::from_iter(quoted.filter(|fact| fact.score >= WITH_ITS_MESSAGE).flat_map(|fact| fact.sources.clone()));
        let is_quoted =
            |hit: &Hit| hit.item.message().is_some_and(|it| quoted.contains(&it.source)) && hit.score >= self.least;
        let (mut hits, rest): (Vec<_>, Vec<_>) =
            hits.into_iter().partition(|hit| self.is_worth_it(hit) || is_quoted(hit));
        if self.size == Size::AllThatIsWorthIt {
            return Chosen { hits, left_out: rest.iter().map(|hit| hit.score).sum(), is_doubtful: false };
        }
        if hits.iter().any(|hit| hit.is_called_for) {
            hits.retain(|hit| hit.is_called_for);
            return Chosen { hits, ..Chosen::default() };
        }
        // Not even then is a statement shown without the last word on it.
        let best = hits.iter().find(|hit| !hit.is_only_a_question()).or(hits.first()).map(|hit| hit.item.id());
        let later = hits.iter().filter(|hit| hit.follows.is_some() && hit.follows == best);
        let last = later.max_by_key(|hit| hit.item.time()).map(|hit| hit.item.id());
        hits.retain(|hit| [best, last].contains(&Some(hit.item.id())));
        hits.iter_mut().for_each(|hit| hit.shorten(SHORT_LINE));
        Chosen { hits, left_out: 0.0, is_doubtful: true }
    }
}
