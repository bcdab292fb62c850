//! Joining the parts of a sentence that make one plan.

use super::{Change, Clause, LONGEST_PLAN, reading::Reader};

/// What goes with a plan on each side, in bytes.
const AROUND: usize = 90;

/// Gives each plan the plain parts around it, which say what and where it is. So does the sentence `before`, if
/// the plan says nothing but a date.
pub fn widen(reader: &Reader, clauses: Vec<Clause>, before: Option<&Clause>) -> Vec<Clause> {
    let mut joined: Vec<Clause> = Vec::new();
    let is_whole = |clause: &Clause| clause.change == Some(Change::Done) && !clause.is_plan();
    for mut clause in clauses {
        let takes = |taker: &Clause, other: &Clause| {
            let is_question = reader.lower[other.bytes.clone()].ends_with(['?', '？']);
            let completes = taker.change == Some(Change::Moved) || taker.matter.size() == 0 || other.matter.size() == 0;
            let fits = other.bytes.len() <= AROUND && taker.bytes.len() < LONGEST_PLAN - AROUND;
            taker.says_something()
                && !is_whole(taker)
                && !is_question
                && fits
                && (!other.says_something()
                    || (completes && other.day.is_none() && !is_whole(other) && other.list.is_none()))
        };
        while let Some(last) = joined.pop_if(|last| takes(last, &clause) || takes(&clause, last)) {
            let bytes = last.bytes.start..clause.bytes.end;
            let (own, other) = if takes(&last, &clause) { (last, clause) } else { (clause, last) };
            let time = own.time.or(other.time.filter(|_| own.day.is_some()));
            let (is_task, change) = (own.is_task || other.is_task, own.change.or(other.change));
            clause = Clause { matter: reader.matter(&bytes), bytes, time, is_task, change, ..own };
        }
        joined.push(clause);
    }
    if let (Some(first), Some(before)) = (joined.first_mut(), before)
        && first.day.is_some()
        && first.matter.words.len() <= 1
        && !before.says_something()
        && first.bytes.start - before.bytes.start <= AROUND
    {
        first.bytes.start = before.bytes.start;
        first.matter = reader.matter(&first.bytes);
    }
    joined
}
