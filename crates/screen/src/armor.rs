//! Private keys in PEM, OpenPGP and PuTTY form, whole or cut off at either end.

use crate::{
    finding::Finding,
    shape::{has_lower, has_upper, is_number},
    span::{head, run, run_back, skip, tail},
};
use std::ops::Range;

pub const TRIGGERS: [&str; 2] = ["private key", "private-lines:"];
const KIND: &str = "private-key";
/// The least that counts as a line of key material.
const MIN_LINE: usize = 16;
/// The most between two lines: a line break with indentation, quotes, a line number or a log prefix.
const MAX_GAP: usize = 32;
/// Headers such as `Proc-Type` and `Comment` may come before the first line.
const MAX_HEADERS: usize = 256;

fn is_base64(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '+' | '/' | '=')
}

fn is_line(run: &str) -> bool {
    run.len() >= MIN_LINE && has_upper(run) && (has_lower(run) || run.len() >= 40)
}

pub fn find(text: &str, trigger: Range<usize>) -> Option<Finding> {
    if text[..trigger.end].ends_with(':') {
        let start = skip(text, skip(text, trigger.end, |c| c == ' ' || c.is_ascii_digit()), char::is_whitespace);
        return Some(Finding::new(start..lines_end(text, start, 0)?, KIND));
    }
    let title =
        run_back(tail(&text[..trigger.start], 32), |c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == ' ');
    let dashes = run_back(tail(&text[..trigger.start - title.len()], 5), |c| c == '-');
    (!dashes.is_empty()).then_some(())?;
    let start = trigger.start - title.len() - dashes.len();
    let end = fence_end(text, trigger.end);
    if title.trim_start().starts_with("END") {
        return Some(Finding::new(lines_start(text, start)?..end, KIND));
    }
    let body_end = lines_end(text, end, MAX_HEADERS);
    let from = body_end.unwrap_or(end);
    // Between the last full line and the closing fence: a short line and a checksum, but no code.
    let near = head(&text[from..], 96);
    let fence = near.find("--END").or_else(|| near.find("-- END")).filter(|&at| {
        let between = &near[..at];
        body_end.is_some()
            || (between.chars().all(|c| is_base64(c) || c.is_whitespace() || "\\-".contains(c))
                && has_upper(between)
                && between.split(|c| !is_base64(c)).any(|run| run.len() >= 6))
    });
    let closed = fence.map(|at| {
        fence_end(text, skip(text, from + at + 2, |c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == ' '))
    });
    Some(Finding::new(start..closed.or(body_end)?, KIND))
}

fn fence_end(text: &str, at: usize) -> usize {
    let at = at
        + [" BLOCK", " "]
            .iter()
            .find(|rest| text[at..].strip_prefix(**rest).is_some_and(|rest| rest.starts_with('-')))
            .map_or(0, |rest| rest.len());
    at + run(head(&text[at..], 5), |c| c == '-').len()
}

/// Where the lines of key material that follow `at` end. Other words may stand in the first `headers` bytes.
fn lines_end(text: &str, mut at: usize, headers: usize) -> Option<usize> {
    let opening = head(&text[at..], MAX_GAP);
    let has_headers = ["Proc-Type", "Version", "Comment"].iter().any(|header| opening.contains(header));
    let mut limit = at + if has_headers { headers } else { MAX_GAP };
    let mut end = None;
    while at <= limit {
        let gap = skip(text, at, |c| !is_base64(c));
        let is_escape = text[..gap].ends_with('\\') && text[gap..].starts_with(['n', 'r']);
        let start = gap + usize::from(is_escape);
        let piece = run(&text[start..], is_base64);
        if start + piece.len() == at || text[at..start].contains("--") {
            break;
        }
        let is_next_line = text[..start].ends_with('\n') || is_escape;
        at = start + piece.len();
        // A key cut off in its first line is still known by how DER and OpenSSH keys start.
        if is_line(piece) || piece.starts_with("MII") || piece.starts_with("b3Bl") {
            (end, limit) = (Some(at), at + MAX_GAP);
        } else if end.is_some() && piece.len() > 1 && !is_number(piece) {
            // The last line is short, and the text may stop in the middle of one.
            let is_last =
                is_next_line && (piece.ends_with('=') || has_upper(&piece[1..])) && !text[at..].starts_with(' ');
            return if is_last { Some(at) } else { end };
        }
    }
    end
}

/// Where the lines of key material that lead up to a closing fence start.
fn lines_start(text: &str, fence: usize) -> Option<usize> {
    let (mut at, mut start) = (fence, None);
    for line in 0.. {
        let gap = run_back(tail(&text[..at], MAX_GAP), |c| c.is_whitespace() || c == '\\');
        let piece = run_back(&text[..at - gap.len()], is_base64);
        at -= gap.len() + piece.len();
        let escape = usize::from(text[..at].ends_with('\\') && piece.starts_with('n'));
        if is_line(piece) {
            start = Some(at + escape);
        } else if line > 2 || start.is_some() || piece.is_empty() {
            break;
        }
    }
    start
}
