//! Screens one text.

use crate::{blocklist::Blocklist, finding, scan};
use std::borrow::Cow;

/// A marker is a new word boundary, so one replacement can expose another. Screening repeats until nothing
/// changes, which is what makes it idempotent. Text that still changes after this many passes is masked whole.
const MAX_PASSES: usize = 8;
/// From this pass on whole words go, so that a pattern such as `\b\d` does not take one character a pass.
const WHOLE_WORDS_FROM: usize = 3;

pub fn screen<'a>(blocklist: &Blocklist, text: &'a str) -> Cow<'a, str> {
    let mut text = Cow::Borrowed(text);
    for pass in 0..MAX_PASSES {
        let mut findings = scan::scan(&text);
        blocklist.find(&text, &mut findings);
        if pass >= WHOLE_WORDS_FROM {
            finding::widen(&text, &mut findings);
        }
        match finding::replace(&text, findings) {
            Some(screened) => text = Cow::Owned(screened),
            None => return text,
        }
    }
    Cow::Owned(finding::marker(finding::BLOCKED))
}
