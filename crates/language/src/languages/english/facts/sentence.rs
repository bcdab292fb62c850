//! What kind of sentence some words are.

use super::lexicon::*;
use crate::matching::{pattern::among, words::Word};

/// Whether something is followed by a verb that says something of it.
pub fn is_statement(words: &[Word]) -> bool {
    let verb = |(at, word): (usize, &Word)| {
        let stem = word.text.strip_suffix('s').filter(|_| !word.capital);
        let known = |stem| [&DO, &PRACTISE, &CONDUCT].iter().any(|verbs| verbs.contains(stem));
        let finite = AUXILIARY.has(word)
            || PAST.has(word)
            || stem.is_some_and(|stem| known(stem) || among(stem, "want need require expire live own"));
        at > 0 && at + 1 < words.len() && (finite || (word.text.ends_with("ed") && !word.capital))
    };
    let command = words.windows(2).any(|pair| pair[0].is("-") && pair[0].bytes.end == pair[1].bytes.start);
    !command && !words.last().is_some_and(|word| word.is("?") || word.is(":")) && words.iter().enumerate().any(verb)
}

pub fn is_correction(words: &[Word]) -> bool {
    fits!(words, ".. actually|correction|sorry|oops|meant|mistake|wrong|typo|misspoke|,_not ..", "no ,|wait ..")
}

pub fn is_supposition(words: &[Word]) -> bool {
    fits!(words, ".. if|suppose|imagine ..")
}

pub fn is_about_speaker(words: &[Word]) -> bool {
    fits!(words, "i|we|my|our ..")
}

/// Whether it starts as English, whatever script the rest is in: "I live in 北京".
pub fn opens_in_english(words: &[Word]) -> bool {
    fits!(words, "i|my|we ..")
}

pub fn is_filler(word: &Word) -> bool {
    FILLER.has(word)
}
