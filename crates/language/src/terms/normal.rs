//! The one form in which a word is indexed.

use crate::{
    languages,
    vocabulary::{WordSet, phrases, rows, words},
};
use rust_stemmers::Stemmer;
use std::{collections::HashMap, ops::RangeInclusive, sync::LazyLock};
use unicode_normalization::UnicodeNormalization;

pub fn is_stop_word(word: &str) -> bool {
    static WORDS: WordSet = WordSet::new(|language| language.search.stop_words);
    WORDS.contains(word)
}

pub fn without_clitic(word: &str) -> &str {
    static CLITICS: LazyLock<Vec<&str>> = LazyLock::new(|| words(|language| language.search.clitics).collect());
    // Comparing the last byte first spares most words a call for each clitic.
    let mut likely = CLITICS.iter().filter(|clitic| clitic.as_bytes().last() == word.as_bytes().last());
    likely.find_map(|clitic| word.strip_suffix(clitic)).unwrap_or(word)
}

pub fn without_particle(word: &str) -> Option<&str> {
    static PARTICLES: LazyLock<Vec<&str>> = LazyLock::new(|| words(|language| language.search.particles).collect());
    PARTICLES.iter().filter_map(|particle| word.strip_suffix(particle)).find(|stem| !stem.is_empty())
}

pub fn is_grammar_character(c: char) -> bool {
    static CHARACTERS: LazyLock<Vec<char>> =
        LazyLock::new(|| words(|language| language.search.grammar_characters).flat_map(str::chars).collect());
    CHARACTERS.contains(&c)
}

fn base_form(word: &str) -> &str {
    static BASES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let families = phrases(|language| language.search.irregular_forms).filter_map(|family| family.split_once(' '));
        families.flat_map(|(base, forms)| forms.split(' ').map(move |form| (form, base))).collect()
    });
    BASES.get(word).copied().unwrap_or(word)
}

/// Drops accents. The marks of Indic scripts are letters, and stay.
pub fn fold(word: &str) -> String {
    let accent = |c: &char| matches!(c, '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{65f}');
    let mut folded = String::with_capacity(word.len());
    for c in word.nfd().filter(|c| !accent(c)) {
        match c {
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' => folded.push('d'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            _ => folded.push(c),
        }
    }
    folded
}

pub fn stem(word: &str) -> String {
    let stemmings = || languages::ALL.iter().filter_map(|language| language.search.stemming.as_ref());
    let by_default = |word: &str| match stemmings().find(|stemming| stemming.first_letters.is_none()) {
        Some(stemming) => Stemmer::create(stemming.algorithm).stem(base_form(word)).into_owned(),
        None => word.to_owned(),
    };
    if word.is_ascii() {
        return by_default(word);
    }
    let starts_with = |letters: &RangeInclusive<char>| word.starts_with(|c| letters.contains(&c));
    let Some(stemming) = stemmings().find(|stemming| stemming.first_letters.as_ref().is_some_and(starts_with)) else {
        return by_default(&fold(word));
    };
    let variants = rows(|language| language.search.letter_variants);
    let word = variants.fold(word.to_owned(), |word, (variant, usual)| word.replace(*variant, usual));
    fold(&Stemmer::create(stemming.algorithm).stem(&word))
}
