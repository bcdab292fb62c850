//! Which sentences of a message are the speaker's own: not code, quotation, fiction or text to be worked on.

use super::split::split;
use crate::{
    languages::{self, fallback},
    matching::{
        quotes,
        words::{Sentence, Word},
    },
    passages::sentences,
    tables::Authorship,
    vocabulary::{WordSet, has_phrase, phrases, starts_with_phrase},
};
use std::ops::Range;

/// Of a huge message only this many bytes are read, at the start and at the end.
const HEAD: usize = 4096;
const TAIL: usize = 2048;
const MOST_WORDS: usize = 150;

fn authorship(sentence: &str, words: &[Word], ends_line: bool) -> Authorship {
    static REWORK: WordSet = WordSet::new(|language| language.facts.rework);
    let asks_rework = |text: &str| has_phrase(text, |language| language.facts.dense_rework);
    let by_language = languages::ALL.iter().find_map(|language| language.facts.authorship?(sentence, asks_rework));
    by_language.unwrap_or_else(|| fallback::authorship(sentence, words, ends_line, |word| REWORK.contains(&word.text)))
}

fn is_code(line: &str) -> bool {
    let trimmed = line.trim();
    let symbols = trimmed.bytes().filter(|byte| b"{}=<>|\\;$".contains(byte)).count();
    line.starts_with("    ")
        || line.starts_with('\t')
        || ["//", "/*", "#", ">", "$ ", "-- ", "|", "<", "{"].iter().any(|start| trimmed.starts_with(start))
        || trimmed.ends_with(['{', '}'])
        || trimmed.ends_with(");")
        || (symbols > 2 && symbols * 12 > trimmed.len())
}

/// A quiz's statements are nobody's, and a signed letter is not addressed to us.
fn is_form(line: &str) -> bool {
    let start: String = line.trim_start().chars().take(24).flat_map(char::to_lowercase).collect();
    starts_with_phrase(&start, |language| language.facts.form_openings)
        || phrases(|language| language.facts.form_lines).any(|line| line == start.trim_end())
}

pub fn own_sentences(text: &str) -> Vec<Sentence> {
    let mut own = Vec::new();
    let mut end = 0;
    let mut fenced = false;
    let mut quoted = false;
    let tail = text.ceil_char_boundary(text.len().saturating_sub(TAIL));
    let head = text.floor_char_boundary(HEAD);
    for line in text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        let fences = line.matches("```").count() + line.matches("\"\"\"").count() + line.matches("~~~").count();
        let skipped = fenced || (start >= head && end <= tail);
        fenced ^= fences % 2 == 1;
        if skipped {
            continue;
        }
        if is_form(line) {
            return Vec::new();
        }
        let end = ["```", "\"\"\""].iter().filter_map(|fence| line.find(fence)).min().map_or(end, |at| start + at);
        if is_code(&text[start..end]) {
            continue;
        }
        let ranges = readable(text, start..end, head..tail);
        for (index, bytes) in ranges.iter().cloned().enumerate() {
            let sentence = &text[bytes.clone()];
            let inside = quoted;
            quoted = quotes::is_open_after(quoted, sentence);
            if inside {
                continue;
            }
            let mut words = split(text, bytes.clone());
            let too_long = words.len() > MOST_WORDS;
            words.truncate(MOST_WORDS);
            match authorship(sentence, &words, index + 1 == ranges.len()) {
                Authorship::Own if too_long => {}
                Authorship::Own => own.push(Sentence { bytes, words }),
                Authorship::OthersToLineEnd => break,
                Authorship::OthersUntilHere => own.clear(),
                Authorship::OthersFromHere => {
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

/// The whole sentences of `line` outside `gap`.
fn readable(text: &str, line: Range<usize>, gap: Range<usize>) -> Vec<Range<usize>> {
    let of = |part: Range<usize>| -> Vec<Range<usize>> {
        let found = sentences(text.get(part.clone()).unwrap_or_default());
        found.into_iter().map(|range| part.start + range.start..part.start + range.end).collect()
    };
    if gap.is_empty() || line.end <= gap.start || line.start >= gap.end {
        return of(line);
    }
    let mut ranges = of(line.start..gap.start);
    ranges.pop();
    ranges.extend(of(gap.end..line.end).into_iter().skip(1));
    ranges
}
