//! What an item of the agenda has besides its words and its day.

use crate::model::{
    ports::Millis,
    row::{Json, record, word_enum},
    scope::ScopeId,
};
use jiff::{
    ToSpan,
    civil::{Date, Time, Weekday},
};
use language::claim::Kind;
use serde::{Deserialize, Serialize};
use std::{fmt, ops::RangeInclusive, str::FromStr};

word_enum! {
    #[derive(Default)]
    State { #[default] Open = "open", Done = "done", Cancelled = "cancelled" }
}

/// How an item comes again, counted from its day.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(try_from = "String", into = "String")]
pub enum Repeats {
    Daily,
    Weekly,
    Fortnightly,
    Monthly,
    Yearly,
    On(Vec<Weekday>),
}

const PERIODS: [(&str, Repeats); 5] = [
    ("daily", Repeats::Daily),
    ("weekly", Repeats::Weekly),
    ("fortnightly", Repeats::Fortnightly),
    ("monthly", Repeats::Monthly),
    ("yearly", Repeats::Yearly),
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

impl FromStr for Repeats {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_lowercase();
        let weekday = |word: &str| {
            let place = WEEKDAYS.iter().position(|day| word.len() >= 2 && day.starts_with(word))?;
            Weekday::from_monday_zero_offset(place as i8).ok()
        };
        let period = PERIODS.into_iter().find(|(word, _)| *word == text).map(|(_, repeats)| repeats);
        let days = || text.split(',').take(WEEKDAYS.len()).map(|word| weekday(word.trim())).collect::<Option<_>>();
        period
            .or_else(|| days().map(Self::On))
            .ok_or("it takes daily, weekly, fortnightly, monthly, yearly, or weekdays such as mon,thu")
    }
}

impl fmt::Display for Repeats {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self::On(days) = self else {
            return out.write_str(PERIODS.iter().find(|(_, repeats)| repeats == self).map_or("", |(word, _)| word));
        };
        let short = days.iter().map(|day| &WEEKDAYS[day.to_monday_zero_offset() as usize][..3]);
        out.write_str(&Vec::from_iter(short).join(","))
    }
}

impl TryFrom<String> for Repeats {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Repeats> for String {
    fn from(repeats: Repeats) -> Self {
        repeats.to_string()
    }
}

impl Repeats {
    /// Whether something that began on `first` comes on `day`. In a month that lacks its day, it comes on the last.
    fn falls_on(&self, first: Date, day: Date) -> bool {
        let same_day = day.day() == first.day().min(day.days_in_month());
        match self {
            Self::Daily => true,
            Self::Weekly => day.weekday() == first.weekday(),
            Self::Fortnightly => (day - first).get_days() % 14 == 0,
            Self::Monthly => same_day,
            Self::Yearly => same_day && day.month() == first.month(),
            Self::On(days) => days.contains(&day.weekday()),
        }
    }

    /// The days within `days` on which it comes.
    pub fn days(&self, first: Date, days: RangeInclusive<Date>) -> impl Iterator<Item = Date> {
        let all = first.max(*days.start()).series(1.day()).take_while(move |day| day <= days.end());
        all.filter(move |&day| self.falls_on(first, day))
    }
}

/// Days and times are those of the user's wall clock, so a change of offset moves nothing.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Plan {
    /// It has to be done, and stays open when its day is over. Anything else only takes place.
    pub task: bool,
    pub state: State,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<Time>,
    /// Of something that takes several days.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_day: Option<Date>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeats: Option<Repeats>,
    /// In lower case, such as `shopping`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list: Option<String>,
    /// It closes one day of the recurring item with this mark, which goes on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub once_of: Option<String>,
}

impl Plan {
    /// The one day that `state` closes of a recurring item that began on `first`: the `given` one, or else the next if
    /// it is done. `None` if the state is that of the whole item.
    pub fn day_closed(&self, first: Option<Date>, state: State, given: Option<Date>, today: Date) -> Option<Date> {
        let repeats = self.repeats.as_ref()?;
        match state {
            State::Open => None,
            State::Cancelled => given,
            State::Done => given.or_else(|| repeats.days(first?, today..=Date::MAX).next()),
        }
    }

    /// The kind of a memory that has this plan and no other sort.
    pub fn kind(&self) -> Kind {
        if self.task && self.state == State::Open { Kind::Todo } else { Kind::Event }
    }
}

record! {
    /// A clause of a message that gives a plan, or a later word on one. Hints are worked out from the messages, and
    /// stand in for what no language model has read.
    Hint {
        scope: ScopeId,
        message: i64,
        first_byte: usize,
        end_byte: usize,
        /// The same for all hints on one plan.
        thread: i64,
        said_at: Millis,
        day: Option<String>,
        /// The last day on which it puts its plan on the agenda. `None` for a mere later word.
        until: Option<String>,
        plan: Json<Plan>,
        terms: Json<Vec<u32>>,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recurring_items_come_on_the_days_that_people_expect() {
        for (repeats, first, from, to, expected) in [
            ("weekly", "2026-12-22", "2026-12-28", "2027-01-10", "2026-12-29 2027-01-05"),
            ("fortnightly", "2026-12-22", "2026-12-01", "2027-01-10", "2026-12-22 2027-01-05"),
            ("monthly", "2026-12-31", "2027-01-01", "2027-03-31", "2027-01-31 2027-02-28 2027-03-31"),
            ("yearly", "2024-02-29", "2027-01-01", "2028-12-31", "2027-02-28 2028-02-29"),
            ("Monday, thu", "2026-12-01", "2026-12-28", "2027-01-03", "2026-12-28 2026-12-31"),
            ("daily", "2027-01-01", "2026-12-30", "2027-01-02", "2027-01-01 2027-01-02"),
        ] {
            let (repeats, day) = (repeats.parse::<Repeats>().unwrap(), |text: &str| text.parse::<Date>().unwrap());
            let days = Vec::from_iter(repeats.days(day(first), day(from)..=day(to)).map(|day| day.to_string()));
            assert_eq!(days.join(" "), expected);
            assert_eq!(repeats.to_string().parse(), Ok(repeats));
        }
        assert!("often".parse::<Repeats>().is_err() && "".parse::<Repeats>().is_err());
    }
}
