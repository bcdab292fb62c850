//! What a recalled text is about, told by its rare words alone, so in any language.

use crate::model::sorting::sort_by;
use language::{
    classes::{NOT_NAMES, QUESTION_FRAMING},
    terms::{Grain, Term, Token, is_ending, keywords},
};
use std::collections::HashSet;

// The shares were chosen while looking at the everyday histories of docs/benchmarks.md.

/// What a word counts for, by its clause: that of the match, the one next to it, or any other. Where only the meaning
/// matched, all count as next to it.
const IN_MATCH: f32 = 1.0;
const NEXT_TO_MATCH: f32 = 0.8;
const ELSEWHERE: f32 = 0.5;
/// A name counts for at least this much wherever it stands, and so does a word of the query however short.
const NAME: f32 = 0.9;
const MATCHED: f32 = 0.85;
/// In a small store every word looks rare. But everyday words are short, in any language, so one counts in full only
/// from this many letters on.
const TELLING_LETTERS: f32 = 7.0;
/// Two characters of a script without spaces, and one.
const PAIR: f32 = 0.85;
const PIECE: f32 = 0.3;
/// Each further shared word adds this share of what it would alone. One rare word says more than many common ones.
const FURTHER: f32 = 0.5;
/// A capitalised word of so few letters is a title, as in "Dr Vale", and no name.
const TITLE: usize = 2;
const MOST_TERMS: usize = 32;
const CLAUSE_ENDS: [char; 11] = ['.', ',', ';', '!', '?', '\n', '。', '，', '；', '！', '？'];

/// Terms, each with what it counts for, the most first.
pub struct Matter(pub Vec<(Term, f32)>);

/// How much a word tells by its shape.
fn shape(token: &Token) -> f32 {
    match token.grain {
        Grain::Pair => PAIR,
        Grain::Word if token.word.contains(char::is_alphabetic) => {
            (token.word.chars().count() as f32 / TELLING_LETTERS).min(1.0)
        }
        _ => PIECE,
    }
}

impl Matter {
    /// `matched` are the terms for which `text` was recalled.
    pub fn of(text: &str, matched: &[Term]) -> Self {
        let clauses = text.split_inclusive(CLAUSE_ENDS).map(|clause| (clause.trim_start(), keywords(clause)));
        let clauses = Vec::from_iter(clauses.filter(|(_, tokens)| !tokens.is_empty()));
        let is_match = |token: &Token| token.grain != Grain::Piece && matched.contains(&token.term);
        let matches = Vec::from_iter((0..clauses.len()).filter(|&place| clauses[place].1.iter().any(is_match)));
        let mut terms = Vec::new();
        for (place, (clause, tokens)) in clauses.iter().enumerate() {
            let nearness = match matches.iter().map(|other| other.abs_diff(place)).min() {
                Some(0) => IN_MATCH,
                Some(1) | None => NEXT_TO_MATCH,
                Some(_) => ELSEWHERE,
            };
            // Any sentence may start with a capital.
            let goes_on = place > 0 && clauses[place - 1].0.ends_with([',', ';']);
            let is_name = |token: &Token| {
                token.word.starts_with(char::is_uppercase)
                    && token.word.len() > TITLE
                    && (goes_on || !clause.starts_with(&token.word))
            };
            let share = |token: &Token| match () {
                () if is_ending(token, clause) => nearness * PIECE,
                () if is_match(token) => shape(token).max(MATCHED),
                () if is_name(token) => nearness.max(NAME),
                () => nearness * shape(token),
            };
            let telling =
                tokens.iter().filter(|token| !QUESTION_FRAMING.contains(token.term) && !NOT_NAMES.contains(token.term));
            terms.extend(telling.map(|token| (token.term, share(token))));
        }
        sort_by(&mut terms, |a, b| b.1.total_cmp(&a.1));
        let mut seen = HashSet::new();
        Self(terms.into_iter().filter(|(term, _)| seen.insert(*term)).take(MOST_TERMS).collect())
    }
}

/// How strongly some shared words tie two texts. One word of the match that only these two have gives 1.
pub fn tie(mut weights: Vec<f32>) -> f32 {
    sort_by(&mut weights, |a, b| b.total_cmp(a));
    weights.iter().zip(0..).map(|(weight, place)| weight * FURTHER.powi(place)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use language::terms::terms;

    #[test]
    fn words_count_by_their_distance_from_the_match_and_their_length_and_names_anywhere() {
        let text = "the plumber overcharged me, dreadful job, raining again, then breakfast with Ines";
        for (query, word, share) in [
            ("plumber", "overcharged", IN_MATCH),
            ("plumber", "dreadful", NEXT_TO_MATCH),
            ("plumber", "job", NEXT_TO_MATCH * (3.0 / TELLING_LETTERS)),
            ("job", "job", MATCHED),
            ("plumber", "breakfast", ELSEWHERE),
            ("plumber", "Ines", NAME),
            ("pipes", "breakfast", NEXT_TO_MATCH),
        ] {
            assert!(Matter::of(text, &terms(query)).0.contains(&(terms(word)[0], share)), "{query} {word}");
        }
    }

    #[test]
    fn many_common_words_tie_less_than_one_rare_word() {
        assert!(tie(vec![0.3; 20]) < tie(vec![0.7]));
    }
}
