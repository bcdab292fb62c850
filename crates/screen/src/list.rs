//! Lists of words that cost nothing at run time.

#[derive(Clone, Copy)]
pub struct Words(pub &'static [&'static str]);

impl Words {
    pub fn iter(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied()
    }

    /// Whether the word is listed, in any ASCII case.
    pub fn has(self, word: &str) -> bool {
        self.iter().any(|known| known.eq_ignore_ascii_case(word))
    }
}

/// Splits a string at white space while compiling, so that a long list reads as a paragraph.
macro_rules! words {
    ($list:literal $(,)?) => {{
        use $crate::list::{Words, count, split};
        Words(&const { split::<{ count($list) }>($list) })
    }};
}
pub(super) use words;

const fn first_word(list: &str) -> (&str, &str) {
    let list = list.trim_ascii_start();
    let mut len = 0;
    while len < list.len() && !list.as_bytes()[len].is_ascii_whitespace() {
        len += 1;
    }
    list.split_at(len)
}

pub const fn count(mut list: &str) -> usize {
    let mut count = 0;
    while !list.trim_ascii_start().is_empty() {
        (list, count) = (first_word(list).1, count + 1);
    }
    count
}

pub const fn split<const N: usize>(mut list: &str) -> [&str; N] {
    let (mut words, mut index) = ([""; N], 0);
    while index < N {
        (words[index], list) = first_word(list);
        index += 1;
    }
    words
}
