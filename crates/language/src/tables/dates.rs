//! How a language writes dates.

use crate::table::table;

table! {
    /// A meaning is given to phrases, and holds in the patterns of all languages.
    Dates {
        /// Regexes over text in lower case. `\b` is the edge of an ASCII word, and `{NAME}` is a part.
        /// Each form says which named groups it reads. `{#}` is the group `count` over digits and the language's own
        /// `numbers`, and `{UNIT}` is the group `unit` over its `units`. The groups `lead` and `next` are looked at, but
        /// are no part of the date.
        patterns: &'static [(Form, &'static str)],
        /// Patterns that mean something else in another language, as "3/4" does. They count only in a text in this one.
        own_patterns: &'static [(Form, &'static str)],
        /// Named pieces of regex. Those of one name in several languages are alternatives. The patterns that all
        /// languages share use the parts listed in `dates/patterns.rs`.
        parts: &'static [(&'static str, &'static str)],
        /// List of twelve. The start of a name stands for it too.
        months: &'static str,
        /// Monday is 0.
        weekdays: &'static [(&'static str, i8)],
        /// Each with the month in which it starts.
        seasons: &'static [(&'static str, i64)],
        numbers: &'static [(&'static str, i64)],
        units: &'static [(&'static str, Unit)],
        portions: &'static [(&'static str, Portion)],
        /// "Last" is -1 and "next" is 1. Any other word means this one.
        steps: &'static [(&'static str, i64)],
        /// Days counted from today. These need no pattern.
        near_days: &'static [(&'static str, i64)],
        /// Those that are a common word in another language, and count only in a text in this one.
        own_near_days: &'static [(&'static str, i64)],
        /// Phrases: a date that ends so is a span around the day that is meant, as "two weeks ago" is.
        approximate_endings: &'static str,
    }
}

/// For `own_patterns`. "2/4" may be a fraction, so a month of one digit needs a time after it.
impl Dates {
    pub const DAY_SLASH_MONTH: (Form, &str) =
        (Form::DayMonth, r"(?<lead>^|[ (])(?<day>[0-9]{1,2})/(?<month>0[1-9]|1[0-2])(?<next>$|[,;?)]|\.(?: |$)| )");
    pub const DAY_SLASH_MONTH_AND_TIME: (Form, &str) =
        (Form::DayMonth, r"(?<lead>^| )(?<day>[0-9]{1,2})/(?<month>[1-9])(?<next> [0-9]{1,2}[:h])");
}

/// The ways to name a run of days, most specific first. Of two that overlap in a text, the first is taken.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Form {
    /// "2023-05-04": `year`, `month`, `day`.
    Numeric,
    /// "2023年5月4日": `month`, and perhaps `year` and `day`.
    Marked,
    /// "4 May": `day`, `month`, and perhaps `year`.
    DayMonth,
    /// "May 4th": the same.
    MonthDay,
    /// "Late June", "the end of next week": `portion`, and either `month` and perhaps `year`, or `unit` and perhaps
    /// `step`.
    Portion,
    /// "May 2023": `month`, `year`.
    MonthYear,
    /// "In May": `month`.
    Month,
    /// "Summer 2022": `season`, and perhaps `year`.
    Season,
    /// "In 2021": `year`.
    Year,
    /// "Three days ago": `unit`, and perhaps `count`.
    Ago,
    /// "In three days": the same.
    Ahead,
    /// "The past two months": `unit`, and perhaps `count`.
    Recent,
    /// "The next two weeks": `count`, `unit`.
    Coming,
    /// "On the 14th": `day`, and perhaps a `step` in months.
    DayOfMonth,
    /// "Last Tuesday": `weekday`, and perhaps `step`. With `day_of_week` in place of `weekday`, the step counts
    /// calendar weeks.
    Weekday,
    /// "Last month": `step`, `unit`.
    Period,
    /// "Yesterday". Made from `near_days`.
    NearDay,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Day,
    Week,
    Weekend,
    Month,
    Year,
}

/// A part of a week, a month or a year.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Portion {
    Start,
    Early,
    Middle,
    Late,
    End,
}
