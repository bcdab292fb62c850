//! What a message's wording shows about it, worked out once when it is stored.

use super::terms::is_dense;

/// A set of flags. The bits are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cues(pub i64);

const FIRST_PERSON: &str = "i my me we our mine myself yo mi je mon ma mes ich mein meine meinen eu meu minha я мой моя меня мне 我 私 僕 俺 저는 나는 제가 내가 우리 ฉัน ผม";
const TIME: &str = "yesterday today tonight tomorrow ago recently since weekend week weeks month months year years \
monday tuesday wednesday thursday friday saturday sunday january february march april june july august september \
october november december 昨 今天 明天 上周 下周 去年 月 先週 어제 오늘 내일 지난";

const SECOND_PERSON: &str = "you your 你 您";
const OTHERS: &str = "sister brother mother father mum mom dad son daughter wife husband partner girlfriend boyfriend \
friend boss colleague neighbour neighbor cousin aunt uncle";
const NUMBERS: &str = "two three four five six seven eight nine ten first second third fourth another again";

/// How often the space-separated `words` occur in `text`, which is in lower case. In scripts without
/// spaces they may stand anywhere.
fn count_words(text: &str, words: &str) -> usize {
    let edge = |c: Option<char>| c.is_none_or(|c| !c.is_alphanumeric());
    let count = |word: &str| {
        let whole = |at: usize| edge(text[..at].chars().next_back()) && edge(text[at + word.len()..].chars().next());
        let dense = word.starts_with(is_dense);
        // Looking for a word is much quicker than finding where it stands, and most are absent.
        if text.contains(word) { text.match_indices(word).filter(|(at, _)| dense || whole(*at)).count() } else { 0 }
    };
    words.split(' ').map(count).sum()
}

pub fn has_word(text: &str, words: &str) -> bool {
    words.split(' ').any(|word| count_words(text, word) > 0)
}

/// A capital in the run of a sentence. One after a comma or a greeting only addresses somebody.
fn has_name(text: &str) -> bool {
    let plain = |word: &str| !word.is_empty() && word.chars().all(char::is_lowercase);
    let named = |word: &str| {
        word.starts_with(|c: char| c.is_uppercase() || c == '"')
            && word.len() > 2
            && !word.starts_with("I'")
            && !word.starts_with("I’")
    };
    text.split(' ').zip(text.split(' ').skip(1)).any(|(before, word)| plain(before) && named(word))
}

pub fn is_first_person(lower: &str) -> bool {
    has_word(lower, FIRST_PERSON)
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

    pub fn is_outdated(self) -> bool {
        self.has(Self::STALE) || self.has(Self::OUTLIVED)
    }

    pub fn of(text: &str) -> Self {
        let ending = &text[text.floor_char_boundary(text.len().saturating_sub(200))..];
        let opening = &text[..text.floor_char_boundary(4000)];
        let lower = opening.to_lowercase();
        // "My sister works at Dunmore" is about the sister.
        let of_another = lower
            .strip_prefix("my ")
            .and_then(|rest| rest.split([' ', '\'', '’']).next())
            .is_some_and(|who| has_word(who, OTHERS));
        let own = count_words(&lower, FIRST_PERSON) - usize::from(of_another);
        let found = [
            (ending.contains(['?', '？']), Self::ASKS),
            (own > 0 && own >= count_words(&lower, SECOND_PERSON), Self::PERSONAL),
            (has_word(&lower, TIME), Self::DATED),
            (has_name(opening), Self::NAMES),
            (lower.contains(|c: char| c.is_ascii_digit()) || has_word(&lower, NUMBERS), Self::COUNTS),
        ];
        Self(found.iter().filter(|(is, _)| *is).map(|(_, cue)| cue.0).sum())
    }

    pub fn has(self, cue: Self) -> bool {
        self.0 & cue.0 != 0
    }
}
