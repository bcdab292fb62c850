//! Date arithmetic, from the day on which a text was written.

use crate::{
    mention::Tense,
    tables::{Portion, Unit},
};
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
    /// The one day that is meant, if the others are only near it.
    pub meant: Option<Date>,
}

impl Days {
    pub fn one(day: Date) -> Self {
        Self::run(day, day)
    }

    fn run(first: Date, last: Date) -> Self {
        Self { first, last, meant: None }
    }

    /// The first, middle or last third.
    pub fn portion(self, portion: Portion) -> Option<Self> {
        let length = (self.last - self.first).get_days() + 1;
        let after = |days: i32| self.first.checked_add(days.days()).ok();
        let (third, meant) = match portion {
            Portion::Start => (0, 0),
            Portion::Early => (0, (length - 1) / 6),
            Portion::Middle => (1, length / 2 - 1),
            Portion::Late => (2, length * 5 / 6 - 1),
            Portion::End => (2, length - 1),
        };
        let (first, last) = (after(length * third / 3)?, after(length * (third + 1) / 3 - 1)?);
        Some(Self { first, last, meant: Some(after(meant)?) })
    }

    pub fn year(year: i16) -> Option<Self> {
        Date::new(year, 1, 1).ok().map(|first| Self::run(first, first.last_of_year()))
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
        self.nearest(year, |year| date(year, month, 1).map(|first| Days::run(first, first.last_of_month())))
    }

    pub fn portion_of_month(&self, year: Option<i16>, month: i64, portion: Portion) -> Option<Days> {
        self.nearest(year, |year| self.month(Some(year), month)?.portion(portion))
    }

    /// In the nearest month that has such a day, in the direction of the tense.
    pub fn day_of_month(&self, day: i64) -> Option<Days> {
        let step = if self.tense == Tense::Past { -1 } else { 1 };
        let months = (0..=2).filter_map(|count| self.today.checked_add(span(Unit::Month, step * count)).ok());
        let mut days = months.filter_map(|month| date(month.year(), month.month().into(), day));
        days.find(|day| if step < 0 { *day <= self.today } else { *day >= self.today }).map(Days::one)
    }

    pub fn season(&self, year: Option<i16>, first_month: i64) -> Option<Days> {
        let first = self.month(year, first_month)?.first;
        Some(Days::run(first, first.checked_add(2.months()).ok()?.last_of_month()))
    }

    /// So many units from today, give or take half of one: "two weeks ago" is as vague as its unit.
    pub fn around(&self, unit: Unit, count: i64) -> Option<Days> {
        let middle = self.today.checked_add(span(unit, count)).ok()?;
        let slack = ((self.today.checked_add(span(unit, 1)).ok()? - self.today).get_days() / 2).days();
        Some(Days::run(middle.checked_sub(slack).ok()?, middle.checked_add(slack).ok()?))
    }

    pub fn up_to_today(&self, unit: Unit, count: i64) -> Option<Days> {
        Some(Days::run(self.today.checked_sub(span(unit, count)).ok()?, self.today))
    }

    pub fn ahead(&self, unit: Unit, count: i64) -> Option<Days> {
        Some(Days::run(self.today, self.today.checked_add(span(unit, count)).ok()?))
    }

    /// The calendar day, week, weekend, month or year that is `step` from this one.
    pub fn period(&self, unit: Unit, step: i64) -> Option<Days> {
        let day = self.today.checked_add(span(unit, step)).ok()?;
        let until_sunday = |from: Weekday| {
            let monday = day.checked_sub(day.weekday().to_monday_zero_offset().days()).ok()?;
            let on = |weekday: Weekday| monday.checked_add(weekday.to_monday_zero_offset().days()).ok();
            Some(Days::run(on(from)?, on(Weekday::Sunday)?))
        };
        match unit {
            Unit::Day => Some(Days::one(day)),
            Unit::Week => until_sunday(Weekday::Monday),
            Unit::Weekend => until_sunday(Weekday::Saturday),
            Unit::Month => Some(Days::run(day.first_of_month(), day.last_of_month())),
            Unit::Year => Some(Days::run(day.first_of_year(), day.last_of_year())),
        }
    }

    /// The last or the next such day. Unless a `step` says which, the tense does. Only "this Monday" may be today.
    pub fn weekday(&self, weekday: Weekday, step: Option<i64>) -> Option<Days> {
        let step = match step {
            Some(0) if self.today.weekday() == weekday => return Some(Days::one(self.today)),
            None | Some(0) if self.tense == Tense::Past => -1,
            None | Some(0) => 1,
            Some(step) => step as i32,
        };
        self.today.nth_weekday(step, weekday).ok().map(Days::one)
    }

    /// That day of the calendar week that is `step` from this one.
    pub fn day_of_week(&self, weekday: Weekday, step: i64) -> Option<Days> {
        let monday = self.period(Unit::Week, step)?.first;
        monday.checked_add(weekday.to_monday_zero_offset().days()).ok().map(Days::one)
    }
}
