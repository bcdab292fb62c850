//! Date arithmetic, from the day on which a text was written.

use crate::{mention::Tense, tables::Unit};
use jiff::{
    Span, ToSpan,
    civil::{Date, Weekday},
};

/// The 29th of February comes within so many years.
const LEAP_CYCLE: i16 = 4;
const LEAP_YEAR: i16 = 2000;

/// From the first day to the last, both included.
pub struct Days {
    pub first: Date,
    pub last: Date,
}

impl Days {
    fn one(day: Date) -> Self {
        Self { first: day, last: day }
    }

    pub fn year(year: i16) -> Option<Self> {
        Date::new(year, 1, 1).ok().map(|first| Self { first, last: first.last_of_year() })
    }
}

fn span(unit: Unit, count: i64) -> Span {
    match unit {
        Unit::Day => count.days(),
        Unit::Week | Unit::Weekend => count.weeks(),
        Unit::Month => count.months(),
        Unit::Year => count.years(),
    }
}

fn date(year: i16, month: i64, day: i64) -> Option<Date> {
    Date::new(year, i8::try_from(month).ok()?, i8::try_from(day).ok()?).ok()
}

/// Whether there is such a day in that year or, without one, in any.
pub fn exists(year: Option<i16>, month: i64, day: i64) -> bool {
    date(year.unwrap_or(LEAP_YEAR), month, day).is_some()
}

pub struct Calendar {
    pub today: Date,
    pub tense: Tense,
}

impl Calendar {
    /// In the year named, or else the nearest one in the direction of the tense.
    fn nearest(&self, year: Option<i16>, days_in: impl Fn(i16) -> Option<Days>) -> Option<Days> {
        let (this, today) = (self.today.year(), self.today);
        match (year, self.tense) {
            (Some(year), _) => days_in(year),
            (None, Tense::Past) => {
                (this - LEAP_CYCLE..=this).rev().filter_map(days_in).find(|days| days.first <= today)
            }
            (None, Tense::Future) => (this..=this + LEAP_CYCLE).filter_map(days_in).find(|days| days.last >= today),
        }
    }

    pub fn day(&self, year: Option<i16>, month: i64, day: i64) -> Option<Days> {
        self.nearest(year, |year| date(year, month, day).map(Days::one))
    }

    pub fn month(&self, year: Option<i16>, month: i64) -> Option<Days> {
        self.nearest(year, |year| date(year, month, 1).map(|first| Days { first, last: first.last_of_month() }))
    }

    pub fn season(&self, year: Option<i16>, first_month: i64) -> Option<Days> {
        let first = self.month(year, first_month)?.first;
        Some(Days { first, last: first.checked_add(2.months()).ok()?.last_of_month() })
    }

    /// So many units from today, give or take half of one: "two weeks ago" is as vague as its unit.
    pub fn around(&self, unit: Unit, count: i64) -> Option<Days> {
        let middle = self.today.checked_add(span(unit, count)).ok()?;
        let slack = ((self.today.checked_add(span(unit, 1)).ok()? - self.today).get_days() / 2).days();
        Some(Days { first: middle.checked_sub(slack).ok()?, last: middle.checked_add(slack).ok()? })
    }

    pub fn up_to_today(&self, unit: Unit, count: i64) -> Option<Days> {
        Some(Days { first: self.today.checked_sub(span(unit, count)).ok()?, last: self.today })
    }

    /// The calendar day, week, weekend, month or year that is `step` from this one.
    pub fn period(&self, unit: Unit, step: i64) -> Option<Days> {
        let day = self.today.checked_add(span(unit, step)).ok()?;
        let until_sunday = |from: Weekday| {
            let monday = day.checked_sub(day.weekday().to_monday_zero_offset().days()).ok()?;
            let on = |weekday: Weekday| monday.checked_add(weekday.to_monday_zero_offset().days()).ok();
            Some(Days { first: on(from)?, last: on(Weekday::Sunday)? })
        };
        match unit {
            Unit::Day => Some(Days::one(day)),
            Unit::Week => until_sunday(Weekday::Monday),
            Unit::Weekend => until_sunday(Weekday::Saturday),
            Unit::Month => Some(Days { first: day.first_of_month(), last: day.last_of_month() }),
            Unit::Year => Some(Days { first: day.first_of_year(), last: day.last_of_year() }),
        }
    }

    /// The last or the next such day. With a `step` of 0 it may be today, or else the tense decides.
    pub fn weekday(&self, weekday: Weekday, step: i64) -> Option<Days> {
        let step = match step {
            0 if self.today.weekday() == weekday => return Some(Days::one(self.today)),
            0 if self.tense == Tense::Past => -1,
            0 => 1,
            step => step as i32,
        };
        self.today.nth_weekday(step, weekday).ok().map(Days::one)
    }

    /// That day of the calendar week that is `step` from this one.
    pub fn day_of_week(&self, weekday: Weekday, step: i64) -> Option<Days> {
        let monday = self.period(Unit::Week, step)?.first;
        monday.checked_add(weekday.to_monday_zero_offset().days()).ok().map(Days::one)
    }
}
