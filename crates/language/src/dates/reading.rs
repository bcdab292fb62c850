//! What the words that a pattern found mean.

use super::{
    calendar::{self, Calendar, Days},
    patterns::Found,
};
use crate::{
    languages,
    mention::Tense,
    tables::{Form, Unit},
    vocabulary::meaning,
};
use jiff::civil::Weekday;

/// The month, from 1 to 12, whose name in any language starts with `name`.
pub fn month_number(name: &str) -> Option<i8> {
    let name = name.to_lowercase();
    let place_in = |months: &str| months.split_ascii_whitespace().position(|known| known.starts_with(&name));
    languages::ALL.iter().filter_map(|language| place_in(language.dates.months)).min().map(|place| place as i8 + 1)
}

fn word<'a>(found: &Found<'a>, group: &str) -> Option<&'a str> {
    found.group(group).map(|group| group.as_str())
}

fn number(found: &Found, group: &str) -> Option<i64> {
    let word = word(found, group)?;
    word.parse().ok().or_else(|| meaning(word, |language| language.dates.numbers))
}

fn year(found: &Found) -> Option<i16> {
    word(found, "year")?.parse().ok()
}

fn month(found: &Found) -> Option<i64> {
    // The name first: "sept" is also the French for seven.
    month_number(word(found, "month")?).map(i64::from).or_else(|| number(found, "month"))
}

fn unit(found: &Found) -> Option<Unit> {
    meaning(word(found, "unit")?, |language| language.dates.units)
}

fn step(found: &Found) -> i64 {
    word(found, "step").and_then(|word| meaning(word, |language| language.dates.steps)).unwrap_or(0)
}

fn weekday(found: &Found, group: &str) -> Option<Weekday> {
    Weekday::from_monday_zero_offset(meaning(word(found, group)?, |language| language.dates.weekdays)?).ok()
}

pub fn days(form: Form, found: &Found, calendar: &Calendar) -> Option<Days> {
    match form {
        Form::Numeric | Form::Marked | Form::DayMonth | Form::MonthDay | Form::MonthYear | Form::Month => {
            match number(found, "day") {
                Some(day) => calendar.day(year(found), month(found)?, day),
                None => calendar.month(year(found), month(found)?),
            }
        }
        Form::Portion => {
            let portion = meaning(word(found, "portion")?, |language| language.dates.portions)?;
            match month(found) {
                Some(month) => calendar.portion_of_month(year(found), month, portion),
                None => calendar.period(unit(found)?, step(found))?.portion(portion),
            }
        }
        Form::DayOfMonth if found.group("step").is_some() => {
            let first = calendar.period(Unit::Month, step(found))?.first;
            calendar.day(Some(first.year()), first.month().into(), number(found, "day")?)
        }
        Form::DayOfMonth => calendar.day_of_month(number(found, "day")?),
        Form::Season => {
            calendar.season(year(found), meaning(word(found, "season")?, |language| language.dates.seasons)?)
        }
        Form::Year => Days::year(year(found)?),
        Form::Ago => calendar.around(unit(found)?, -number(found, "count").unwrap_or(1)),
        Form::Ahead => calendar
            .around(unit(found)?, number(found, "count").unwrap_or(1))
            .filter(|_| calendar.tense == Tense::Future),
        Form::Recent => calendar.up_to_today(unit(found)?, number(found, "count").unwrap_or(1)),
        Form::Coming => {
            calendar.ahead(unit(found)?, number(found, "count")?).filter(|_| calendar.tense == Tense::Future)
        }
        Form::Weekday => match weekday(found, "day_of_week") {
            Some(weekday) => calendar.day_of_week(weekday, step(found)),
            None => calendar.weekday(weekday(found, "weekday")?, word(found, "step").map(|_| step(found))),
        },
        Form::Period => calendar.period(unit(found)?, step(found)),
        Form::NearDay => {
            let word = found.whole().as_str();
            let own = || meaning(word, |language| language.dates.own_near_days);
            calendar.period(Unit::Day, meaning(word, |language| language.dates.near_days).or_else(own)?)
        }
    }
}

/// Whether it is written as a day, and there is no such day.
pub fn is_impossible_day(found: &Found) -> bool {
    let (Some(written), Some(day), Some(month)) = (found.group("day"), number(found, "day"), month(found)) else {
        return false;
    };
    // In "in May 50 people came" the number is no day, and the month stands.
    let whole = found.whole();
    let has_ending = whole.as_str()[written.end() - whole.start()..].starts_with(char::is_alphabetic);
    let meant_as_day = (1..=31).contains(&day) || has_ending || year(found).is_some();
    meant_as_day && !calendar::exists(year(found), month, day)
}
