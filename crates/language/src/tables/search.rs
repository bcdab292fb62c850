//! How a language is told from others, and how its words become terms and roots.

use crate::table::table;
use rust_stemmers::Algorithm;
use std::ops::RangeInclusive;

table! {
    /// A text's terms are the same whatever its language is taken to be. Changing any of this changes them, so raise
    /// `terms::VERSION`.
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

table! {
    /// What tells a text in the language, and holds only in such a text.
    Identity {
        /// ISO 639-1. It also picks the list of the `stop-words` crate.
        code: &'static str,
        /// What `whichlang` calls it.
        detected_as: Option<whichlang::Lang>,
        /// The letters of its script, unless that is Latin.
        letters: Option<RangeInclusive<char>>,
        /// List: words that name no matter, beyond those of the crate. They are not looked for.
        little_words: &'static str,
        /// List: the same, cut out wherever it stands. Put a word before any that is part of it.
        dense_little_words: &'static str,
        /// Cuts out the grammar that no list can find.
        without_grammar: Option<fn(&str) -> String>,
    }
}

table! {
    /// What is indexed beside a word's term, so that its other forms find it. A change raises `terms::VERSION`.
    Roots {
        stemmer: Option<Algorithm>,
        /// A word's first letters are a root too, as they outlast more endings than the stemmer knows.
        by_opening: bool,
        /// Words are joined into one without a mark.
        compounds: bool,
        /// Lists: one of each may come off a word.
        prefixes: &'static str,
        suffixes: &'static str,
        /// Letters that change at the end of a root, each with the one to index.
        last_letters: &'static [(char, char)],
    }
}
