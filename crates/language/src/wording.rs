//! The signs in a prompt's wording that it needs memory.

use crate::{
    prompt::{asks_for_advice, refers_to_asker, refers_to_earlier_chat, refers_to_past},
    reports, requests,
    terms::{Grain, keywords},
    text::weight,
};

/// In quarters of a token. A longer run of words is a sentence, even in a language with few little words.
const MOST_BARE: usize = 40;

/// What the wording of a prompt shows of how much it has to do with the asker's life.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wording {
    /// It is a question.
    pub asks: bool,
    /// The asker speaks of themselves.
    pub own: bool,
    pub past: bool,
    /// It refers to an earlier conversation.
    pub recalls: bool,
    /// It says that something has happened before.
    pub again: bool,
    pub advice: bool,
    pub how_to: bool,
    /// Its answer is likely a list.
    pub several: bool,
    /// It is a few words without any grammar, as typed into a search box.
    pub bare: bool,
}

impl Wording {
    pub fn of(lower: &str) -> Self {
        let asks = requests::asks(lower);
        let telling = keywords(lower).iter().filter(|token| token.grain != Grain::Piece).count();
        let count = lower.split_whitespace().count();
        Self {
            asks,
            own: refers_to_asker(lower),
            past: refers_to_past(lower),
            recalls: refers_to_earlier_chat(lower),
            again: reports::says_again(lower),
            advice: asks_for_advice(lower),
            how_to: requests::asks_how_to(lower),
            several: requests::asks_for_several(lower),
            bare: !asks && (count == 1 || count <= telling) && weight(lower) <= MOST_BARE,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Wording;

    #[test]
    fn bare_words_have_no_grammar() {
        for (lower, bare) in [
            ("ines", true),
            ("the", true),
            ("boiler valve", true),
            ("杭州", true),
            ("the boiler", false),
            ("boiler valve?", false),
            ("谁修的锅炉？", false),
        ] {
            assert_eq!(Wording::of(lower).bare, bare, "{lower}");
        }
    }
}
