//! The sentences of a message that are neither code nor inside a quotation.

use super::split::split;
use crate::{
    matching::{quotes, words::Sentence},
    passages::sentences,
};
use std::ops::Range;

/// Of a huge message only this many bytes are read, at the start and at the end.
const HEAD: usize = 4096;
const TAIL: usize = 2048;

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

/// The sentences of each line of `text` from the byte `from` on.
pub fn lines(text: &str, from: usize) -> Vec<Vec<Sentence>> {
    let mut lines = Vec::new();
    let mut end = from;
    let mut fenced = false;
    let mut quoted = false;
    let tail = text.ceil_char_boundary(text.len().saturating_sub(TAIL));
    let head = text.floor_char_boundary(HEAD);
    for line in text[from..].split_inclusive('\n') {
        let start = end;
        end += line.len();
        let fences = line.matches("```").count() + line.matches("\"\"\"").count() + line.matches("~~~").count();
        let skipped = fenced || (start >= head && end <= tail);
        fenced ^= fences % 2 == 1;
        if skipped {
            continue;
        }
        let end = ["```", "\"\"\""].iter().filter_map(|fence| line.find(fence)).min().map_or(end, |at| start + at);
        if is_code(&text[start..end]) {
            continue;
        }
        let unquoted = readable(text, start..end, head..tail).into_iter().filter(|bytes| {
            let inside = quoted;
            quoted = quotes::is_open_after(quoted, &text[bytes.clone()]);
            !inside
        });
        lines.push(unquoted.map(|bytes| Sentence { words: split(text, bytes.clone()), bytes }).collect());
    }
    lines.retain(|line: &Vec<Sentence>| !line.is_empty());
    lines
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
