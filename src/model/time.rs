//! Reading and showing times. The clock itself is a port.

use super::ports::{Clock, Millis};
use crate::{Code, Error, Result};
use futures_util::future::{Either, select};
use jiff::{Timestamp, ZonedDateTime, civil, tz::TimeZone};
use serde_json::Value;

pub const SECOND: Millis = 1_000;
pub const MINUTE: Millis = 60 * SECOND;
pub const HOUR: Millis = 60 * MINUTE;
pub const DAY: Millis = 24 * HOUR;
/// All times that both databases and JavaScript can hold.
pub const ALWAYS: std::ops::Range<Millis> = -(1 << 52)..1 << 52;

fn stamp(at: Millis) -> Timestamp {
    Timestamp::from_millisecond(at).unwrap_or(Timestamp::UNIX_EPOCH)
}

pub fn zoned(at: Millis, zone: &TimeZone) -> ZonedDateTime {
    stamp(at).to_zoned_datetime(zone.clone())
}

/// Reads ISO 8601, taking a time without an offset to be in `zone`, or a count of milliseconds.
pub fn parse(value: &Value, zone: &TimeZone) -> Result<Millis> {
    let local =
        |text: &str| Some(text.parse::<civil::DateTime>().ok()?.to_zoned_datetime(zone.clone()).ok()?.timestamp());
    let read = match value {
        Value::String(text) => text.trim().parse::<Timestamp>().ok().or_else(|| local(text.trim())),
        Value::Number(count) => count.as_f64().and_then(|count| Timestamp::from_millisecond(count as i64).ok()),
        _ => None,
    };
    let shown = || language::text::clip(&value.to_string(), 40);
    let unreadable = || Error::input(format!("{} is not an ISO 8601 time such as 2026-03-09T14:30:00Z", shown()));
    read.map(Timestamp::as_millisecond).ok_or_else(unreadable)
}

pub fn iso(at: Millis) -> String {
    format!("{:.3}", stamp(at))
}

pub fn date(at: Millis, zone: &TimeZone) -> civil::Date {
    zone.to_datetime(stamp(at)).date()
}

pub fn midnight(at: Millis, zone: &TimeZone) -> Millis {
    days(date(at, zone), date(at, zone), zone).map_or(at, |day| day.start)
}

/// The time from the start of `first` to the end of `last`.
pub fn days(first: civil::Date, last: civil::Date, zone: &TimeZone) -> Option<std::ops::Range<Millis>> {
    let start = |day: civil::Date| Some(zone.to_timestamp(day.into()).ok()?.as_millisecond());
    Some(start(first)?..start(last.tomorrow().ok()?)?)
}

/// When `day` is over.
pub fn end_of(day: civil::Date, zone: &TimeZone) -> Option<Millis> {
    days(day, day, zone).map(|day| day.end)
}

/// As [`parse`], for the end of something. A date without a time includes that day.
pub fn parse_end(value: &Value, zone: &TimeZone) -> Result<Millis> {
    let day = value.as_str().map(str::trim).filter(|text| text.len() <= "YYYY-MM-DD".len());
    day.and_then(|day| end_of(day.parse().ok()?, zone)).map_or_else(|| parse(value, zone), Ok)
}

/// How long before `now` something happened, in round words.
pub fn ago(at: Millis, now: Millis) -> String {
    match now - at {
        span if span < MINUTE => "just now".to_owned(),
        span if span < 2 * HOUR => format!("{} min ago", span / MINUTE),
        span if span < 2 * DAY => format!("{} h ago", span / HOUR),
        span => format!("{} days ago", span / DAY),
    }
}

impl dyn Clock + '_ {
    /// Gives up on `work`, which `who` does for us, after `span`.
    pub async fn within<T>(&self, span: Millis, who: &str, work: impl Future<Output = Result<T>>) -> Result<T> {
        match select(std::pin::pin!(work), self.sleep(span)).await {
            Either::Left((outcome, _)) => outcome,
            Either::Right(_) => Err(Error::new(Code::Timeout, format!("{who} gave no answer within {span} ms"))),
        }
    }
}
