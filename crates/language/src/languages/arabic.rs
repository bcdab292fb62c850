//! Arabic.

#[cfg(test)]
use crate::tables::Example::*;
use crate::tables::{Language, Search, Stemming};
use rust_stemmers::Algorithm;

pub static LANGUAGE: Language = Language {
    search: Search {
        stop_words: "في من على إلى أنا هو هي ما هل أين",
        stemming: Some(Stemming { algorithm: Algorithm::Arabic, first_letters: Some('\u{620}'..='\u{64a}') }),
        ..Search::EMPTY
    },
    #[cfg(test)]
    examples: &[Finds("مدرسة", "المدرسة"), StopWords("أين هو")],
    ..Language::EMPTY
};
