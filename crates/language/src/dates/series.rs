//! In a series of dates, the later ones leave out the month or the week that the first has named.

use super::calendar::Days;
use crate::tables::Form;
use jiff::{ToSpan, civil::Date};
use std::ops::Range;

/// With more bytes than this between them, two dates are no series.
const LONGEST_GAP: usize = 80;
/// A date that lies further ahead may be one gone by that was written without its year.
const FURTHEST_DAYS: i32 = 180;

/// A date, and how it is written.
pub struct Written {
    pub days: Days,
    pub bytes: Range<usize>,
    pub form: Form,
    /// It says "next", "last" or "this".
    pub has_step: bool,
}

/// The day that `date` means if it follows `before` in the same month or week.
fn continued(before: &Written, date: &Written) -> Option<Date> {
    let (from, own) = (before.days.first, date.days.first);
    let later = match (before.form, date.form) {
        _ if date.has_step || from != before.days.last || date.bytes.start - before.bytes.end > LONGEST_GAP => None,
        (Form::Weekday, Form::Weekday) if before.has_step => {
            let days = own.weekday().to_monday_zero_offset() - from.weekday().to_monday_zero_offset();
            from.checked_add(days.days()).ok()
        }
        (Form::Weekday | Form::NearDay, _) => None,
        (_, Form::DayOfMonth) => from.with().day(own.day()).build().ok(),
        _ => None,
    };
    later.filter(|later| *later > from && (0..=FURTHEST_DAYS).contains(&(*later - own).get_days()))
}

/// `dates` are in the order of their text, and look ahead.
pub fn continue_each(dates: &mut [Written]) {
    for place in 1..dates.len() {
        if let Some(day) = continued(&dates[place - 1], &dates[place]) {
            (dates[place].days, dates[place].has_step) = (Days::one(day), true);
        }
    }
}
