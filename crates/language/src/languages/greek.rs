//! Greek.

#[cfg(test)]
use crate::tables::Example::*;
use crate::tables::{Identity, Language, Search, Stemming};
use rust_stemmers::Algorithm;

pub static LANGUAGE: Language = Language {
    identity: Identity { code: "el", letters: Some('ά'..='ώ'), ..Identity::EMPTY },
    search: Search {
        stemming: Some(Stemming { algorithm: Algorithm::Greek, first_letters: Some('ά'..='ώ') }),
        ..Search::EMPTY
    },
    #[cfg(test)]
    examples: &[Finds("δρόμος", "οι δρόμοι")],
    ..Language::EMPTY
};
