//! Finding the days that a text speaks of: "last Tuesday", "in March 2023", "3天前".

mod calendar;
mod patterns;
mod reading;
mod series;

pub use crate::mention::{Mention, Tense};
use crate::{
    detection::Detected,
    script::splits_word,
    tables::{Form, Language},
    text::folded,
    vocabulary::{meaning, phrases, rows},
};
use calendar::{Calendar, Days};
use jiff::{ToSpan, civil::Date};
pub use patterns::FullDates;
use patterns::Pattern;
pub use reading::month_number;
use series::Written;
use std::{ptr, sync::LazyLock};

#[derive(Clone, Copy, PartialEq)]
enum Byte {
    Free,
    /// In a day that does not exist. Its month or its year alone is not what was meant, but a real day may overlap
    /// it: "10:31 June 5".
    InImpossibleDay,
    InMention,
}

/// The mentions in `text`, in its order. `today` is the day on which it was written.
pub fn find(text: &str, today: Date, tense: Tense) -> Vec<Mention> {
    read(text, today, tense).into_iter().map(|(mention, _)| mention).collect()
}

/// The days that `lower` names in words which mean them only in a request for a list.
pub fn spans(lower: &str, today: Date, tense: Tense) -> Vec<Mention> {
    let span = |&(phrases, unit, step): &(&str, _, _)| {
        let mut found =
            phrases.split('|').flat_map(|phrase| lower.match_indices(phrase)).map(|(at, phrase)| at..at + phrase.len());
        let bytes = found.find(|bytes| !splits_word(lower, bytes.start) && !splits_word(lower, bytes.end))?;
        let period = |step| Calendar { today, tense }.period(unit, step);
        let is_to_come = tense == Tense::Past && period(step)?.first > today;
        let Days { first, last, .. } = period(step - i64::from(is_to_come))?;
        Some(Mention { first, last, bytes })
    };
    rows(|language| language.requests.spans).filter_map(span).collect()
}

/// Each mention, with the one day that it means if the others are only near it.
fn read(text: &str, today: Date, tense: Tense) -> Vec<(Mention, Option<Date>)> {
    static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(Pattern::all);
    let (text, calendar) = (folded(text), Calendar { today, tense });
    let detected = Detected::of(&text).language();
    let is_in = |language: &Language| match &language.identity.letters {
        Some(letters) => text.contains(|c| letters.contains(&c)),
        None => detected.is_some_and(|detected| ptr::eq(detected, language)),
    };
    let mut used = vec![Byte::Free; text.len()];
    let mut dates = Vec::new();
    for pattern in PATTERNS.iter().filter(|pattern| pattern.language.is_none_or(is_in)) {
        for found in pattern.find_in(&text) {
            let bytes = found.bytes();
            if splits_word(&text, bytes.start) || splits_word(&text, bytes.end) {
                continue;
            }
            let used = &mut used[bytes.clone()];
            let is_vaguer_than_day = pattern.form > Form::MonthDay;
            if used.contains(&Byte::InMention) || (is_vaguer_than_day && used.contains(&Byte::InImpossibleDay)) {
                continue;
            }
            if let Some(days) = reading::days(pattern.form, &found, &calendar) {
                used.fill(Byte::InMention);
                dates.push(Written { days, bytes, form: pattern.form, has_step: found.group("step").is_some() });
            } else if reading::is_impossible_day(&found) {
                used.fill(Byte::InImpossibleDay);
            }
        }
    }
    dates.sort_by_key(|date| date.bytes.start);
    if tense == Tense::Future {
        series::continue_each(&mut dates);
    }
    let mention = |Written { days, bytes, .. }| (Mention { first: days.first, last: days.last, bytes }, days.meant);
    dates.into_iter().map(mention).collect()
}

/// The first mention. A bare weekday gives way to a day with a number: "Friday 14 March", "Sunday mass on 2 June".
fn leading(text: &str, today: Date, tense: Tense) -> Option<(Mention, Option<Date>)> {
    let mut mentions = read(text, today, tense).into_iter();
    let first = mentions.next()?;
    let word = text[first.0.bytes.clone()].to_ascii_lowercase();
    let is_weekday = meaning(&word, |language| language.dates.weekdays).is_some();
    let is_numbered = |(next, _): &(Mention, _)| {
        next.first == next.last && text[next.bytes.clone()].contains(|c: char| c.is_ascii_digit())
    };
    Some(mentions.next().filter(|next| is_weekday && is_numbered(next)).unwrap_or(first))
}

/// The last day of the first mention in `text`, looking ahead, and where that mention is.
pub(crate) fn last_day(text: &str, today: Date) -> Option<Mention> {
    let (mention, meant) = leading(text, today, Tense::Future)?;
    Some(Mention { last: meant.unwrap_or(mention.last), ..mention })
}

/// The one day that best stands for the first mention in `text`.
pub(crate) fn first_day(text: &str, today: Date, tense: Tense) -> Option<Date> {
    let (Mention { first, last, bytes }, meant) = leading(text, today, tense)?;
    let mut endings = phrases(|language| language.dates.approximate_endings);
    let is_approximate = endings.any(|ending| text[bytes.clone()].ends_with(ending));
    match () {
        () if is_approximate => first.checked_add(((last - first).get_days() / 2).days()).ok(),
        // What is still to come "this year" does not lie in its past.
        () if tense == Tense::Future && first < today => meant.or(Some(last)),
        () => meant.or(Some(first)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use jiff::civil::date;
    use proptest::{prelude::*, test_runner::RngSeed};

    /// On Tuesday, 10 March 2026.
    fn read(text: &str, tense: Tense) -> String {
        let found = find(text, date(2026, 3, 10), tense);
        found.iter().map(Mention::days).collect()
    }

    #[test]
    fn every_month_has_its_own_number() {
        let names = "January February March April May June July August September October November December";
        for (place, name) in names.split(' ').enumerate() {
            for spelling in [name, &name[..3]] {
                assert_eq!(read(&format!("{spelling} 16th, 2024"), Tense::Past), format!("2024-{:02}-16", place + 1));
            }
        }
    }

    #[test]
    fn the_tense_decides_between_two_readings() {
        assert_eq!(read("on Friday", Tense::Future), "2026-03-13");
        assert_eq!(read("in April", Tense::Future), "2026-04-01..2026-04-30");
        assert_eq!(read("in 3 days", Tense::Future), "2026-03-13");
    }

    #[test]
    fn a_bare_day_keeps_the_month_or_the_week_of_the_date_before_it() {
        for (text, days) in [
            ("on 3 April, and again on the 12th", "2026-04-03 2026-04-12"),
            ("on 28 March, and again on the 2nd", "2026-03-28 2026-04-02"),
            ("Monday next week and Thursday", "2026-03-16 2026-03-19"),
            ("Friday next week, or else Thursday", "2026-03-20 2026-03-12"),
            ("called last Monday, they come on Friday", "2026-03-09 2026-03-13"),
            ("went on 2 February, and go again on the 14th", "2027-02-02 2026-03-14"),
            ("on 3 June, and Thursday", "2026-06-03 2026-03-12"),
        ] {
            let found = find(text, date(2026, 3, 10), Tense::Future);
            assert_eq!(Vec::from_iter(found.iter().map(Mention::days)).join(" "), days, "{text}");
        }
    }

    #[test]
    fn one_day_stands_for_a_mention() {
        for (text, tense, day) in [
            ("end of June", Tense::Future, "2026-06-30"),
            ("at the end of February", Tense::Past, "2026-02-28"),
            ("the end of March", Tense::Past, "2025-03-31"),
            ("mid June", Tense::Future, "2026-06-15"),
            ("mid-July 2027", Tense::Future, "2027-07-15"),
            ("late June", Tense::Future, "2026-06-25"),
            ("early June", Tense::Future, "2026-06-05"),
            ("the start of next month", Tense::Future, "2026-04-01"),
            ("by the end of the month", Tense::Future, "2026-03-31"),
            ("end of the week", Tense::Future, "2026-03-15"),
            ("end of year", Tense::Future, "2026-12-31"),
            ("on the 14th", Tense::Future, "2026-03-14"),
            ("on the 14th", Tense::Past, "2026-02-14"),
            ("by the 2nd at noon", Tense::Future, "2026-04-02"),
            ("on Tuesday", Tense::Future, "2026-03-17"),
            ("on Tuesday", Tense::Past, "2026-03-03"),
            ("this Tuesday", Tense::Future, "2026-03-10"),
            ("Friday next week", Tense::Future, "2026-03-20"),
            ("later this year", Tense::Future, "2026-12-31"),
            ("the Sunday market on 4 January", Tense::Past, "2026-01-04"),
            ("on Friday 27 March", Tense::Future, "2026-03-27"),
        ] {
            assert_eq!(first_day(text, date(2026, 3, 10), tense).unwrap().to_string(), day, "{text}");
        }
    }

    #[test]
    fn other_words_and_numbers_are_no_dates() {
        for text in [
            "may I march on?",
            "port 2023",
            "on the 3rd floor",
            "31 February 2023",
            "finished in 3 days",
            "version 1.2.3",
            "it takes 3/4 of a cup and costs 12.05",
        ] {
            assert_eq!(read(text, Tense::Past), "", "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]
        #[test]
        fn any_mention_is_an_ordered_run(
            text in "((in|last|next|ago|may|week|years|the past|年|月|前|[0-9]{1,4}|\\PC)[ -]?){0,12}",
            year in -9999i16..=9999,
        ) {
            for mention in find(&text, date(year, 12, 31), Tense::Future) {
                prop_assert!(mention.first <= mention.last && text.get(mention.bytes).is_some());
            }
        }
    }
}
