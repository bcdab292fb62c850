//! A rule or a limit matters to a request that hardly resembles it: a nut allergy to "a snack for the trip". Its keys
//! name those situations, so one of them is enough, however much else the prompt says.

use super::{candidates::Keywords, intent::Intent, score::Candidate, tuning::SUBJECT_TERM};
use language::{classes, terms::Grain};

/// How many one prompt may call for.
pub const MOST: usize = 3;
/// By judgement: how close in meaning it must be with a word of the prompt, and with none.
const WITH_A_WORD: f32 = 0.12;
const ALONE: f32 = 0.3;
/// A word that more than this share of the store has names no situation.
const COMMON: f32 = 0.2;

pub fn calls_for(intent: &Intent, keywords: &Keywords, candidate: &Candidate, closeness: Option<f32>) -> bool {
    let mut words = intent.tokens.iter().zip(&keywords.terms).zip(&candidate.matches);
    let has_a_word = words.any(|(((token, share), term), matched)| {
        let tells =
            token.grain != Grain::Piece && *share > SUBJECT_TERM && !classes::TITLE_FRAMING.contains(token.term);
        *matched > 0.0 && tells && term.weight / share > -COMMON.ln()
    });
    let is_current = candidate.entry.validity.last().is_none_or(|span| span.to.is_none());
    let enough = if has_a_word { WITH_A_WORD } else { ALONE };
    candidate.entry.binds && is_current && closeness.map_or(has_a_word, |closeness| closeness >= enough)
}
