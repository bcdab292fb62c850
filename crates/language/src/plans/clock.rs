//! The time of day in a clause.

use crate::{
    script::splits_word,
    vocabulary::{Phrases, meaning},
};
use jiff::civil::Time;
use regex::{Captures, Regex};
use std::{ops::Range, sync::LazyLock};

static BEFORE_HOUR: Phrases = Phrases::new(|language| language.plans.before_hour);
static AFTER_HOUR: Phrases = Phrases::new(|language| language.plans.after_hour);
static HOUR_ENDINGS: Phrases = Phrases::new(|language| language.plans.hour_endings);
static AFTER_MINUTE: Phrases = Phrases::new(|language| language.plans.after_minute);
static HALF_BEFORE: Phrases = Phrases::new(|language| language.plans.half_before);
static HALF_AFTER: Phrases = Phrases::new(|language| language.plans.half_after);
static NOON: Phrases = Phrases::new(|language| language.plans.noon);
pub static BEFORE_NOON: Phrases = Phrases::new(|language| language.plans.before_noon);
pub static AFTER_NOON: Phrases = Phrases::new(|language| language.plans.after_noon);

/// Few appointments are at night, so an hour up to this one is in the afternoon unless something says otherwise.
const LAST_LIKELY_PM: i8 = 6;

static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
    let [before, after, ending, after_minute, half_before, half_after] =
        [&BEFORE_HOUR, &AFTER_HOUR, &HOUR_ENDINGS, &AFTER_MINUTE, &HALF_BEFORE, &HALF_AFTER].map(Phrases::source);
    let hour = "(?<hour>[0-9]+|十[一二]?|[两二三四五六七八九])(?:[:.](?<minute>[0-9]{2}))?";
    let late = format!("(?:(?<late>[0-9]{{2}})| (?<counted>[0-9]{{1,2}})(?:{after_minute}))?");
    let source = format!(
        "(?:(?<before>{before}) )?(?:(?<early>{half_before}) )?{hour}\
        (?:(?:(?<ending>{ending})| ?(?<after>{after})){late})?(?: ?(?<half>{half_after}))?"
    );
    Regex::new(&source).expect("a tested pattern")
});

/// Where the time ends. What seems to be a mark may be the start of the next word: "at 5 amid", "alle 5 ho".
fn end(lower: &str, found: &Captures) -> Option<usize> {
    let runs_on = |end: &usize| {
        splits_word(lower, *end) || lower[*end..].starts_with(|c: char| c.is_ascii_alphanumeric() || c == '%')
    };
    let digits = found.name("minute").or(found.name("hour"))?.end();
    [found.get_match().end(), digits].into_iter().find(|end| !runs_on(end))
}

fn read(undated: &str, lower: &str, found: &Captures) -> Option<(Time, Range<usize>)> {
    let bytes = found.get_match().start()..end(undated, found)?;
    let part = |name| found.name(name).filter(|part| part.end() <= bytes.end).map(|part| part.as_str());
    // "Friday 15.30" needs no mark.
    let follows_date =
        undated[..bytes.start].ends_with("  ") && part("minute").is_some_and(|m| m.ends_with(['0', '5']));
    let is_marked = ["before", "early", "ending", "after", "half"].into_iter().any(|name| part(name).is_some());
    if !(is_marked || follows_date || undated[bytes.clone()].contains(':')) || splits_word(undated, bytes.start) {
        return None;
    }
    let written = part("hour")?;
    let hour = written.parse().ok().or_else(|| Some(meaning(written, |language| language.dates.numbers)? as i8))?;
    let halved = if part("early").or(part("half")).is_some() { 30 } else { 0 };
    let minute = ["minute", "late", "counted"].into_iter().find_map(part).map_or(Ok(halved), str::parse).ok()?;
    // A half of the day that is named elsewhere may be another word: "I am".
    let is_am = part("after").is_some_and(|mark| BEFORE_NOON.is_in(mark))
        || BEFORE_NOON.find_all(lower).any(|word| word.len() > 2);
    let hour = match hour {
        12 if is_am && part("after") == Some("am") => 0,
        1..12 if AFTER_NOON.is_in_own(lower) && !is_am => hour + 12,
        1..=LAST_LIKELY_PM if !is_am && !written.starts_with('0') => hour + 12,
        _ => hour,
    };
    Some((Time::new(hour - i8::from(part("early").is_some()), minute, 0, 0).ok()?, bytes))
}

/// The first time in `undated`, and its bytes. That is `lower` with its dates blanked, and one of those may name the
/// half of the day: "tonight".
pub fn find(undated: &str, lower: &str) -> Option<(Time, Range<usize>)> {
    let written = CLOCK.captures_iter(undated).find_map(|found| read(undated, lower, &found));
    written.or_else(|| Some((Time::constant(12, 0, 0, 0), NOON.find(undated)?)))
}
