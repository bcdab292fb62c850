//! Reading one field of the languages' tables together, in the order of the languages.

use crate::{
    detection::Detected,
    languages,
    script::{is_dense, is_hangul, splits_word},
    tables::Language,
};
use regex::Regex;
use std::{cell::LazyCell, cmp::Reverse, collections::HashSet, ops::Range, sync::OnceLock};

/// Picks a list, or phrases.
pub type Field = fn(&Language) -> &'static str;

/// A list that is looked in often enough to be worth hashing, which is done on first use.
pub struct WordSet {
    list: Field,
    words: OnceLock<HashSet<&'static str>>,
}

impl WordSet {
    pub const fn new(list: Field) -> Self {
        Self { list, words: OnceLock::new() }
    }

    pub fn contains(&self, word: &str) -> bool {
        self.words.get_or_init(|| words(self.list).collect()).contains(word)
    }
}

/// Letters that people type without their marks, where that gives no other word.
const PLAIN_LETTERS: [(char, &str); 7] =
    [('ı', "[ıi]"), ('ş', "[şs]"), ('ğ', "[ğg]"), ('ç', "[çc]"), ('ö', "[öo]"), ('ü', "[üu]"), ('ё', "[ёе]")];

fn as_regex(phrase: &str) -> String {
    let escaped = regex::escape(phrase).replace('\'', "['’]?");
    let plain = PLAIN_LETTERS.iter().fold(escaped, |source, (letter, both)| source.replace(*letter, both));
    // `text::folded` leaves the Turkish capital as it is.
    let opened = plain.strip_prefix('i').filter(|_| !phrase.is_ascii()).map(|rest| format!("[iİ]{rest}"));
    opened.unwrap_or(plain).replace(r"\*", "[a-zß-ÿğışа-яё]*")
}

/// Phrases that are looked for as whole words. A `*` stands for any letters, and an apostrophe may be left out.
pub struct Phrases {
    field: Field,
    regex: OnceLock<Regex>,
}

impl Phrases {
    pub const fn new(field: Field) -> Self {
        Self { field, regex: OnceLock::new() }
    }

    /// As alternatives of a regex, the longest first.
    pub fn source(&self) -> String {
        let mut all = Vec::from_iter(phrases(self.field));
        all.sort_by_key(|phrase| Reverse(phrase.len()));
        Vec::from_iter(all.into_iter().map(as_regex)).join("|")
    }

    /// Where they stand in `lower`, in order.
    pub fn find_all<'a>(&'a self, lower: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let regex = self.regex.get_or_init(|| Regex::new(&self.source()).expect("escaped phrases"));
        let found = regex.find_iter(lower).map(|found| found.range());
        found.filter(|bytes| !splits_word(lower, bytes.start) && !splits_word(lower, bytes.end))
    }

    pub fn find(&self, lower: &str) -> Option<Range<usize>> {
        self.find_all(lower).next()
    }

    pub fn is_in(&self, lower: &str) -> bool {
        self.find(lower).is_some()
    }

    /// The same, but a text that is surely in a language other than English has only that one's phrases. So the
    /// Dutch "met" is no past tense.
    pub fn is_in_own(&self, lower: &str) -> bool {
        let detected = LazyCell::new(|| Detected::of(lower));
        self.find_all(lower).any(|bytes| {
            let has = |language: &Language| (self.field)(language).split('|').any(|own| own == &lower[bytes.clone()]);
            !detected.is_foreign() || detected.languages().any(has) || !languages::ALL.iter().copied().any(has)
        })
    }

    /// `lower` with spaces in their place.
    pub fn blank(&self, lower: &str) -> String {
        blanked(lower, self.find_all(lower))
    }
}

/// `text` with spaces in the place of some of its bytes.
pub fn blanked(text: &str, parts: impl Iterator<Item = Range<usize>>) -> String {
    let mut text = text.to_owned();
    parts.for_each(|bytes| text.replace_range(bytes.clone(), &" ".repeat(bytes.len())));
    text
}

fn filled(field: Field) -> impl Iterator<Item = &'static str> {
    languages::ALL.iter().map(move |language| field(language)).filter(|text| !text.is_empty())
}

pub fn words(list: Field) -> impl Iterator<Item = &'static str> {
    filled(list).flat_map(str::split_ascii_whitespace)
}

pub fn phrases(field: Field) -> impl Iterator<Item = &'static str> {
    filled(field).flat_map(|phrases| phrases.split('|'))
}

pub fn rows<T: 'static>(table: fn(&Language) -> &'static [T]) -> impl Iterator<Item = &'static T> {
    languages::ALL.iter().flat_map(move |language| table(language))
}

/// What `phrase` means, in a table of phrases and their meanings.
pub fn meaning<T: Copy + 'static>(phrase: &str, table: fn(&Language) -> &'static [(&'static str, T)]) -> Option<T> {
    rows(table).find(|(phrases, _)| phrases.split('|').any(|known| known == phrase)).map(|(_, meaning)| *meaning)
}

pub fn is_listed(word: &str, list: Field) -> bool {
    words(list).any(|known| known == word)
}

/// How often `word` stands in `text` as a whole word, or with `-` as an ending. In a dense script it may stand
/// anywhere, unless it is one syllable of Hangul.
fn count_word(text: &str, word: &str) -> usize {
    let (word, is_ending) = word.strip_prefix('-').map_or((word, false), |ending| (ending, true));
    // Looking for a word is much quicker than finding where it stands, and most are absent.
    if !text.contains(word) {
        return 0;
    }
    let edge = |c: Option<char>| c.is_none_or(|c| !c.is_alphanumeric());
    let fits =
        |at: usize| edge(text[..at].chars().next_back()) != is_ending && edge(text[at + word.len()..].chars().next());
    let is_syllable = word.chars().count() == 1 && word.starts_with(is_hangul);
    let anywhere = word.starts_with(is_dense) && !is_syllable && !is_ending;
    text.match_indices(word).filter(|(at, _)| anywhere || fits(*at)).count()
}

/// A field in each language that `text` may be in. So the German "was" is no past tense.
fn in_languages_of(text: &str, field: Field) -> impl Iterator<Item = &'static str> {
    Detected::of(text).languages().map(field).filter(|text| !text.is_empty())
}

/// In the language that has the most.
pub fn count_words(lower: &str, list: Field) -> usize {
    let count = |list: &str| list.split_ascii_whitespace().map(|word| count_word(lower, word)).sum();
    in_languages_of(lower, list).map(count).max().unwrap_or_default()
}

pub fn has_word(lower: &str, word: &str) -> bool {
    count_word(lower, word) > 0
}

pub fn has_any(lower: &str, list: Field) -> bool {
    in_languages_of(lower, list).flat_map(str::split_ascii_whitespace).any(|word| has_word(lower, word))
}

pub fn has_phrase(text: &str, field: Field) -> bool {
    in_languages_of(text, field).flat_map(|phrases| phrases.split('|')).any(|phrase| text.contains(phrase))
}

pub fn starts_with_phrase(text: &str, field: Field) -> bool {
    let opening = text.trim_start_matches(['¿', '¡']);
    in_languages_of(text, field).flat_map(|phrases| phrases.split('|')).any(|phrase| opening.starts_with(phrase))
}

/// `text` without the first of the phrases that it ends with.
pub fn strip_phrase_end(text: &str, field: Field) -> Option<&str> {
    phrases(field).find_map(|phrase| text.strip_suffix(phrase))
}
