//! How a language's words become terms.

use crate::table::table;
use rust_stemmers::Algorithm;
use std::ops::RangeInclusive;

table! {
    /// Changing any of this changes the terms of stored text, which then needs indexing anew.
    Search {
        /// List: not indexed. Leave out what is a noun in another language (die, hat, son, pain).
        stop_words: &'static str,
        /// List: endings such as `'s` that come off before anything else.
        clitics: &'static str,
        /// Lists separated by `|`: a base form, then the forms of it that the stemmer cannot reach.
        irregular_forms: &'static str,
        stemming: Option<Stemming>,
        /// Letters that writers swap freely, each with the one to stem.
        letter_variants: &'static [(char, &'static str)],
        /// Characters that are mostly grammar. They count only in a bigram with another character.
        grammar_characters: &'static str,
        /// List, longest first: particles at the end of a word in Hangul.
        particles: &'static str,
    }
}

pub struct Stemming {
    pub algorithm: Algorithm,
    /// It stems the words that start with one of these. `None` takes all words that no other language does.
    pub first_letters: Option<RangeInclusive<char>>,
}
