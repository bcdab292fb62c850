//! Whether somebody says that what they tried has worked.

use crate::{classes::FILLER, plans::NOT_YET, rules::own_parts, terms::telling, text::folded, vocabulary::Phrases};
use std::ops::Range;

static WORKED: Phrases = Phrases::new(|language| language.reports.worked);
static WORKED_ALONE: Phrases = Phrases::new(|language| language.reports.worked_alone);
static FAILED: Phrases = Phrases::new(|language| language.reports.failed);
static AGAIN: Phrases = Phrases::new(|language| language.reports.again);

/// A report stands at the start of a message, within so many bytes.
const OPENING: usize = 400;

pub struct Report {
    pub worked: bool,
    /// The sentence that says so.
    pub bytes: Range<usize>,
    /// What its clause calls the thing that was tried, in lower case. It may be empty.
    pub about: String,
}

fn read(clause: &str) -> Option<(bool, String)> {
    if FAILED.is_in(clause) {
        return Some((false, FAILED.blank(clause)));
    }
    let rest = WORKED_ALONE.blank(&WORKED.blank(clause));
    let is_alone = || {
        WORKED_ALONE.is_in(clause)
            && telling(&rest).iter().all(|token| FILLER.contains(token.term))
            && rest.split_whitespace().count() <= 1
    };
    let is_doubted = clause.ends_with(['?', '？']) || NOT_YET.is_in_own(clause);
    ((WORKED.is_in(clause) || is_alone()) && !is_doubted).then_some((true, rest))
}

/// A message that tells of a failure and of a success does not say which was the advice, and counts as a failure.
pub fn find(text: &str) -> Option<Report> {
    let lower = folded(&text[..text.floor_char_boundary(OPENING)]);
    if !(WORKED.is_in(&lower) || WORKED_ALONE.is_in(&lower) || FAILED.is_in(&lower)) {
        return None;
    }
    let mut reports = Vec::new();
    for bytes in own_parts(text).into_iter().filter(|bytes| bytes.end <= lower.len()) {
        let clauses = lower[bytes.clone()].split([',', ';', '，', '；', '、']).filter_map(read);
        reports.extend(clauses.map(|(worked, about)| Report { worked, bytes: bytes.clone(), about }));
    }
    reports.into_iter().min_by_key(|report| report.worked)
}

/// Whether `text` says that something has happened before.
pub fn says_again(text: &str) -> bool {
    AGAIN.is_in(&folded(&text[..text.floor_char_boundary(OPENING)]))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_plain_report_counts() {
        for (text, worked) in [
            ("That worked, thanks!", Some(true)),
            ("the fuse was loose. Fixed!", Some(true)),
            ("ok the second command did the trick", Some(true)),
            ("didnt work", Some(false)),
            ("no luck, same error", Some(false)),
            ("it worked for a day but now it is not working", Some(false)),
            ("I worked at a bakery", None),
            ("that works for me", None),
            ("I'm not sure it worked", None),
            ("do you think that fixed it?", None),
            ("a fixed rate is better", None),
        ] {
            assert_eq!(super::find(text).map(|report| report.worked), worked, "{text}");
        }
    }
}
