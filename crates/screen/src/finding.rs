//! Stretches of text that must go, and the markers that take their place.

use std::{cmp::Reverse, ops::Range};

pub const MARKER_OPENING: &str = "[REDACTED";
/// The kind of a blocklist match, whose marker names none.
pub const BLOCKED: &str = "";
const MAX_KIND: usize = 24;

#[derive(Debug)]
pub struct Finding {
    pub range: Range<usize>,
    pub kind: &'static str,
}

impl Finding {
    pub fn new(range: Range<usize>, kind: &'static str) -> Finding {
        Finding { range, kind }
    }
}

pub fn marker(kind: &str) -> String {
    if kind == BLOCKED { [MARKER_OPENING, "]"].concat() } else { [MARKER_OPENING, ":", kind, "]"].concat() }
}

/// The length of the marker that `text` starts with.
pub fn marker_len(text: &str) -> Option<usize> {
    let rest = text.strip_prefix(MARKER_OPENING)?;
    let kind = rest.strip_prefix(':').map_or(0, |kind| {
        1 + kind.bytes().take(MAX_KIND).take_while(|byte| byte.is_ascii_lowercase() || *byte == b'-').count()
    });
    rest[kind..].starts_with(']').then_some(MARKER_OPENING.len() + kind + 1)
}

pub fn is_marker(text: &str) -> bool {
    marker_len(text) == Some(text.len())
}

pub fn markers(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.match_indices('[').filter_map(|(at, _)| Some(at..at + marker_len(&text[at..])?))
}

/// Stretches each finding that is not a marker already to the next white space.
pub fn widen(text: &str, findings: &mut [Finding]) {
    findings.sort_by_key(|finding| finding.range.end);
    let mut word_end = 0;
    for Finding { range, .. } in findings {
        if text[..range.end].ends_with(']') {
            continue;
        }
        if range.end > word_end {
            word_end = text[range.end..].find(char::is_whitespace).map_or(text.len(), |len| range.end + len);
        }
        range.end = word_end;
    }
}

/// Joins findings that overlap. The first to start names the kind; of equals, the one found last, since a
/// token's own prefix comes after its label and says more.
fn merge(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.reverse();
    findings.sort_by_key(|Finding { range, kind }| (range.start, Reverse(range.end), *kind == BLOCKED));
    findings.dedup_by(|next, kept| {
        let overlaps = next.range.start < kept.range.end;
        if overlaps {
            kept.range.end = kept.range.end.max(next.range.end);
        }
        overlaps
    });
    findings
}

/// The text with its findings replaced, or `None` if that changes nothing. Markers already there stay whole.
pub fn replace(text: &str, findings: Vec<Finding>) -> Option<String> {
    if findings.is_empty() {
        return None;
    }
    let mut screened = String::with_capacity(text.len());
    let mut copied = 0;
    let mut mask = |range: Range<usize>, kind| {
        if !range.is_empty() {
            screened.push_str(&text[copied..range.start]);
            screened.push_str(&marker(kind));
            copied = range.end;
        }
    };
    let mut old = markers(text).peekable();
    for Finding { mut range, kind } in merge(findings) {
        while let Some(kept) = old.peek().filter(|kept| kept.start < range.end) {
            mask(range.start..kept.start, kind);
            range.start = range.start.max(kept.end);
            if kept.end > range.end {
                break;
            }
            old.next();
        }
        mask(range, kind);
    }
    (copied > 0).then(|| screened + &text[copied..])
}
