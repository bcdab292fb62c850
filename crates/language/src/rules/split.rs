//! Cutting a sentence into words and marks.

use crate::{
    languages,
    matching::words::{MARKER, REDACTED, SpeltOut, Word},
    tables::Contraction,
    vocabulary::words,
};
use std::{ops::Range, sync::LazyLock};

fn spelt_out(lower: &str) -> Option<SpeltOut<'_>> {
    static RULES: LazyLock<Vec<Contraction>> =
        LazyLock::new(|| languages::ALL.iter().filter_map(|language| language.facts.contraction).collect());
    RULES.iter().find_map(|rule| rule(lower))
}

fn is_always_capital(lower: &str) -> bool {
    static PRONOUNS: LazyLock<Vec<&str>> =
        LazyLock::new(|| words(|language| language.messages.capital_pronouns).collect());
    PRONOUNS.iter().any(|pronoun| pronoun.eq_ignore_ascii_case(lower))
}

/// `e-mail`, `db.example`, `Europe/Oslo`, `9:30` and `C++` are one word each.
fn word_length(text: &str) -> usize {
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        let next = || text[at + c.len_utf8()..].chars().next().unwrap_or(' ');
        let continues = match c {
            '\'' | '’' | '-' | '_' | '.' | '@' | '&' => next().is_alphanumeric(),
            '/' => next().is_alphanumeric() || previous == ':',
            ':' => next() == '/' || (previous.is_ascii_digit() && next().is_ascii_digit()),
            ',' => previous.is_ascii_digit() && next().is_ascii_digit(),
            '+' | '#' => true,
            _ => c.is_alphanumeric(),
        };
        if !continues {
            return at;
        }
        previous = c;
    }
    text.len()
}

pub fn split(text: &str, within: Range<usize>) -> Vec<Word> {
    let mut words = Vec::new();
    let mut at = within.start;
    let mut quoted = false;
    while let Some(c) = text[at..within.end].chars().next() {
        let rest = &text[at..within.end];
        let length = match rest.starts_with(MARKER).then(|| rest.find(']')).flatten() {
            Some(end) => end + 1,
            None if c.is_alphanumeric() => word_length(rest),
            None => c.len_utf8(),
        };
        let mut push = |word: &str, capital| words.push(Word { text: word.into(), bytes: at..at + length, capital });
        match c {
            '[' if length > 1 => push(REDACTED, false),
            '"' | '“' | '”' | '«' | '»' | '„' => push("\"", false),
            '\'' | '‘' | '’' => {
                // After a word and outside a quotation it is a plural's possessive.
                let opens = !text[..at].ends_with(char::is_alphanumeric);
                push(if opens || quoted { "\"" } else { "'s" }, false);
                quoted = opens && !quoted;
            }
            // Inside a URL it introduces nothing.
            ':' if rest[1..].starts_with(MARKER) => {}
            '–' | '—' => push("-", false),
            _ if c.is_alphanumeric() => {
                let lower = rest[..length].to_lowercase();
                let lower = if lower.is_ascii() { lower } else { lower.replace('’', "'") };
                let capital = rest[..length].contains(char::is_uppercase);
                let (first, second) = spelt_out(&lower).map_or((&*lower, None), |both| (both.first, Some(both.second)));
                push(first, capital && !is_always_capital(first));
                second.into_iter().for_each(|second| push(second, false));
            }
            ',' | ';' | ':' | '(' | ')' | '-' | '?' | '¿' | '&' | '=' | '`' | '{' => push(&rest[..length], false),
            _ => {}
        }
        at += length;
    }
    words
}
