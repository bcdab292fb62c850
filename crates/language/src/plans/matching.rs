//! Whether a clause speaks of an earlier plan.

use super::{Change, Clause};
use crate::terms::Term;
use jiff::civil::Date;

/// The terms that say what a clause is about.
#[derive(Clone, Debug, Default)]
pub struct Matter {
    pub words: Vec<Term>,
    /// One person has a part in many plans, so a name tells less.
    pub names: Vec<Term>,
}

impl Matter {
    pub fn size(&self) -> usize {
        self.words.len() + self.names.len()
    }

    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.words.iter().chain(&self.names).copied()
    }
}

impl Clause {
    /// How strongly it is tied to the plan that has the terms `earlier` and the `day`, with the terms that tie it.
    /// `None` if that may be chance: a plan that is closed by mistake is missed.
    pub fn tie(&self, earlier: &[Term], day: Option<Date>) -> Option<(usize, Vec<Term>)> {
        let shared = |own: &[Term]| Vec::from_iter(own.iter().copied().filter(|term| earlier.contains(term)));
        let (words, names) = (shared(&self.matter.words), shared(&self.matter.names));
        let same_day = day.is_some() && self.day == day;
        // In halves of a word.
        let strength = 2 * words.len() + names.len() + usize::from(same_day);
        let is_called_off = self.called_off.terms().any(|term| earlier.contains(&term));
        let size = if is_called_off { self.called_off.size() } else { self.matter.size() };
        let is_mostly = |parts: usize| parts * (words.len() + names.len()) >= size.min(2 * earlier.len());
        let holds = match self.change {
            _ if words.is_empty() && names.is_empty() => same_day && self.change == Some(Change::Cancelled),
            Some(Change::Moved) => strength >= 2,
            Some(Change::Cancelled) => strength >= 3 || (strength == 2 && is_mostly(4)),
            Some(Change::Done) => strength >= 4 || (strength >= 2 && is_mostly(2)),
            None if self.every.is_some() => strength >= 2 && is_mostly(4),
            None if self.day.is_some() => same_day && strength >= 3,
            None => strength >= 3 && is_mostly(if self.is_past { 4 } else { 3 }),
        };
        holds.then(|| (strength, [words, names].concat()))
    }
}
