//! What a message's wording shows about it, worked out once when it is stored.

use crate::vocabulary::{count_words, has_any, words};

/// A set of flags. The bits are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cues(pub i64);

/// How much of a message is read at its start, and at its end for a question mark, in bytes.
const OPENING: usize = 4000;
const ENDING: usize = 200;

/// "I'm", "I'll".
fn is_contracted_pronoun(word: &str) -> bool {
    let Some((head, _)) = word.split_once(['\'', '’']) else { return false };
    words(|language| language.messages.capital_pronouns).any(|pronoun| pronoun == head)
}

/// "My sister works at Dunmore" is about the sister.
fn opens_with_relative(lower: &str) -> bool {
    words(|language| language.messages.own)
        .filter_map(|own| lower.strip_prefix(own)?.strip_prefix(' ')?.split([' ', '\'', '’']).next())
        .any(|who| has_any(who, |language| language.messages.relatives))
}

/// A capital in the run of a sentence. One after a comma or a greeting only addresses somebody.
fn has_name(text: &str) -> bool {
    let plain = |word: &str| !word.is_empty() && word.chars().all(char::is_lowercase);
    let named = |word: &str| {
        word.starts_with(|c: char| c.is_uppercase() || c == '"') && word.len() > 2 && !is_contracted_pronoun(word)
    };
    text.split(' ').zip(text.split(' ').skip(1)).any(|(before, word)| plain(before) && named(word))
}

pub fn is_first_person(lower: &str) -> bool {
    has_any(lower, |language| language.messages.first_person)
}

impl Cues {
    /// It ends in a question, so the next message probably answers it.
    pub const ASKS: Self = Self(1);
    /// Its speaker talks about themselves.
    pub const PERSONAL: Self = Self(2);
    /// It says when something happened.
    pub const DATED: Self = Self(4);

    /// A fact that came from it no longer holds.
    pub const STALE: Self = Self(8);
    /// The same, of a fact that has since been cleaned up.
    pub const OUTLIVED: Self = Self(16);
    /// It names a person, a place or a work.
    pub const NAMES: Self = Self(32);
    /// It gives a number.
    pub const COUNTS: Self = Self(64);
    /// It was imported together with its facts, so extraction passes it by.
    pub const EXTRACTED: Self = Self(128);
    /// It was said in a role play.
    pub const IN_PLAY: Self = Self(256);
    /// The language model has read it.
    pub const READ: Self = Self(512);
    /// Some of its words have been forgotten.
    pub const SHORTENED: Self = Self(1024);
    /// Those that [`Self::of`] gives.
    const OF_WORDING: i64 = Self::ASKS.0 | Self::PERSONAL.0 | Self::DATED.0 | Self::NAMES.0 | Self::COUNTS.0;

    /// Those of a message of which only `rest` is left. Whether that is stale has to be worked out anew.
    pub fn shortened_to(self, rest: &str) -> Self {
        Self(self.0 & !(Self::OF_WORDING | Self::STALE.0) | Self::of(rest).0 | Self::SHORTENED.0)
    }

    pub fn is_outdated(self) -> bool {
        self.has(Self::STALE) || self.has(Self::OUTLIVED)
    }

    pub fn of(text: &str) -> Self {
        let ending = &text[text.floor_char_boundary(text.len().saturating_sub(ENDING))..];
        let opening = &text[..text.floor_char_boundary(OPENING)];
        let lower = opening.to_lowercase();
        let own =
            count_words(&lower, |language| language.messages.first_person) - usize::from(opens_with_relative(&lower));
        let found = [
            (ending.contains(['?', '？']), Self::ASKS),
            (own > 0 && own >= count_words(&lower, |language| language.messages.second_person), Self::PERSONAL),
            (has_any(&lower, |language| language.messages.times), Self::DATED),
            (has_name(opening), Self::NAMES),
            (
                lower.contains(|c: char| c.is_ascii_digit()) || has_any(&lower, |language| language.messages.numbers),
                Self::COUNTS,
            ),
        ];
        Self(found.iter().filter(|(is, _)| *is).map(|(_, cue)| cue.0).sum())
    }

    pub fn has(self, cue: Self) -> bool {
        self.0 & cue.0 != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wording_gives_cues() {
        for (text, cues) in [
            ("is it far?", Cues::ASKS),
            ("so I'm off", Cues::PERSONAL),
            ("My sister is away", Cues(0)),
            ("you and your dog owe me", Cues(0)),
            ("it rained yesterday", Cues::DATED),
            ("a letter from Ines", Cues::NAMES),
            ("thanks, Ines", Cues(0)),
            ("three of them", Cues::COUNTS),
        ] {
            assert_eq!(Cues::of(text), cues, "{text}");
        }
    }
}
