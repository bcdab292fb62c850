//! The time of day in a clause.

use crate::{
    script::splits_word,
    vocabulary::{Phrases, meaning},
};
use jiff::civil::Time;
use regex::Regex;
use std::{ops::Range, sync::LazyLock};

static BEFORE_HOUR: Phrases = Phrases::new(|language| language.plans.before_hour);
static AFTER_HOUR: Phrases = Phrases::new(|language| language.plans.after_hour);
pub static BEFORE_NOON: Phrases = Phrases::new(|language| language.plans.before_noon);
pub static AFTER_NOON: Phrases = Phrases::new(|language| language.plans.after_noon);

/// Few appointments are at night, so an hour up to this one is in the afternoon unless something says otherwise.
const LAST_LIKELY_PM: i8 = 6;

/// The first time in `lower`, whose dates have been blanked, and its bytes.
pub fn find(lower: &str) -> Option<(Time, Range<usize>)> {
    static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
        let (before, after) = (BEFORE_HOUR.source(), AFTER_HOUR.source());
        let hour = "(?<hour>[0-9]+|十[一二]?|[两二三四五六七八九])(?:[:.](?<minute>[0-9]{2}))?";
        Regex::new(&format!("(?:(?<before>{before}) )?{hour}(?: ?(?<after>{after})(?<late>[0-9]{{2}}|半)?)?"))
            .expect("a tested pattern")
    });
    CLOCK.captures_iter(lower).find_map(|found| {
        let (bytes, part) = (found.get_match().range(), |name| found.name(name).map(|part| part.as_str()));
        let is_marked = part("before").or(part("after")).is_some() || lower[bytes.clone()].contains(':');
        let runs_on = lower[bytes.end..].starts_with(|c: char| c.is_ascii_alphanumeric() || c == '%');
        if !is_marked || runs_on || splits_word(lower, bytes.start) {
            return None;
        }
        let written = part("hour")?;
        let hour = written.parse().ok().or_else(|| Some(meaning(written, |language| language.dates.numbers)? as i8))?;
        let minute = part("minute").or(part("late")).map_or(0, |minute| minute.parse().unwrap_or(30));
        // A half of the day that is named elsewhere may be another word: "I am".
        let is_am = part("after").is_some_and(|mark| BEFORE_NOON.is_in(mark))
            || BEFORE_NOON.find_all(lower).any(|word| word.len() > 2);
        let hour = match hour {
            12 if is_am && part("after") == Some("am") => 0,
            1..12 if AFTER_NOON.is_in(lower) && !is_am => hour + 12,
            1..=LAST_LIKELY_PM if !is_am && !written.starts_with('0') => hour + 12,
            _ => hour,
        };
        Some((Time::new(hour, minute, 0, 0).ok()?, bytes))
    })
}
