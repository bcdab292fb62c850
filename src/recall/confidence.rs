//! Whether a match is more than chance. Ranking always has a winner; this decides on silence.

use super::{candidates::Keywords, intent::Intent, score::Candidate};
use crate::text::terms::Grain;

/// The confidence of a match that only just counts. It is the default `recallThreshold`.
const PASS: f32 = 0.3;

/// The share of the query's weight that a candidate has.
pub fn coverage(candidate: &Candidate, intent: &Intent, keywords: &Keywords) -> f32 {
    let (mut found, mut whole) = (0.0, f32::MIN_POSITIVE);
    for (((token, _), term), matched) in intent.tokens.iter().zip(&keywords.terms).zip(&candidate.matches) {
        // A pair of characters that occurs nowhere is most likely the seam between two words.
        let weight = if token.grain == Grain::Pair && !term.known { term.weight / 5.0 } else { term.weight };
        whole += weight;
        found += if *matched > 0.0 { weight } else { 0.0 };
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
    let crowd = (keywords.size.max(1.0).ln() / 300f32.ln()).min(1.0).powi(4);
    let (words, meaning) = if intent.personal { (0.1, 0.2) } else { (0.18 + 0.32 * crowd, 0.33 + 0.12 * crowd) };
    let by_meaning = closeness.map_or(0.0, |closeness| graded(closeness, meaning, meaning + 0.4));
    let by_date = if on_date && intent.personal { 0.6 } else { 0.0 };
    graded(coverage, words, if intent.personal { 0.8 } else { 1.0 }).max(by_meaning).max(by_date)
}
