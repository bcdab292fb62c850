//! Whether a prompt gets a block at all, and whether more than a line.

use super::{Hit, intent::Intent};
use language::wording::Wording;

// These were chosen while looking at the sets of docs/benchmarks.md.

/// The chance that memory helps, from which a prompt gets one line, and from which it gets all that is worth it.
const DOUBTFUL: f64 = 0.3;
const LIKELY: f64 = 0.45;
/// A plain question about the asker's life needs this share of either, since a missed answer costs more there.
const IF_ASKED: f64 = 0.6;
/// From this chance on there is one line for a rule or a limit that the prompt touches, as a missed allergy costs most,
/// and for the one text that is closer to such a question than any other, by this much.
const POSSIBLE: f64 = 0.1;
const STANDS_OUT: f32 = 0.06;
/// However surely a question is one for memory, hits without a word of it answer nothing below the first closeness,
/// and are in doubt below the second.
const UNRELATED: f32 = 0.2;
const FAINT: f32 = 0.27;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Nothing,
    OneLine,
    /// The same, of a rule or a limit.
    OneRule,
    AllThatIsWorthIt,
}

/// Whether memory only bears on the prompt, and is not what it asks about.
pub fn is_request(best: &[Hit], intent: &Intent) -> bool {
    let Wording { asks, advice, how_to, past, .. } = intent.wording;
    let meets_a_taste =
        intent.expects.is_none() && best.iter().any(|hit| hit.is_taste_or_limit() && hit.fit.coverage < 0.5);
    !past && !intent.asks_for_answer() && (advice || how_to || !asks || meets_a_taste)
}

pub fn is_touched_rule(hit: &Hit) -> bool {
    // Without vectors, one word is all the sign there is that a taste bears on a prompt.
    (hit.fit.binds || (hit.fit.closeness.is_none() && hit.is_taste_or_limit())) && hit.fit.coverage > 0.0
}

fn stands_out(hits: &[Hit]) -> bool {
    let Some((Some(own), best)) = hits.first().map(|best| (best.fit.closeness, best)) else { return false };
    let mut others = hits.iter().filter(|hit| hit.sources != best.sources);
    own >= UNRELATED && others.all(|hit| hit.fit.closeness <= Some(own - STANDS_OUT))
}

impl Size {
    /// `hits` come likeliest first. `strictness` is 1, or less where the user has lowered the threshold.
    pub fn of(need: f64, hits: &[Hit], intent: &Intent, strictness: f64) -> Self {
        let best = &hits[..hits.len().min(2)];
        let is_request = is_request(best, intent);
        let is_asked = intent.asks_of_memory() && !is_request;
        let bar = strictness * if is_asked { IF_ASKED } else { 1.0 };
        let is_below = |closeness: f32| {
            let is_far =
                |hit: &Hit| hit.fit.closeness.is_some_and(|own| f64::from(own) < strictness * f64::from(closeness));
            !is_request && best.iter().all(|hit| hit.fit.coverage_around == 0.0 && !hit.fit.is_on_time && is_far(hit))
        };
        let is_possible = need >= strictness * POSSIBLE;
        match () {
            () if is_below(UNRELATED) => Self::Nothing,
            () if need >= bar * LIKELY && !is_below(FAINT) => Self::AllThatIsWorthIt,
            () if is_possible && best.iter().any(is_touched_rule) && !intent.wording.how_to => Self::OneRule,
            () if need >= bar * DOUBTFUL || (is_possible && is_asked && stands_out(hits)) => Self::OneLine,
            () => Self::Nothing,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Size::*, *};
    use crate::{
        memory::recall::{hit::Fit, intent::Occasion},
        model::records::{item::Item, message::Role, samples},
    };

    #[test]
    fn the_size_goes_by_the_need_and_by_what_is_asked() {
        let (question, request) = ("where is my ladder?", "plan a picnic");
        let fit = |coverage, closeness, binds| Fit {
            coverage,
            coverage_around: coverage,
            closeness: Some(closeness),
            binds,
            ..Fit::default()
        };
        for (prompt, need, fit, strictness, expected) in [
            (request, 0.5, fit(0.5, 0.3, false), 1.0, AllThatIsWorthIt),
            (request, 0.35, fit(0.5, 0.3, false), 1.0, OneLine),
            (request, 0.2, fit(0.5, 0.3, false), 1.0, Nothing),
            (request, 0.2, fit(0.5, 0.3, true), 1.0, OneRule),
            (request, 0.05, fit(0.5, 0.3, true), 1.0, Nothing),
            (request, 0.05, fit(0.5, 0.3, false), 0.0, AllThatIsWorthIt),
            (question, 0.35, fit(0.5, 0.3, false), 1.0, AllThatIsWorthIt),
            (question, 0.9, fit(0.0, 0.25, false), 1.0, OneLine),
            (question, 0.12, fit(0.0, 0.25, false), 1.0, OneLine),
            (question, 0.9, fit(0.0, 0.15, false), 1.0, Nothing),
        ] {
            let intent = Intent::read(prompt, Occasion::Prompt, None, &Default::default(), 0, &jiff::tz::TimeZone::UTC);
            let hit = Hit { fit, ..Hit::opening(Item::Message(samples::message(1, Role::User, "a text")), "") };
            assert_eq!(Size::of(need, &[hit], &intent, strictness), expected, "{prompt} {need}");
        }
    }
}
