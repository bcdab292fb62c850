//! The date that a line of a log starts or ends with.

use crate::{
    Result,
    exchange::files::read::{dates::Calendar, pattern},
    model::{ports::Millis, time},
};
use language::notes::is_generic_title;
use regex::Regex;
use std::sync::LazyLock;

/// The text without its date, which would keep the rules from reading it.
pub struct Stamped<'a> {
    pub time: Option<Millis>,
    pub words: &'a str,
    /// A date without brackets, with what follows it. Under a heading such as "Birthdays" it is part of the note.
    pub bare_date: &'a str,
}

/// The time of a date that is not yet to come, and where it ends. Only a word such as a weekday may precede it.
fn leading(calendar: &Calendar, text: &str) -> Result<Option<(Millis, usize)>> {
    let (input, start) = (calendar.input, &text[..text.floor_char_boundary(50)]);
    if !start.contains(|c: char| c.is_ascii_digit()) {
        return Ok(None);
    }
    let found = match calendar.find(start) {
        Err(_) if !start.starts_with(|c: char| c.is_ascii_digit()) => None,
        found => found?,
    };
    let is_first = |before: &str| before.split_whitespace().count() <= 1 && is_generic_title(before);
    let found =
        found.filter(|found| is_first(&start[..found.bytes.start]) && found.day <= time::date(input.now, input.zone));
    Ok(found.and_then(|found| Some((found.at(input.zone)?, found.bytes.end))))
}

/// The time that is all of what stands in brackets. A month counts as its first day.
fn bracketed(calendar: &Calendar, inner: &str) -> Result<Option<Millis>> {
    static MONTH: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[0-9]{4}-[0-9]{2}$"));
    let inner = MONTH.replace(inner.trim(), "$0-01");
    Ok(leading(calendar, &inner)?.filter(|(_, end)| *end == inner.len()).map(|(time, _)| time))
}

/// It fails for a date that can be read in two ways.
pub fn split<'a>(calendar: &Calendar, text: &'a str) -> Result<Stamped<'a>> {
    static BRACKETS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [
            r"(?s)^[\[(](?<date>[^\])]{1,40})[\])](?:\s*[-–—:|.]+\s|[\s:：]*)\s*(?<words>\S.*)$",
            r"(?s)^(?<words>.*\S) +[\[(](?<date>[^\[(]{1,40})[\])]$",
        ]
        .map(pattern)
    });
    static NO_DATE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?i)^(?:(?:date )?(?:unknown|not available|unavailable)(?: date)?|no date|undated|n/a|\?+)$")
    });
    static GAP: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?<gap>\s*[:：|,;\t]\s*|\s*[-–—]+\s+|\s+)(?<first>\S)"));
    let mut stamped = Stamped { time: None, words: text, bare_date: "" };
    for found in BRACKETS.iter().filter_map(|brackets| brackets.captures(text)) {
        let Some(words) = found.name("words") else { continue };
        // In "Ines's birthday (1985-03-14)" the date is what the note says.
        if words.start() == 0 && text.ends_with(')') && !words.as_str().ends_with(['.', '!', '?']) {
            continue;
        }
        let time = bracketed(calendar, &found["date"])?;
        if time.is_some() || (words.start() > 0 && NO_DATE.is_match(&found["date"])) {
            return Ok(Stamped { time, words: words.as_str(), ..stamped });
        }
    }
    let start = text.trim_start_matches(['[', '(']);
    let Some((time, end)) = leading(calendar, start)? else { return Ok(stamped) };
    stamped.time = Some(time);
    // "2026-03-14 was wet" needs its date, and so does a range of days.
    let is_parted = |gap: &regex::Captures| match gap["gap"].trim() {
        "" | "," => gap["first"].starts_with(|c: char| c == '~' || (c.is_alphabetic() && !c.is_lowercase())),
        _ => !gap["first"].starts_with(|c: char| c.is_ascii_digit()),
    };
    if let Some(gap) = GAP.captures(&start[end..]).filter(|gap| start.len() == text.len() && is_parted(gap)) {
        (stamped.bare_date, stamped.words) = text.split_at(end + gap["gap"].len());
    }
    Ok(stamped)
}
