//! One item of the agenda, whether a memory or the words of a message.

use crate::model::{
    id::Id,
    records::{
        item::Item,
        memory::Memory,
        plan::{Plan, State},
    },
    time,
};
use jiff::{ToSpan, civil::Date, tz::TimeZone};
use language::claim::Stance;
use std::ops::RangeInclusive;

/// A recurring item is worked out for so many days at most.
const HORIZON: i64 = 370;
/// Follows an item's own words, and says how it was changed.
pub(super) const REMARK: &str = " → ";

/// The text of an item without its remark.
pub fn own_words(text: &str) -> &str {
    text.split(REMARK).next().unwrap_or(text)
}

#[derive(Clone)]
pub struct Entry {
    /// That of its memory. For the words of a message, the message's and the byte at which they start.
    pub id: String,
    /// The same for as long as the item lives, however it changes.
    pub mark: String,
    pub item: Item,
    pub text: String,
    /// Of a recurring item, the first.
    pub day: Option<Date>,
    pub plan: Plan,
    /// The last day of a recurring item.
    pub until: Option<Date>,
    /// The days on which a recurring item is off, or done.
    pub skipped: Vec<Date>,
    /// The day that it was on before it was moved.
    pub was: Option<Date>,
    /// The days on which it comes, among those that were asked for.
    pub days: Vec<Date>,
    /// The ids of its messages, as they were given to us.
    pub sources: Vec<String>,
}

impl Entry {
    /// `None` if the memory is not for an agenda.
    pub fn of(memory: Memory, zone: &TimeZone) -> Option<Self> {
        let ended = (memory.stance == Stance::Ends).then(|| Plan { state: State::Cancelled, ..Plan::default() });
        Some(Self {
            id: Id::Memory(memory.id).to_string(),
            mark: memory.first_mark(),
            text: memory.text.to_string(),
            day: memory.day(),
            plan: memory.planned().or(ended).filter(|_| !memory.session_only)?,
            until: memory.expires_at.map(|end| time::date(end - 1, zone)),
            skipped: Vec::new(),
            was: None,
            days: Vec::new(),
            sources: Vec::new(),
            item: Item::Memory(memory),
        })
    }

    pub fn is_open(&self) -> bool {
        self.plan.state == State::Open
    }

    /// Works out the first `most` days within `asked` on which it comes. Something of several days counts by its first.
    pub fn place(&mut self, asked: &RangeInclusive<Date>, most: usize) {
        let Some(first) = self.day else { return };
        self.days = match &self.plan.repeats {
            Some(repeats) => {
                let furthest = first.max(*asked.start()).saturating_add(HORIZON.days());
                let last = furthest.min(*asked.end()).min(self.until.unwrap_or(Date::MAX));
                repeats
                    .days(first, *asked.start()..=last)
                    .filter(|day| !self.skipped.contains(day))
                    .take(most)
                    .collect()
            }
            None if first <= *asked.end() && self.plan.last_day.unwrap_or(first) >= *asked.start() => vec![first],
            None => Vec::new(),
        };
    }

    /// When it comes, as a reader is told: "due Fri 2026-03-13 16:00, weekly".
    pub fn when(&self, today: Date) -> String {
        const MOST_DAYS: usize = 7;
        let written = |day: &Date| day.strftime("%a %F").to_string();
        let shown = if self.days.is_empty() { self.day.as_slice() } else { &self.days };
        let days = Vec::from_iter(shown.iter().take(MOST_DAYS).map(written)).join(" and ");
        let is_late = self.plan.repeats.is_none() && self.day.is_some_and(|day| day < today);
        let words = [
            match (self.plan.state, self.plan.task) {
                (State::Open, true) if days.is_empty() => self.plan.list.is_none().then_some("to do"),
                (State::Open, true) => Some(if is_late { "overdue since" } else { "due" }),
                (State::Open, false) => None,
                (closed, _) if days.is_empty() => Some(closed.word()),
                (State::Done, _) => Some("done, was for"),
                (State::Cancelled, _) => Some("cancelled, was for"),
            }
            .map(str::to_owned),
            Some(days).filter(|days| !days.is_empty()),
            self.plan.time.map(|time| time.strftime("%H:%M").to_string()),
            self.plan.last_day.map(|last| format!("to {}", written(&last))),
        ];
        let parts = [
            self.plan.list.as_ref().map(|list| format!("{list} list")),
            Some(Vec::from_iter(words.into_iter().flatten()).join(" ")).filter(|words| !words.is_empty()),
            self.plan.repeats.as_ref().map(|repeats| format!("repeats {repeats}")),
            self.was.map(|was| format!("moved from {was}")),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }
}
