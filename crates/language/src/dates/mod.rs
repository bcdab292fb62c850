//! Finding the days that a text speaks of: "last Tuesday", "in March 2023", "3天前".

mod calendar;
mod patterns;
mod reading;

pub use crate::mention::{Mention, Tense};
use crate::{tables::Form, vocabulary::phrases};
use calendar::{Calendar, Days};
use jiff::{ToSpan, civil::Date};
pub use patterns::FullDates;
use patterns::Pattern;
pub use reading::month_number;
use std::sync::LazyLock;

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
    static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(Pattern::all);
    let (text, calendar) = (text.to_ascii_lowercase(), Calendar { today, tense });
    let mut used = vec![Byte::Free; text.len()];
    let mut mentions = Vec::new();
    for pattern in PATTERNS.iter() {
        for found in pattern.find_in(&text) {
            let bytes = found.whole().range();
            let used = &mut used[bytes.clone()];
            let is_vaguer_than_day = pattern.form > Form::MonthDay;
            if used.contains(&Byte::InMention) || (is_vaguer_than_day && used.contains(&Byte::InImpossibleDay)) {
                continue;
            }
            if let Some(Days { first, last }) = reading::days(pattern.form, &found, &calendar) {
                used.fill(Byte::InMention);
                mentions.push(Mention { first, last, bytes });
            } else if reading::is_impossible_day(&found) {
                used.fill(Byte::InImpossibleDay);
            }
        }
    }
    mentions.sort_by_key(|mention| mention.bytes.start);
    mentions
}

/// The one day that best stands for the first mention in `text`.
pub(crate) fn first_day(text: &str, today: Date, tense: Tense) -> Option<Date> {
    let Mention { first, last, bytes } = find(text, today, tense).into_iter().next()?;
    let mut endings = phrases(|language| language.dates.approximate_endings);
    let is_approximate = endings.any(|ending| text[bytes.clone()].ends_with(ending));
    if is_approximate { first.checked_add(((last - first).get_days() / 2).days()).ok() } else { Some(first) }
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
    fn other_words_and_numbers_are_no_dates() {
        for text in ["may I march on?", "port 2023", "31 February 2023", "finished in 3 days", "version 1.2.3"] {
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
