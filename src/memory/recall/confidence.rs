//! Whether a match is more than chance. Ranking always has a winner; this decides on silence.

use super::{candidates::Keywords, intent::Intent, score::Candidate, tuning::Ramp};

/// The confidence of a match that only just counts. It is the default `recallThreshold`.
const PASS: f32 = 0.3;

// The rest were chosen while looking at the questions and quiet prompts of docs/benchmarks.md.

/// From this many passages on, a store counts as large.
const LARGE: f32 = 300.0;
/// The coverage, and the closeness, that just count for a prompt about the speaker or the past.
const PERSONAL_WORDS: f32 = 0.1;
const PERSONAL_MEANING: f32 = 0.2;
/// The same for any other prompt, from an empty store to a large one.
const GENERAL_WORDS: Ramp = Ramp { base: 0.18, range: 0.32 };
const GENERAL_MEANING: Ramp = Ramp { base: 0.33, range: 0.12 };
/// The coverage that is certain for a personal prompt. Any other needs all of its words.
const PERSONAL_CERTAIN: f32 = 0.8;
/// Closeness is certain this far above where it counts.
const CERTAIN_MARGIN: f32 = 0.4;
/// The confidence of a hit from the time that a personal prompt names.
const ON_DATE: f32 = 0.6;

/// The share of the query's weight that a candidate has.
pub fn coverage(candidate: &Candidate, keywords: &Keywords) -> f32 {
    let (mut found, mut whole) = (0.0, f32::MIN_POSITIVE);
    for (term, share) in keywords.terms.iter().zip(&candidate.shares).take(keywords.ordered) {
        whole += term.weight;
        found += share * term.weight;
    }
    found / whole
}

/// 0 at nothing, [`PASS`] at `enough`, and 1 at `certain`.
fn graded(evidence: f32, enough: f32, certain: f32) -> f32 {
    if evidence < enough {
        return PASS * evidence.max(0.0) / enough;
    }
    (PASS + (1.0 - PASS) * ((evidence - enough) / (certain - enough)).sqrt()).min(1.0)
}

/// From 0 to 1. `closeness` is the candidate's cosine on the default model's scale.
pub fn confidence(coverage: f32, closeness: Option<f32>, on_date: bool, intent: &Intent, keywords: &Keywords) -> f32 {
    // The more there is, the likelier it is that something shares a word, or a topic, with any prompt.
    let crowd = (keywords.size.max(1.0).ln() / LARGE.ln()).min(1.0).powi(4);
    let (words, meaning) = if intent.personal {
        (PERSONAL_WORDS, PERSONAL_MEANING)
    } else {
        (GENERAL_WORDS.at(crowd), GENERAL_MEANING.at(crowd))
    };
    let by_meaning = closeness.map_or(0.0, |closeness| graded(closeness, meaning, meaning + CERTAIN_MARGIN));
    let by_date = if on_date && intent.personal { ON_DATE } else { 0.0 };
    graded(coverage, words, if intent.personal { PERSONAL_CERTAIN } else { 1.0 }).max(by_meaning).max(by_date)
}

#[cfg(test)]
mod tests {
    use super::*;
    use jiff::tz::TimeZone;

    fn of(prompt: &str, passages: f32, coverage: f32, closeness: Option<f32>) -> f32 {
        let intent = Intent::read(prompt, None, &Default::default(), 0, &TimeZone::UTC);
        let keywords =
            Keywords { terms: Vec::new(), ordered: 0, passages: Vec::new(), size: passages, mean_length: 1.0 };
        confidence(coverage, closeness, false, &intent, &keywords)
    }

    #[test]
    fn a_general_prompt_needs_more_evidence_and_more_still_in_a_large_store() {
        let (personal, general) = ("where is my bike?", "how do gears work?");
        for (found, counts) in [
            (of(personal, 10_000.0, 0.15, None), true),
            (of(personal, 10_000.0, 0.05, None), false),
            (of(general, 1.0, 0.15, None), false),
            (of(general, 1.0, 0.3, None), true),
            (of(general, 10_000.0, 0.3, None), false),
            (of(general, 10_000.0, 0.6, None), true),
            (of(personal, 10_000.0, 0.0, Some(0.25)), true),
            (of(general, 10_000.0, 0.0, Some(0.4)), false),
            (of(general, 10_000.0, 0.0, Some(0.5)), true),
        ] {
            assert_eq!(found >= PASS, counts, "{found}");
        }
    }
}
