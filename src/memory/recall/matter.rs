//! What a recalled text is about, told by its rare words alone, so in any language.

use crate::model::sorting::sort_by;
use language::{
    classes, statement,
    terms::{Grain, Term, tokens},
};
use std::collections::HashSet;

// The shares were chosen while looking at the everyday histories of docs/benchmarks.md.

/// What a word counts for, by how far it stands from the words that matched the query.
const BESIDE_MATCH: f32 = 1.0;
const ELSEWHERE: f32 = 0.5;
/// Where only the meaning matched, no part of the text is known to matter more.
const ANYWHERE: f32 = 0.75;
const NAME: f32 = 0.9;
/// Multiplies what one character, or two, of a script without spaces count for.
const PIECE: f32 = 0.5;
const PAIR: f32 = 0.9;
/// Each further shared word adds this share of what it would alone. One rare word says more than many common ones.
const FURTHER: f32 = 0.5;
const MOST_TERMS: usize = 24;

/// Terms, each with what it counts for, the most first.
pub struct Matter(pub Vec<(Term, f32)>);

impl Matter {
    /// `matched` are the terms for which `text` was recalled.
    pub fn of(text: &str, matched: &[Term]) -> Self {
        let clauses = text.split_inclusive(['.', ',', ';', '!', '?', '\n', '。', '，', '；', '！', '？']).map(tokens);
        let clauses = Vec::from_iter(clauses.filter(|clause| !clause.is_empty()));
        let matches =
            Vec::from_iter(clauses.iter().map(|clause| clause.iter().any(|token| matched.contains(&token.term))));
        let (names, mut terms) = (statement::names(text), Vec::new());
        for (place, clause) in clauses.iter().enumerate() {
            let share = match () {
                () if matches[place] => BESIDE_MATCH,
                () if !matches.contains(&true) || matches[place.saturating_sub(1)..].iter().take(3).any(|is| *is) => {
                    ANYWHERE
                }
                () => ELSEWHERE,
            };
            let telling = clause.iter().filter(|token| {
                !classes::QUESTION_FRAMING.contains(token.term) && !classes::NOT_NAMES.contains(token.term)
            });
            for token in telling {
                let share = match token.grain {
                    _ if token.word.starts_with(|c: char| c.is_ascii_digit()) => share * PIECE,
                    Grain::Piece => share * PIECE,
                    Grain::Pair => share * PAIR,
                    Grain::Word if names.contains(&token.word.as_str()) => share.max(NAME),
                    Grain::Word => share,
                };
                terms.push((token.term, share));
            }
        }
        sort_by(&mut terms, |a, b| b.1.total_cmp(&a.1));
        let mut seen = HashSet::new();
        Self(terms.into_iter().filter(|(term, _)| seen.insert(*term)).take(MOST_TERMS).collect())
    }

    /// The terms that stand beside the match.
    pub fn closest(&self) -> impl Iterator<Item = Term> {
        self.0.iter().filter(|(_, share)| *share > ANYWHERE).map(|(term, _)| *term)
    }
}

/// How strongly some shared words tie two texts. One word that only these two have, beside the match, gives 1.
pub fn tie(mut weights: Vec<f32>) -> f32 {
    sort_by(&mut weights, |a, b| b.total_cmp(a));
    weights.iter().zip(0..).map(|(weight, place)| weight * FURTHER.powi(place)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use language::terms::terms;

    #[test]
    fn words_count_by_their_distance_from_the_match_and_names_wherever_they_stand() {
        let text = "the plumber overcharged, awful day, rain again, then lunch with Ines";
        for (query, word, share) in [
            ("plumber", "overcharged", BESIDE_MATCH),
            ("plumber", "awful", ANYWHERE),
            ("plumber", "lunch", ELSEWHERE),
            ("plumber", "Ines", NAME),
            ("pipes", "lunch", ANYWHERE),
        ] {
            assert!(Matter::of(text, &terms(query)).0.contains(&(terms(word)[0], share)), "{query} {word}");
        }
    }

    #[test]
    fn many_common_words_tie_less_than_one_rare_word() {
        assert!(tie(vec![0.3; 20]) < tie(vec![0.7]));
    }
}
