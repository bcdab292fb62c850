//! Which language a text is in. Its little words vote, and `whichlang` settles what they leave open: alone, that
//! knows only sixteen languages, and never says that it is in doubt.

use crate::{languages, script::is_dense, tables::Language};
use std::{collections::HashMap, sync::LazyLock};

/// Languages without a file, of which only the stop words are known.
const OTHERS: [&str; 19] =
    ["sv", "da", "no", "fi", "pl", "cs", "sk", "hr", "sl", "hu", "ro", "ca", "id", "vi", "tl", "uk", "bg", "hi", "fa"];
/// How much of a text is read, in bytes.
const OPENING: usize = 400;
/// What a little word counts for, and the choice of `whichlang`.
const WORD: usize = 2;
const SPELLING: usize = 3;
/// A shorter word in plain letters may be an English one too: "son", "war", "door".
const UNMISTAKABLE_BYTES: usize = 5;
const ENGLISH: usize = 0;

fn codes() -> impl Iterator<Item = &'static str> {
    languages::ALL.iter().map(|language| language.identity.code).chain(OTHERS)
}

/// For each little word, a bit for each of `codes` that has it.
static LITTLE_WORDS: LazyLock<HashMap<&str, u64>> = LazyLock::new(|| {
    let mut all = HashMap::new();
    for (place, code) in codes().enumerate() {
        let own = languages::ALL.get(place).into_iter().flat_map(|language| {
            [language.search.stop_words, language.identity.little_words, language.prompts.question_words]
        });
        // The crate's lists for dense scripts are full of words that do name a matter.
        let listed = stop_words::lookup(code).unwrap_or_default().iter().filter(|word| !word.contains(is_dense));
        for word in listed.copied().chain(own.flat_map(str::split_ascii_whitespace)) {
            *all.entry(word).or_default() |= 1 << place;
        }
    }
    all
});

fn having(word: &str) -> u64 {
    LITTLE_WORDS.get(word).copied().unwrap_or_default()
}

pub(crate) fn lower_case(text: &str) -> String {
    // The Turkish capital would leave its dot behind as a mark of its own.
    text.replace('İ', "i").to_lowercase()
}

#[derive(Clone, Copy)]
pub(crate) struct Detected {
    /// Its place among `codes`.
    best: usize,
    pub is_sure: bool,
    /// A bit for each language that it may be in.
    possible: u64,
    is_ascii: bool,
}

impl Detected {
    pub fn of(text: &str) -> Self {
        let lower = lower_case(&text[..text.floor_char_boundary(OPENING)]);
        let words = lower.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic() || "’¿¡«»„“”…।؟،".contains(c));
        let (mut scores, mut count, mut unmistakable) = (vec![0; languages::ALL.len() + OTHERS.len()], 0, 0);
        for word in words.filter(|word| !word.is_empty()) {
            let bits = having(word);
            scores.iter_mut().zip(0..).for_each(|(score, place)| *score += WORD * (bits >> place & 1) as usize);
            unmistakable |= if word.len() >= UNMISTAKABLE_BYTES || !lower.is_ascii() { bits } else { 0 };
            count += 1;
        }
        let votes = scores.clone();
        if lead(&scores).1 <= SPELLING {
            let spelt = Some(whichlang::detect_language(&lower));
            let place = languages::ALL.iter().position(|language| language.identity.detected_as == spelt);
            place.into_iter().for_each(|place| scores[place] += SPELLING);
        }
        let (best, margin) = lead(&scores);
        let is_backed = votes[best] > WORD || unmistakable >> best & 1 == 1 || (best == ENGLISH && votes[best] > 0);
        let is_sure = is_backed && margin >= WORD;
        let near =
            scores.iter().zip(0..).filter(|(score, _)| **score + WORD > scores[best]).map(|(_, place)| 1 << place);
        let possible = match () {
            () if is_sure => 1 << best,
            () if count <= 2 => u64::MAX,
            () => near.sum::<u64>() | 1 << ENGLISH,
        };
        Self { best, is_sure, possible, is_ascii: text.is_ascii() }
    }

    /// `None` for a language without a file.
    pub fn language(&self) -> Option<&'static Language> {
        languages::ALL.get(self.best).copied()
    }

    pub fn is_english(&self) -> bool {
        self.best == ENGLISH
    }

    /// Whether it is surely in another language than English.
    pub fn is_foreign(&self) -> bool {
        self.is_sure && !self.is_english()
    }

    /// The languages whose lists are to be read. One with a script of its own cannot be taken for another, and
    /// leaves Latin letters to English, as does one without a file.
    pub fn languages(self) -> impl Iterator<Item = &'static Language> {
        let is_latin = self.language().is_some_and(|language| language.identity.letters.is_none());
        let possible = self.possible | u64::from(!is_latin) << ENGLISH;
        let is_read = move |&(language, place): &(&&Language, u32)| match language.identity.letters {
            Some(_) => !self.is_ascii,
            None => possible >> place & 1 == 1,
        };
        languages::ALL.iter().zip(0..).filter(is_read).map(|(language, _)| *language)
    }

    /// Whether `lower`, a word of the text, names no matter. English leaves those out of its terms already.
    pub fn is_little(&self, lower: &str) -> bool {
        let bits = having(lower);
        let is_own = |(language, place): (&&Language, u32)| bits >> place & 1 == 1 && language.is_script_of(lower);
        (self.is_foreign() && bits >> self.best & 1 == 1) || languages::ALL.iter().zip(0..).any(is_own)
    }
}

/// The first of the highest scores, and how far it is above the next.
fn lead(scores: &[usize]) -> (usize, usize) {
    let best = (0..scores.len()).rev().max_by_key(|&place| scores[place]).unwrap_or_default();
    let second = (0..scores.len()).filter(|&place| place != best).map(|place| scores[place]).max();
    (best, scores[best] - second.unwrap_or_default())
}

/// `None` if it cannot be told, as of a name, a number or a command line.
pub fn is_english(text: &str) -> Option<bool> {
    let opening = &text[..text.floor_char_boundary(OPENING)];
    let (latin, other): (String, String) = opening.chars().filter(|c| c.is_alphabetic()).partition(|c| *c <= '\u{24f}');
    if crate::text::weight(&other) > latin.len() {
        return Some(false);
    }
    // Some languages have few little words, and then letters that English lacks have to do.
    let (detected, accents) = (Detected::of(text), latin.chars().filter(|c| !c.is_ascii()).count());
    (detected.is_sure || (!detected.is_english() && accents >= 2)).then(|| detected.is_english())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_is_told_from_other_writing_and_from_what_is_in_no_language() {
        for (text, english) in [
            ("my son wore a hat in the war museum", Some(true)),
            ("what does Schadenfreude mean?", Some(true)),
            ("how do I say 谢谢 in a polite way?", Some(true)),
            ("kannst du mir das Rezept schicken", Some(false)),
            ("Anahtarlarımı arabada unuttum", Some(false)),
            ("czy możesz mi powiedzieć, gdzie jest mój klucz", Some(false)),
            ("jag har inte hittat min nyckel än", Some(false)),
            ("把 Redis 重启一下", Some(false)),
            ("चाबी कहाँ है", Some(false)),
            ("git rebase --onto main", None),
            ("Ines Duarte", None),
            ("son birthday", None),
            ("8443", None),
            ("", None),
        ] {
            assert_eq!(is_english(text), english, "{text}");
        }
    }

    #[test]
    fn every_language_has_a_code_of_its_own_and_a_bit() {
        let all = Vec::from_iter(codes());
        assert!(all.len() <= 64 && all[ENGLISH] == "en");
        assert!(all.iter().all(|code| all.iter().filter(|other| *other == code).count() == 1));
        assert!(all.iter().all(|code| stop_words::lookup(code).is_some()));
    }
}
