//! Dates as files spell them. Unlike those in a chat, each has its year, and none is guessed at.

use super::{Input, options::DateOrder, text::Text};
use crate::{
    Error, Result,
    model::{ports::Millis, time},
};
use jiff::{
    Timestamp,
    civil::{Date, Time},
    tz::{Offset, TimeZone},
};
use language::{
    dates::{FullDates, month_number},
    text,
};
use regex::{Captures, Regex};
use serde_json::Value;
use std::{cell::OnceCell, ops::Range, sync::LazyLock};

const COMPACT: &str = r"(?<y>(?:19|20)[0-9]{2})(?<m>[01][0-9])(?<d>[0-3][0-9])";
/// Either of `a` and `b` may be the day.
const NUMBERS: &str = r"(?<a>[0-9]{1,2})(?<mark>[-/._])(?<b>[0-9]{1,2})[-/._](?<y>(?:19|20)[0-9]{2}|[0-9]{2})";
const CLOCK: &str = concat!(
    r"(?<h>[0-9]{1,2}):(?<min>[0-9]{2})(?::(?<s>[0-9]{2})(?:[.,][0-9]+)?)?(?:.?(?<half>[aApP])\.?[mM]\.?)?",
    r"(?: ?(?<utc>Z|UTC|GMT))?(?: ?(?<oh>[-+](?:0[0-9]|1[0-4])):?(?<om>00|30|45))?",
);

/// The place of [`NUMBERS`] in [`PATTERNS`].
const NUMBERS_AT: usize = 2;
static PATTERNS: LazyLock<[Regex; 5]> = LazyLock::new(|| {
    let FullDates { year_first, day_first, month_first, before_time } = FullDates::in_any_language();
    let whole = |day: &str| {
        let source = format!("(?:^|[^0-9A-Za-z])(?<all>{day}(?:(?:T|,? +|{before_time}){CLOCK})?)(?:$|[^0-9])");
        Regex::new(&source).expect("a tested pattern")
    };
    [&year_first, COMPACT, NUMBERS, &day_first, &month_first].map(whole)
});

/// The milliseconds in a second, a millisecond, a microsecond and a nanosecond.
const MILLIS_PER_UNIT: [f64; 4] = [1e3, 1.0, 1e-3, 1e-6];
/// From 1973 to 2286. It spans less than a factor of 1,000, so only one unit can bring a count into it.
const LIKELY_MILLIS: Range<f64> = 1e11..1e13;

pub struct Found {
    pub bytes: Range<usize>,
    pub day: Date,
    clock: Option<Time>,
    offset: Option<Offset>,
}

impl Found {
    /// A day alone counts as its noon, which is the same day in most other zones.
    pub fn at(&self, zone: &TimeZone) -> Option<Millis> {
        let zone = self.offset.map_or_else(|| zone.clone(), TimeZone::fixed);
        let clock = self.clock.unwrap_or(Time::constant(12, 0, 0, 0));
        zone.to_timestamp(self.day.to_datetime(clock)).ok().map(Timestamp::as_millisecond)
    }

    pub fn iso(&self) -> String {
        self.clock.map_or_else(|| self.day.to_string(), |clock| format!("{} {}", self.day, &clock.to_string()[..5]))
    }
}

fn number<T: std::str::FromStr>(found: &Captures, name: &str) -> Option<T> {
    found.name(name)?.as_str().parse().ok()
}

fn month(name: &str) -> Option<i8> {
    name.parse().ok().or_else(|| month_number(name))
}

/// The only order that a date in numbers can have, if there is only one.
fn evident_order(found: &Captures) -> Option<DateOrder> {
    match (number::<i8>(found, "a")?, number::<i8>(found, "b")?) {
        (13..=31, 1..=12) => Some(DateOrder::Dmy),
        (1..=12, 13..=31) => Some(DateOrder::Mdy),
        _ => None,
    }
}

fn clock(found: &Captures) -> Option<Time> {
    let hour = match (number::<i8>(found, "h")?, found.name("half").map(|half| half.as_str())) {
        (hour, Some("a" | "A")) => hour % 12,
        (hour, Some(_)) => hour % 12 + 12,
        (hour, None) => hour,
    };
    Time::new(hour, number(found, "min")?, number(found, "s").unwrap_or(0), 0).ok()
}

fn offset(found: &Captures) -> Option<Offset> {
    let Some(hours) = number::<i32>(found, "oh") else { return found.name("utc").map(|_| Offset::UTC) };
    Offset::from_seconds(3600 * hours + 60 * hours.signum() * number::<i32>(found, "om")?).ok()
}

/// Whether `text` starts with what is spelt like a date.
pub fn starts_with_date(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(40)];
    let leads = |pattern: &Regex| {
        pattern.captures(start).and_then(|found| found.name("all")).is_some_and(|all| all.start() == 0)
    };
    start.contains(|c: char| c.is_ascii_digit()) && PATTERNS.iter().any(leads)
}

pub struct Calendar<'a> {
    pub input: &'a Input<'a>,
    order: OnceCell<Option<DateOrder>>,
}

impl<'a> Calendar<'a> {
    pub fn new(input: &'a Input<'a>) -> Self {
        Self { input, order: input.options.date_order.map(Some).map_or_else(OnceCell::new, OnceCell::from) }
    }

    /// The order that the file's other dates show, if they agree.
    fn order_in_file(&self) -> Option<DateOrder> {
        let (mut text, mut order) = (Text::new(self.input), None);
        while let Some(chunk) = text.chunk().ok()? {
            for evident in PATTERNS[NUMBERS_AT].captures_iter(&chunk).filter_map(|found| evident_order(&found)) {
                if *order.get_or_insert(evident) != evident {
                    return None;
                }
            }
        }
        order
    }

    fn month_and_day(&self, found: &Captures) -> Result<Option<(i8, i8)>> {
        let (Some(a), Some(b)) = (number::<i8>(found, "a"), number::<i8>(found, "b")) else {
            return Ok(month(&found["m"]).zip(number(found, "d")));
        };
        // 1.2.30 is a version.
        let dotted = &found["mark"] == ".";
        if a.min(b) == 0
            || a.min(b) > 12
            || (dotted && found["y"].len() == 2 && found["a"].len() + found["b"].len() < 4)
        {
            return Ok(None);
        }
        let usual = || (dotted || a == b).then_some(DateOrder::Dmy);
        let order = evident_order(found).or(self.input.options.date_order).or_else(usual);
        match order.or_else(|| *self.order.get_or_init(|| self.order_in_file())) {
            Some(DateOrder::Dmy) => Ok(Some((b, a))),
            Some(DateOrder::Mdy) => Ok(Some((a, b))),
            None => Err(Error::input(format!(
                "in \"{}\" either the day or the month may come first. Import again with --date-order dmy or mdy",
                &found["all"]
            ))),
        }
    }

    /// A date in `text`. It fails for one that can be read in two ways.
    pub fn find(&self, text: &str) -> Result<Option<Found>> {
        for found in PATTERNS.iter().flat_map(|pattern| pattern.captures_iter(text)) {
            let year = number::<i16>(&found, "y").or(number(&found, "yy")).unwrap_or_default();
            let year = year + if year < 100 { 2000 } else { 0 };
            let day = self.month_and_day(&found)?.and_then(|(month, day)| Date::new(year, month, day).ok());
            if let Some((day, all)) = day.zip(found.name("all")) {
                return Ok(Some(Found { bytes: all.range(), day, clock: clock(&found), offset: offset(&found) }));
            }
        }
        Ok(None)
    }

    /// The time in the first of `keys` that `record` has. Services write UTC where they name no zone.
    pub fn field(&self, record: &Value, keys: &[&str]) -> Result<Option<Millis>> {
        let given = |key: &&&str| !(record[**key].is_null() || record[**key] == "" || record[**key] == 0);
        let Some((key, value)) = keys.iter().find(given).map(|key| (key, &record[*key])) else { return Ok(None) };
        let spelled = value.as_str().unwrap_or_default().trim();
        let time = match value.as_f64().or_else(|| spelled.parse().ok().filter(|_| spelled.len() > 8)) {
            Some(count) => MILLIS_PER_UNIT
                .iter()
                .map(|unit| count * unit)
                .find(|ms| LIKELY_MILLIS.contains(ms))
                .map(|ms| ms.round() as Millis),
            None => match time::parse(value, &TimeZone::UTC) {
                Ok(time) if spelled.contains(':') => Some(time),
                _ => self
                    .find(spelled)
                    .map_err(|error| error.at(format!("`{key}`")))?
                    .and_then(|found| found.at(&TimeZone::UTC)),
            },
        };
        // The whole value, since half a secret would pass the screen.
        let shown = Some(value.to_string()).filter(|shown| shown.len() <= 60).unwrap_or_else(|| "its value".to_owned());
        time.map(Some).ok_or_else(|| Error::input(format!("`{key}`: {} is not a time", text::one_line(&shown))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_gives_its_day_and_time() {
        for (text, expected) in [
            ("2023年5月4日", "5 4 None"),
            ("2023년 5월 4일", "5 4 None"),
            ("20230504", "5 4 None"),
            ("4. März 2023, 09:30", "3 4 Some(09:30:00)"),
            ("1er août 2023", "8 1 None"),
            ("4 de mayo de 2023", "5 4 None"),
            ("May 4th, 2023 at 9:05 pm", "5 4 Some(21:05:00)"),
        ] {
            let found = PATTERNS.iter().find_map(|pattern| pattern.captures(text)).expect(text);
            let (month, day) = month(&found["m"]).zip(number::<i8>(&found, "d")).expect(text);
            assert_eq!((&found["all"], format!("{month} {day} {:?}", clock(&found)).as_str()), (text, expected));
        }
    }
}
