//! What the forms of a word have in common, by the rules of its language. Each language has roots of its own, so a
//! text that is taken for the wrong one loses only its roots.

use super::{Grain, Term, Token, keywords::telling_part, normal::fold, scan::LONGEST_WORD};
use crate::{
    detection::{Detected, lower_case},
    languages,
    script::{Script, runs},
    tables::Language,
};
use rust_stemmers::Stemmer;
use std::collections::HashSet;
use unicode_normalization::UnicodeNormalization;

// All in letters.
/// Words that agree this far are mostly forms of one, in any language that adds its endings behind.
const OPENING: usize = 5;
/// The least that is left of a word without its affixes.
const LEAST_BARE: usize = 3;
/// The least that a part of a compound has, and that the rest of the compound has.
const LEAST_PART: usize = 4;
const LEAST_REST: usize = 3;
/// A longer part is known by its beginning, and may then stand anywhere in the compound.
const LONGEST_PART: usize = 8;

/// A term by which a word may be found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Form {
    pub term: Term,
    /// What a match by it is worth, up to 1.
    pub share: f32,
}

impl Form {
    /// The share of a part of a compound, and of a compound for its part.
    pub const PART: f32 = 0.5;
    /// Two words with one opening may be different words.
    const BY_OPENING: f32 = 0.8;

    pub fn is_whole(&self) -> bool {
        self.share > Self::PART
    }
}

/// No word has a colon, so these are apart from all terms.
fn root(language: &Language, letters: &str) -> Term {
    Term::of(&format!("{}:{letters}", language.identity.code))
}

fn part(language: &Language, letters: &str) -> Term {
    root(language, &format!(":{}", first(letters, LONGEST_PART)))
}

/// The same in all languages, since those without a file are easily confused.
fn opening(lower: &str) -> Term {
    Term::of(&format!(":{}", first(&fold(lower), OPENING)))
}

fn first(word: &str, letters: usize) -> &str {
    word.char_indices().nth(letters).map_or(word, |(end, _)| &word[..end])
}

/// The word's stem, if its language has a stemmer, and then the word with and without its affixes.
fn bare_forms(language: &Language, lower: &str) -> Vec<String> {
    let (rules, word) = (&language.roots, fold(lower));
    let stem = rules.stemmer.map(|algorithm| fold(&Stemmer::create(algorithm).stem(lower)));
    let mut forms = Vec::from_iter(stem);
    let rests = rules.prefixes.split_ascii_whitespace().filter_map(|prefix| word.strip_prefix(prefix));
    for rest in rests.chain([word.as_str()]).filter(|_| !rules.suffixes.is_empty()) {
        let bare = rules.suffixes.split_ascii_whitespace().filter_map(|suffix| rest.strip_suffix(suffix));
        forms.extend(
            bare.chain([rest]).filter(|form| form.chars().count() >= LEAST_BARE || *form == word).map(String::from),
        );
    }
    for form in &mut forms {
        if let Some((_, usual)) = rules.last_letters.iter().find(|(last, _)| form.ends_with(*last)) {
            form.pop();
            form.push(*usual);
        }
    }
    forms
}

/// Each way to cut a stem in two. No dictionary says which is right: a wrong part is a word in no other text.
fn cuts(stem: &str) -> impl Iterator<Item = (&str, &str)> {
    let starts = Vec::from_iter(stem.char_indices().map(|(at, _)| at));
    let inner = LEAST_REST..(starts.len() + 1).saturating_sub(LEAST_REST);
    inner.map(move |letters| stem.split_at(starts[letters]))
}

fn parts<'a>(language: &Language, bare: &'a [String]) -> impl Iterator<Item = &'a str> {
    let stem = bare.first().filter(|_| language.roots.compounds);
    stem.into_iter().flat_map(|stem| cuts(stem)).flat_map(<[&str; 2]>::from).filter(|part| is_part(part))
}

fn is_part(letters: &str) -> bool {
    letters.chars().count() >= LEAST_PART
}

fn is_word(lower: &str) -> bool {
    lower.len() <= LONGEST_WORD && !lower.contains(|c: char| c.is_numeric() || c == '_')
}

fn is_latin(lower: &str) -> bool {
    lower.starts_with(|c: char| c.is_alphabetic() && (c <= '\u{24f}' || ('\u{1e00}'..='\u{1eff}').contains(&c)))
}

fn with_script_of(lower: &str) -> Option<&'static Language> {
    languages::ALL.iter().copied().find(|language| language.is_script_of(lower))
}

/// The distinct roots of `text`, and of `keys`, which are taken to be in its language.
pub fn roots(text: &str, keys: &str) -> Vec<Term> {
    let detected = Detected::of(text);
    if detected.is_english() && text.is_ascii() {
        return Vec::new();
    }
    let (normal, mut all) = (String::from_iter(format!("{text} {keys}").nfkc()), Vec::new());
    let words = runs(&normal).filter(|run| run.script == Script::Spaced);
    for lower in words.filter_map(|run| telling_part(run.text, &detected)).map(lower_case).filter(|word| is_word(word))
    {
        let language = if is_latin(&lower) { detected.language() } else { with_script_of(&lower) };
        let is_in_doubt = is_latin(&lower) && !detected.is_sure && !detected.is_english();
        all.extend((language.is_none() || is_in_doubt).then(|| opening(&lower)));
        if let Some(language) = language.filter(|language| language.identity.letters.is_none() == is_latin(&lower)) {
            let bare = bare_forms(language, &lower);
            all.extend(bare.iter().map(|form| root(language, form)));
            all.extend(language.roots.by_opening.then(|| opening(&lower)));
            all.extend(parts(language, &bare).map(|letters| part(language, letters)));
        }
    }
    all.sort_unstable();
    all.dedup();
    all
}

/// Gives the forms of the words of one text.
pub struct Forms(Detected);

impl Forms {
    pub fn in_text(text: &str) -> Self {
        Self(Detected::of(text))
    }

    /// The languages whose roots are tried. A word or two say little about theirs, and then all are.
    fn languages(&self, lower: &str) -> Vec<&'static Language> {
        match () {
            () if !is_latin(lower) => Vec::from_iter(with_script_of(lower)),
            () if self.0.is_sure => Vec::from_iter(self.0.language().filter(|own| own.identity.letters.is_none())),
            () => languages::ALL.iter().copied().filter(|language| language.identity.letters.is_none()).collect(),
        }
    }

    /// The one term by which to compare a word with those of another text. Where words take many endings, it is
    /// their opening.
    pub fn usual(&self, token: &Token) -> Term {
        let (lower, has_endings) = (lower_case(&token.word), self.0.language().is_none_or(|own| own.roots.by_opening));
        if has_endings && is_latin(&lower) && lower.chars().count() >= OPENING { opening(&lower) } else { token.term }
    }

    /// The surest first, which is the token's own term.
    pub fn of(&self, token: &Token) -> Vec<Form> {
        let (mut whole, mut partial, lower) = (vec![token.term], Vec::new(), lower_case(&token.word));
        let is_spaced = runs(&lower).all(|run| run.script == Script::Spaced);
        if token.grain != Grain::Word || !is_spaced || !is_word(&lower) {
            return vec![Form { term: token.term, share: 1.0 }];
        }
        let languages = self.languages(&lower);
        let has_no_file = languages.is_empty() && (!is_latin(&lower) || self.0.language().is_none());
        let by_opening = has_no_file || languages.iter().any(|language| language.roots.by_opening);
        for language in languages {
            let bare = bare_forms(language, &lower);
            whole.extend(bare.iter().map(|form| root(language, form)));
            let as_part = bare.first().filter(|stem| language.roots.compounds && is_part(stem));
            partial.extend(as_part.map(|stem| part(language, stem)));
            partial.extend(parts(language, &bare).map(|letters| root(language, letters)));
        }
        let opened = Vec::from_iter(by_opening.then(|| opening(&lower)));
        let all = [(whole, 1.0), (opened, Form::BY_OPENING), (partial, Form::PART)];
        let forms = all.into_iter().flat_map(|(terms, share)| terms.into_iter().map(move |term| Form { term, share }));
        let mut seen = HashSet::new();
        forms.filter(|form| seen.insert(form.term)).collect()
    }
}
