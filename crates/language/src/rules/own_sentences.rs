//! Which sentences of a message are the speaker's own: not code, quotation, fiction or text to be worked on.

use super::{play, prose};
use crate::{
    languages::{self, fallback},
    matching::{
        quotes,
        words::{Sentence, Word},
    },
    tables::{Authorship, Play},
    vocabulary::{WordSet, has_phrase, phrases, starts_with_phrase},
};
use std::ops::Range;

const MOST_WORDS: usize = 150;
/// In bytes. Anything longer in quotation marks is somebody's speech.
const LONGEST_TITLE: usize = 16;

fn authorship(sentence: &str, words: &[Word], ends_line: bool) -> Authorship {
    static REWORK: WordSet = WordSet::new(|language| language.facts.rework);
    let asks_rework = |text: &str| has_phrase(text, |language| language.facts.dense_rework);
    let by_language = languages::ALL.iter().find_map(|language| language.facts.authorship?(sentence, asks_rework));
    by_language.unwrap_or_else(|| fallback::authorship(sentence, words, ends_line, |word| REWORK.contains(&word.text)))
}

/// A quiz's statements are nobody's, and a signed letter is not addressed to us.
fn is_form(line: &str) -> bool {
    let start: String = line.chars().take(24).flat_map(char::to_lowercase).collect();
    starts_with_phrase(&start, |language| language.facts.form_openings)
        || phrases(|language| language.facts.form_lines).any(|line| line == start.trim_end())
}

/// The byte at which a letter or a quiz starts. Without a greeting to show where, it is all of the message.
fn start_of_form(text: &str, lines: &[Vec<Sentence>]) -> Option<usize> {
    let sentences: Vec<&Sentence> = lines.iter().flatten().collect();
    let greeting = sentences.iter().rposition(|sentence| fallback::is_greeting(&sentence.words));
    let is_signed = greeting.is_some_and(|at| fallback::is_signed(&sentences[at..]));
    let is_form = is_signed || lines.iter().any(|line| is_form(&text[line[0].bytes.clone()]));
    let header = || sentences.iter().position(|sentence| fallback::is_header(&sentence.words));
    is_form.then(|| greeting.or_else(header).map_or(0, |at| sentences[at].bytes.start))
}

/// Those that surely are.
pub fn own_sentences(text: &str) -> Vec<Sentence> {
    sentences(text, false)
}

/// Those that nothing shows to be quoted or pasted.
pub fn likely_own_sentences(text: &str) -> Vec<Sentence> {
    sentences(text, true)
}

/// Whether `bytes` may be the writer's own words: nothing shows that they are quoted or pasted.
pub fn may_be_own(text: &str, bytes: Range<usize>) -> bool {
    let is_quoted = |start: usize| {
        let is_open = |end: usize| quotes::is_open_after(false, &text[start..end]);
        bytes.len() > LONGEST_TITLE && is_open(bytes.start) && is_open(text.floor_char_boundary(bytes.end - 1))
    };
    sentences(text, true)
        .iter()
        .any(|sentence| sentence.bytes.contains(&bytes.start) && !is_quoted(sentence.bytes.start))
}

fn sentences(text: &str, trusting: bool) -> Vec<Sentence> {
    let mut lines = prose::lines(text, 0);
    let signals = play::signals(text, &lines);
    // What comes before the leaving of a play is still part of it.
    let left = signals.iter().rfind(|signal| signal.play == Play::Ends).map_or(0, |signal| signal.bytes.end);
    if left > 0 {
        let rest = text[left..].trim_start_matches([' ', ':', ',', '-', ')', ']', '：', '，']);
        lines = prose::lines(text, text.len() - rest.len());
    }
    let begun = signals.iter().map(|signal| signal.bytes.start).find(|&start| start >= left).unwrap_or(text.len());
    let end = start_of_form(text, &lines).map_or(begun, |form| form.min(begun));
    let mut own = Vec::new();
    for line in lines {
        let count = line.len();
        for (index, Sentence { bytes, mut words }) in line.into_iter().enumerate() {
            if bytes.start >= end {
                return own;
            }
            let too_long = words.len() > MOST_WORDS;
            words.truncate(MOST_WORDS);
            words.retain(|word| word.bytes.start < end);
            match authorship(&text[bytes.clone()], &words, index + 1 == count) {
                Authorship::Own | Authorship::UnsureToLineEnd | Authorship::UnsureFromHere if trusting => {
                    own.push(Sentence { bytes: bytes.start..bytes.end.min(end), words });
                }
                Authorship::OthersFromHere if trusting => {
                    // The request itself is the writer's, and only what it brings in is not.
                    let end = text[bytes.clone()].find([':', '：']).map_or(bytes.end, |colon| bytes.start + colon);
                    own.push(Sentence { bytes: bytes.start..end, words });
                    return own;
                }
                Authorship::Own if too_long => {}
                Authorship::Own => own.push(Sentence { bytes, words }),
                Authorship::OthersToLineEnd | Authorship::UnsureToLineEnd => break,
                Authorship::OthersUntilHere => own.clear(),
                Authorship::OthersFromHere | Authorship::UnsureFromHere => {
                    // "I'm a nurse, so check this: …" still says something of its own.
                    if fallback::opens_with_own_statement(&words) {
                        words.truncate(words.iter().position(|word| word.is(":")).unwrap_or(words.len()));
                        own.push(Sentence { bytes, words });
                    }
                    return own;
                }
            }
        }
    }
    own
}
