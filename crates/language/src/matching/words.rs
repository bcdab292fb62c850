//! A sentence as words and marks, the same however casually it was typed.

use std::ops::Range;

pub struct Sentence {
    pub bytes: Range<usize>,
    pub words: Vec<Word>,
}

#[derive(Clone, Debug)]
pub struct Word {
    /// In lower case, with contractions spelt out. Every quotation mark is `"` and every dash `-`.
    pub text: String,
    pub bytes: Range<usize>,
    pub capital: bool,
}

impl Word {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_mark(&self) -> bool {
        !self.text.contains(char::is_alphanumeric)
    }

    pub fn has_digit(&self) -> bool {
        self.text.contains(|c: char| c.is_ascii_digit())
    }
}

/// Stands for a `[REDACTED:kind]` marker.
pub const REDACTED: &str = "[redacted]";
pub const MARKER: &str = "[REDACTED";

/// The two words of a contraction.
pub struct SpeltOut<'a> {
    pub first: &'a str,
    pub second: &'static str,
}

/// The words without marks, joined by spaces.
pub fn join(words: &[Word]) -> String {
    let parts: Vec<&str> = words.iter().filter(|word| !word.is_mark()).map(|word| word.text.as_str()).collect();
    parts.join(" ").replace(" 's", "'s")
}

pub fn bytes(words: &[Word]) -> Range<usize> {
    words.first().zip(words.last()).map_or(0..0, |(first, last)| first.bytes.start..last.bytes.end)
}
