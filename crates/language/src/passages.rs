//! Cutting a long text into the parts that are matched and quoted.

use crate::{
    text::weight,
    vocabulary::{is_listed, words},
};
use std::{ops::Range, sync::LazyLock};

/// In quarters of a token. A text up to this size stays whole.
const LONGEST: usize = 600;
/// A longer one is cut into parts of about this size.
const USUAL: usize = 420;
/// A shorter sentence seldom has a matter of its own.
const SHORTEST: usize = 28;

/// The byte ranges of the sentences and lines of `text`, trimmed.
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let (mut ranges, mut start) = (Vec::new(), 0);
    let mut push = |start: usize, end: usize| {
        let part = &text[start..end];
        if !part.trim().is_empty() {
            ranges.push(end - part.trim_start().len()..start + part.trim_end().len());
        }
    };
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        let spaced = || text[end..].starts_with(char::is_whitespace);
        let ends = match c {
            '\n' | '。' | '！' | '？' | '।' => true,
            '!' | '?' => spaced(),
            '.' => spaced() && !is_abbreviation(&text[start..at]),
            _ => false,
        };
        if ends {
            push(start, end);
            start = end;
        }
    }
    push(start, text.len());
    ranges
}

/// Whether a full stop after `before` belongs to a title, an initial or the number of a list item.
fn is_abbreviation(before: &str) -> bool {
    let word = before.rsplit([' ', '(']).next().unwrap_or_default();
    let initial = word.len() == 1
        && word.starts_with(|c: char| c.is_ascii_uppercase())
        && !is_listed(word, |language| language.messages.capital_pronouns);
    let numbering = word.len() <= 2 && word.parse::<u8>().is_ok() && before.trim_start() == word;
    initial || numbering || is_abbreviated(word)
}

fn is_abbreviated(word: &str) -> bool {
    static KNOWN: LazyLock<Vec<&str>> = LazyLock::new(|| words(|language| language.messages.abbreviations).collect());
    KNOWN.contains(&word)
}

/// Cuts a sentence that is too long, at a space where there is one.
fn cut(text: &str, sentence: Range<usize>, parts: &mut Vec<Range<usize>>) {
    let mut start = sentence.start;
    let mut size = 0;
    let mut space = None;
    for (at, c) in text[sentence.clone()].char_indices().map(|(at, c)| (at + sentence.start, c)) {
        if size >= USUAL && sentence.end - at > LONGEST - USUAL {
            let end = space.take().unwrap_or(at);
            parts.push(start..end);
            (start, size) = (end, weight(&text[end..at]));
        }
        size += weight(c.encode_utf8(&mut [0; 4]));
        if matches!(c, ' ' | '，' | '、') && size > USUAL / 2 {
            space = Some(at + c.len_utf8());
        }
    }
    parts.push(start..sentence.end);
}

/// The sentences of a text that stays whole, if it has several. A short one goes with the next.
pub fn matters(text: &str) -> Vec<Range<usize>> {
    let mut parts: Vec<Range<usize>> = Vec::new();
    for sentence in sentences(text).into_iter().filter(|_| weight(text) <= LONGEST) {
        match parts.last_mut() {
            Some(last) if weight(&text[last.clone()]) < SHORTEST => last.end = sentence.end,
            _ => parts.push(sentence),
        }
    }
    let is_several = parts.len() > 1;
    parts.retain(|part| is_several && 2 * weight(&text[part.clone()]) >= SHORTEST);
    parts
}

pub fn passages(text: &str) -> Vec<Range<usize>> {
    if weight(text) <= LONGEST {
        return std::iter::once(0..text.len()).collect();
    }
    let mut parts = Vec::new();
    sentences(text).into_iter().for_each(|sentence| cut(text, sentence, &mut parts));
    let mut passages: Vec<Range<usize>> = Vec::new();
    for part in parts {
        match passages.last_mut() {
            Some(last) if weight(&text[last.start..part.end]) <= USUAL => last.end = part.end,
            _ => passages.push(part),
        }
    }
    passages
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    #[test]
    fn a_short_text_has_matters_only_if_it_has_several_full_sentences() {
        let (roof, bees) = ("The roof was mended on Monday.", "My bees have swarmed again!");
        for (text, expected) in [
            (format!("Hi. {roof} {bees} Ok."), vec![format!("Hi. {roof}"), format!("{bees} Ok.")]),
            (format!("Hi. {roof}"), vec![]),
            (format!("{roof} ").repeat(30), vec![]),
        ] {
            assert_eq!(Vec::from_iter(matters(&text).into_iter().map(|bytes| &text[bytes])), expected);
        }
    }

    #[test]
    fn titles_and_numbers_do_not_end_a_sentence() {
        let text = "I saw Dr. Vale at 3.30. Fine!\n1. First item\n好。不好";
        let found: Vec<&str> = sentences(text).into_iter().map(|range| &text[range]).collect();
        assert_eq!(found, ["I saw Dr. Vale at 3.30.", "Fine!", "1. First item", "好。", "不好"]);
    }

    #[test]
    fn passages_are_short_and_lose_nothing() {
        for text in ["One short sentence here. ".repeat(90), "word ".repeat(900), "字".repeat(2000)] {
            let parts: Vec<&str> = passages(&text).into_iter().map(|range| &text[range]).collect();
            assert!(parts.iter().all(|part| weight(part) <= 2 * USUAL));
            assert_eq!(parts.concat().replace(' ', ""), text.replace(' ', ""));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]
        #[test]
        fn any_text_is_cut_without_loss(piece in "(\\PC|[ .!。，\n\tA1(\u{a0}]){0,30}", times in 1..60usize) {
            let text = piece.repeat(times);
            let bare = |text: &str| text.replace(char::is_whitespace, "");
            for ranges in [sentences(&text), passages(&text)] {
                prop_assert_eq!(bare(&ranges.into_iter().map(|range| &text[range]).collect::<String>()), bare(&text));
            }
        }
    }
}
