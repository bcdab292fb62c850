//! Secrets that a name announces.

use crate::{
    assignment,
    finding::Finding,
    label::Label,
    name::foreign,
    prose,
    span::{self, head, is_name, run, run_back, tail},
    words::{FOREIGN, NAMES, QUALIFIERS},
};
use std::ops::Range;

pub fn triggers() -> impl Iterator<Item = &'static str> {
    let mut triggers: Vec<_> = NAMES.iter().flat_map(|name| name.endings.iter()).collect();
    triggers.sort_unstable();
    triggers.dedup();
    triggers.into_iter().chain(FOREIGN.iter().flat_map(|(names, _)| names.iter()))
}

/// The secret that follows a label, by assignment or in a sentence.
pub fn find(text: &str, trigger: Range<usize>) -> Option<Finding> {
    let (word, after) = (&text[trigger.clone()], head(&text[trigger.end..], 24));
    if word.is_ascii() && after.starts_with(|c: char| c.is_ascii_lowercase()) {
        return None;
    }
    let (label, end) = if NAMES.iter().any(|name| name.endings.has(word)) {
        let qualifier = after.strip_prefix('-').map(|rest| run(rest, is_name)).filter(|word| QUALIFIERS.has(word));
        let end = trigger.end + qualifier.map_or(run(after, is_name).len(), |word| word.len() + 1);
        (Label::of(&text[..end])?, end)
    } else {
        (foreign(word)?, trigger.end)
    };
    let start = trigger.start - run_back(tail(&text[..trigger.start], 48), |c| is_name(c) || c == '-').len();
    let rules = [assignment::value, prose::after_particle, prose::after_label, prose::before_label];
    let value = rules.iter().find_map(|rule| rule(text, start..end, label))?;
    Some(Finding::new(span::whole(text, value), label.kind))
}
