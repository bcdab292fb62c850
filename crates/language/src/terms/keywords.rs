//! The words of a text that are worth looking for, given its language.

use super::{
    Grain, Token,
    normal::{is_grammar_character, without_particle},
    tokens,
};
use crate::{
    detection::{Detected, lower_case},
    script::{Script, is_dense, is_hangul, runs},
};
use unicode_normalization::UnicodeNormalization;

/// The part of a word that says something: "hôtel" of "l'hôtel", and "İzmir" of "İzmir'de".
pub fn telling_part<'a>(word: &'a str, detected: &Detected) -> Option<&'a str> {
    word.split(['\'', '’']).find(|part| !detected.is_little(&lower_case(part)))
}

fn without_dense_little_words(text: String, detected: &Detected) -> String {
    let words = detected.languages().flat_map(|language| language.identity.dense_little_words.split_ascii_whitespace());
    let rest = words.fold(text, |text, word| if text.contains(word) { text.replace(word, " ") } else { text });
    detected.languages().filter_map(|language| language.identity.without_grammar).fold(rest, |text, cut| cut(&text))
}

/// The distinct terms of `text`, without those of its language's little words.
pub fn keywords(text: &str) -> Vec<Token> {
    let detected = Detected::of(text);
    let is_foreign = detected.is_foreign();
    if text.is_ascii() && !is_foreign {
        return tokens(text);
    }
    let normal: String = text.nfkc().collect();
    let is_little = |word: &str| detected.is_little(&lower_case(word));
    let kept = runs(&normal).filter_map(|run| match run.script {
        Script::Spaced if is_foreign => telling_part(run.text, &detected),
        // What is left of a short word may be no word: 나이 is not 나 and a particle.
        Script::Hangul if !is_little(run.text) => {
            let stem = without_particle(run.text).filter(|stem| stem.chars().count() > 1).unwrap_or(run.text);
            Some(stem).filter(|stem| !is_little(stem))
        }
        _ => Some(run.text).filter(|word| !is_little(word)),
    });
    let rest = without_dense_little_words(Vec::from_iter(kept).join(" "), &detected);
    let mut found = tokens(&rest);
    // A syllable of Hangul is only a sound, unless it opens a word and so may be the stem of a verb.
    let opens_word = |syllable: &str| rest.split(' ').any(|word| word.starts_with(syllable));
    let is_sound = |word: &str| word.contains(is_hangul) && !opens_word(word);
    found.retain(|token| token.grain != Grain::Piece || !is_sound(&token.word));
    found.retain(|token| !token.word.chars().all(|c| is_dense(c) && is_grammar_character(c)));
    found
}
