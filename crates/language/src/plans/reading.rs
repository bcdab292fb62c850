//! What each part of a sentence says: a day, a task, a list or a change.

use super::{Change, Clause, Every, Matter, NOT_YET, OBLIGATIONS, clock, list_named, parts};
use crate::{
    classes::{FILLER, QUESTION_FRAMING},
    dates::Mention,
    languages,
    script::{is_dense, splits_word},
    statement,
    terms::{Forms, Term, Token, telling, terms},
    vocabulary::{Phrases, blanked, has_word, words},
};
use jiff::civil::{Date, Weekday};
use std::ops::Range;

static REMINDERS: Phrases = Phrases::new(|language| language.plans.reminders);
static TASK_LISTS: Phrases = Phrases::new(|language| language.plans.task_lists);
static DONE: Phrases = Phrases::new(|language| language.plans.done);
static ARRANGED: Phrases = Phrases::new(|language| language.plans.arranged);
static CANCELLED: Phrases = Phrases::new(|language| language.plans.cancelled);
static MOVED: Phrases = Phrases::new(|language| language.plans.moved);
static PAST: Phrases = Phrases::new(|language| language.plans.past);
static EVERY: Phrases = Phrases::new(|language| language.plans.every);
static EVERY_AFTER: Phrases = Phrases::new(|language| language.plans.every_after);
static BIRTHDAYS: Phrases = Phrases::new(|language| language.plans.birthdays);

/// A day without a year that lies further ahead than this is likelier the one gone by.
const FURTHEST_DAYS: i32 = 270;

/// Which list the parts after a heading belong to, if any. Tasks are a list without a name.
#[derive(Clone, Copy)]
pub struct Heading(Option<&'static str>);

pub struct Reader<'a> {
    pub text: &'a str,
    pub lower: String,
    pub forms: Forms,
    pub today: Date,
    pub dates: Vec<Mention>,
    /// The message asks the assistant something, so what "needs" doing is the task in hand.
    pub asks: bool,
}

impl Reader<'_> {
    fn dates_in(&self, bytes: &Range<usize>) -> impl DoubleEndedIterator<Item = &Mention> {
        self.dates.iter().filter(|date| bytes.contains(&date.bytes.start))
    }

    /// The words of `bytes` without its dates.
    fn undated(&self, bytes: &Range<usize>) -> String {
        let dates = self
            .dates_in(bytes)
            .map(|date| date.bytes.start - bytes.start..date.bytes.end.min(bytes.end) - bytes.start);
        blanked(&self.lower[bytes.clone()], dates)
    }

    /// The next of the weekdays that `bytes` names as coming every week.
    fn weekly(&self, bytes: &Range<usize>) -> Option<Date> {
        let is_every = |date: &&Mention| {
            let (before, after) = (self.lower[bytes.start..date.bytes.start].trim_end(), &self.lower[date.bytes.end..]);
            date.first == date.last
                && (EVERY
                    .find_all(&self.lower[bytes.clone()])
                    .any(|word| word.end == before.len() || word.start == date.bytes.start - bytes.start)
                    || EVERY_AFTER.find(after).is_some_and(|word| word.start == 1))
        };
        let in_list = |list: &str| {
            list.split(' ').position(|word| !word.is_empty() && has_word(&self.lower[bytes.clone()], word))
        };
        let listed = languages::ALL.iter().find_map(|language| in_list(language.plans.weekly));
        let listed = listed.and_then(|place| Weekday::from_monday_zero_offset(place as i8).ok());
        self.today.nth_weekday(1, self.dates_in(bytes).find(is_every).map(|date| date.first.weekday()).or(listed)?).ok()
    }

    /// The day ahead that `bytes` names. A number says more than a weekday, and the last date of a move is the new one.
    fn day(&self, bytes: &Range<usize>, clause: &Clause) -> Option<Date> {
        let is_numbered = |date: &&Mention| self.lower[date.bytes.clone()].contains(char::is_numeric);
        let mut all = Vec::from_iter(self.dates_in(bytes).filter(|date| date.first == date.last || clause.is_task));
        if clause.change == Some(Change::Moved) {
            all.reverse();
        }
        let date = all.iter().copied().find(is_numbered).or(all.first().copied())?;
        let lower = &self.lower[bytes.clone()];
        let looks_back =
            PAST.is_in_own(&self.undated(bytes)) || (clause.change == Some(Change::Done) && !ARRANGED.is_in(lower));
        let ahead = (date.last - self.today).get_days();
        let is_far = ahead > FURTHEST_DAYS && !self.lower[date.bytes.clone()].contains(&date.last.year().to_string());
        let is_ahead = match ahead {
            ..0 => false,
            _ if clause.every.is_some() => true,
            0 => !looks_back && (clause.time.is_some() || clause.is_task),
            _ => !is_far && (!looks_back || is_numbered(&date) || clause.time.is_some()),
        };
        // "3-5 May" starts on the third.
        let from = self.lower[..date.bytes.start]
            .strip_suffix(['-', '–'])
            .and_then(|rest| rest.rsplit(' ').next()?.parse().ok());
        let first = from
            .and_then(|day| date.last.with().day(day).build().ok())
            .filter(|first| (self.today..date.last).contains(first));
        is_ahead.then_some(first.unwrap_or(date.last))
    }

    pub fn matter(&self, bytes: &Range<usize>) -> Matter {
        let cues =
            [&OBLIGATIONS, &REMINDERS, &TASK_LISTS, &DONE, &CANCELLED, &MOVED, &clock::BEFORE_NOON, &clock::AFTER_NOON];
        let undated = self.undated(bytes);
        let untimed = blanked(&undated, clock::find(&undated, &undated).map(|(_, time)| time).into_iter());
        let rest = cues.iter().fold(untimed, |rest, cue| cue.blank(&rest));
        let names =
            Vec::from_iter(statement::names(&format!("x {}", &self.text[bytes.clone()])).into_iter().flat_map(terms));
        let mut words = telling(&rest);
        words.retain(|token| !FILLER.contains(token.term) && !QUESTION_FRAMING.contains(token.term));
        // The capital of a sentence's first word shows nothing.
        let opening: Vec<Term> = self.text[bytes.clone()].split(' ').next().map(terms).unwrap_or_default();
        let (names, words) =
            words.iter().partition(|token| names.contains(&token.term) && !opening.contains(&token.term));
        let usual = |tokens: Vec<&Token>| tokens.into_iter().map(|token| self.forms.usual(token)).collect();
        Matter { words: usual(words), names: usual(names) }
    }

    fn change(&self, bytes: &Range<usize>) -> Option<Change> {
        let lower = &self.lower[bytes.clone()];
        let is_dated = || self.dates_in(bytes).next().is_some() || self.weekly(bytes).is_some();
        match () {
            () if NOT_YET.is_in_own(&CANCELLED.blank(lower)) => None,
            () if CANCELLED.is_in(lower) => Some(Change::Cancelled),
            () if MOVED.is_in(lower) && is_dated() => Some(Change::Moved),
            () => DONE.is_in(&OBLIGATIONS.blank(lower)).then_some(Change::Done),
        }
    }

    fn clause(&self, bytes: Range<usize>, heading: Option<Heading>) -> Clause {
        let lower = &self.lower[bytes.clone()];
        let is_reminder = REMINDERS.is_in(lower);
        let mut clause = Clause { bytes: bytes.clone(), matter: self.matter(&bytes), ..Clause::default() };
        if lower.ends_with(['?', '？']) && !is_reminder {
            return clause;
        }
        let is_needed = OBLIGATIONS.is_in(lower) && (!self.asks || self.dates_in(&bytes).next().is_some());
        clause.is_task = is_reminder || is_needed || heading.is_some();
        clause.change = self.change(&bytes).filter(|change| *change != Change::Done || !(is_reminder || is_needed));
        clause.is_task &= clause.change.is_none_or(|change| change == Change::Moved);
        let is_past = |ending: &str| lower.match_indices(ending).any(|(at, _)| !splits_word(lower, at + ending.len()));
        clause.is_past =
            words(|language| language.plans.past_endings).any(is_past) && !NOT_YET.is_in(lower) && !clause.is_task;
        if let Some(verb) = CANCELLED.find(lower) {
            // Where the verb comes last, what follows it is the next clause, though no comma shows that.
            let end = if lower[verb.clone()].starts_with(is_dense) { bytes.start + verb.start } else { bytes.end };
            clause.called_off = self.matter(&(bytes.start..end));
        }
        clause.list = heading.and_then(|heading| heading.0);
        clause.time = clock::find(&self.undated(&bytes), lower).map(|(time, _)| time);
        let weekly = self.weekly(&bytes).filter(|_| clause.time.is_some());
        clause.every = weekly.map(|_| Every::Week).or(BIRTHDAYS.is_in(lower).then_some(Every::Year));
        clause.day = weekly.or_else(|| self.day(&bytes, &clause));
        clause.every = clause.every.filter(|_| clause.day.is_some());
        clause
    }

    /// Whether `part` only announces a list.
    fn heading(&self, part: &Range<usize>) -> Option<Heading> {
        let lower = &self.lower[part.clone()];
        let has_colon = self.lower[part.end..].trim_start().starts_with([':', '：']);
        let is_short = self.matter(part).size() <= 2 && self.dates_in(part).next().is_none();
        match list_named(lower) {
            Some(list) => (has_colon && is_short).then_some(Heading(Some(list))),
            None => (TASK_LISTS.is_in(lower) && (has_colon || is_short) && !self.asks).then_some(Heading(None)),
        }
    }

    /// `heading` is one that the sentence before left open, and is left as this one has it.
    pub fn sentence(&self, sentence: Range<usize>, heading: &mut Option<Heading>) -> Vec<Clause> {
        let mut clauses = Vec::new();
        for part in parts::at_marks(&self.lower, sentence, &self.dates) {
            if let Some(opened) = self.heading(&part) {
                *heading = Some(opened);
                continue;
            }
            let divides = |left: Range<usize>, right: Range<usize>| {
                heading.is_some_and(|heading| heading.0.is_some())
                    || (self.clause(left, None).says_something() && self.clause(right, None).says_something())
            };
            clauses
                .extend(parts::at_and(&self.lower, part, divides).into_iter().map(|part| self.clause(part, *heading)));
        }
        clauses
    }
}
