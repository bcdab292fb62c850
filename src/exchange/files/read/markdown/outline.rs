//! The headings above a note.

use super::{marks, struck};
use crate::{
    Result,
    exchange::files::read::{dates::Calendar, pattern},
    model::{ports::Millis, time},
};
use language::notes::is_generic_title;
use pulldown_cmark::HeadingLevel;
use regex::Regex;
use std::sync::LazyLock;

pub struct Heading {
    pub level: HeadingLevel,
    pub line: usize,
    /// Empty if it is only a date or a title such as "Memory".
    pub label: String,
    pub time: Result<Option<Millis>>,
    /// It names the file, or a part that the host made, and not what the notes are about.
    pub is_title: bool,
    /// What stands under it no longer holds.
    pub past: bool,
    pub used: bool,
}

/// What a file's name says of its first heading.
#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    /// MEMORY.md or USER.md.
    Main,
    Daily,
    /// The heading may be the only word on whom the notes are about.
    Other,
}

/// The time that `text` names, unless that is yet to come, and `text` as a label.
pub fn dated(calendar: &Calendar, text: &str) -> Result<(Option<Millis>, String)> {
    let (zone, now) = (calendar.input.zone, calendar.input.now);
    let informative = |text: &str| !is_generic_title(text);
    let Some(found) = calendar.find(text)? else {
        return Ok((None, if informative(text) { text.to_owned() } else { String::new() }));
    };
    let (before, after) = (&text[..found.bytes.start], &text[found.bytes.end..]);
    let time = found.at(zone).filter(|_| found.day <= time::date(now, zone));
    let keeps = time.is_none() || informative(before) || informative(after);
    Ok((time, if keeps { format!("{before}{}{after}", found.iso()) } else { String::new() }))
}

impl Heading {
    pub fn new(calendar: &Calendar, level: HeadingLevel, line: usize, text: &str) -> Self {
        static OF_HOST: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"^(?:Promoted From Short-Term Memory|Consolidated Memory|Global$)"));
        let (text, is_struck) = struck::label(text);
        let (time, label) = match dated(calendar, &text) {
            Ok((time, label)) => (Ok(time), label),
            Err(fault) => (Err(fault.at(format!("its heading on line {line}"))), String::new()),
        };
        let past = is_struck || marks::heads_past(&text);
        Self { level, line, label, time, is_title: OF_HOST.is_match(&text), past, used: false }
    }

    /// Whether it is the title of the file that it opens. `alone` says that no other heading has its level.
    pub fn is_title_of(&self, file: FileKind, alone: bool) -> bool {
        static OF_MEMORY: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"(?i)\b(?:memory|user)\.md\b|\bmemor(?:y|ies)\W*$|^\W*(?:long.term )?memor(?:y|ies) *[-–—:(]")
        });
        let is_dated = matches!(self.time, Ok(Some(_)));
        let is_top = self.level == HeadingLevel::H1;
        match file {
            _ if is_top && OF_MEMORY.is_match(&self.label) => true,
            FileKind::Main => is_top && alone,
            FileKind::Daily => is_top && (alone || is_dated),
            FileKind::Other => false,
        }
    }
}
