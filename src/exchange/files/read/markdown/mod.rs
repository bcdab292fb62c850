//! MEMORY.md and daily notes: each block becomes a memory, with its headings as context and its day.

mod blocks;
mod tidy;

use super::{Entry, Format, Input, Place, Sign, dates::Calendar, text::Text};
use crate::{
    Result,
    exchange::files::paths,
    memory::remember::{imported::Imported, notes::Note},
    model::{
        ports::Millis,
        records::memory::Origin,
        time::{self, MINUTE},
    },
};
use blocks::Block;
use language::{
    notes::{is_date_field, is_generic_title, names_a_subject, starts_with_owner},
    text,
};
use pulldown_cmark::HeadingLevel;
use serde_json::Map;
use tidy::Tidy;

pub(super) const FORMAT: Format =
    Format { described: Some("Markdown notes"), sign: Sign::None, read: |input| Ok(Box::new(Notes::new(input)?)) };

/// A heading of so many words, with nothing under it, is a note itself.
const STATEMENT: usize = 3;

struct Heading {
    level: HeadingLevel,
    line: usize,
    /// Empty if it is only a date or a title such as "Memory".
    label: String,
    time: Result<Option<Millis>>,
    used: bool,
}

struct Notes<'a> {
    calendar: Calendar<'a>,
    tidy: Tidy<'a>,
    /// The day that the file's name or front matter gives.
    day: Result<Option<Millis>>,
    outline: Vec<Heading>,
    /// The time of the last note, and how many before it had the same.
    run: (Millis, Millis),
    entries: Vec<(Place, Entry)>,
}

impl<'a> Notes<'a> {
    fn new(input: &'a Input<'a>) -> Result<Self> {
        let (calendar, mut tidy) = (Calendar::new(input), Tidy::new(Text::new(input)));
        let fields = tidy.front_matter(Text::new(input))?;
        let entries = vec![(Place::default(), Entry::Skipped("front matter", usize::from(!fields.is_empty())))];
        let mut notes = Self { calendar, tidy, day: Ok(None), outline: Vec::new(), run: (0, 0), entries };
        let field = fields.iter().find(|field| is_date_field(field));
        // A file may also be filed as 2026/03/04.md.
        let (name, path) = (paths::name(input.path), input.path.replace('\\', "/"));
        let filed = path.rmatch_indices('/').nth(2).map_or(path.as_str(), |(at, _)| &path[at + 1..]);
        let filed = Some(filed).filter(|filed| filed.starts_with("20") && filed.get(4..5) == Some("/"));
        let places = [field.map(String::as_str), Some(name), filed];
        notes.day = places
            .into_iter()
            .flatten()
            .find_map(|text| notes.dated(text).map(|dated| dated.0).transpose())
            .transpose();
        Ok(notes)
    }

    /// The time that `text` names, unless that is yet to come, and `text` as a label.
    fn dated(&self, text: &str) -> Result<(Option<Millis>, String)> {
        let Input { zone, now, .. } = self.calendar.input;
        let informative = |text: &str| !is_generic_title(text);
        let Some(found) = self.calendar.find(text)? else {
            return Ok((None, if informative(text) { text.to_owned() } else { String::new() }));
        };
        let (before, after) = (&text[..found.bytes.start], &text[found.bytes.end..]);
        let time = found.at(zone).filter(|_| found.day <= time::date(*now, zone));
        let keeps = time.is_none() || informative(before) || informative(after);
        Ok((time, if keeps { format!("{before}{}{after}", found.iso()) } else { String::new() }))
    }

    /// A bullet of a log starts with its own day.
    fn leading_date(&self, text: &str) -> Option<Millis> {
        let start = text.trim_start_matches(['[', '(']);
        let start = &start[..start.floor_char_boundary(40)];
        let found = self.calendar.find(start).ok()?.filter(|found| found.bytes.start == 0)?;
        found.at(self.calendar.input.zone).filter(|&time| time <= self.calendar.input.now)
    }

    fn note(&mut self, line: usize, within: &[String], text: &str) -> Result<Entry> {
        let input = self.calendar.input;
        self.outline.iter_mut().for_each(|heading| heading.used = true);
        let mut times = self.outline.iter().rev().map(|heading| &heading.time).chain([&self.day]);
        let outer = times.find_map(|time| time.clone().transpose()).transpose()?;
        let time = std::iter::once(text)
            .chain(within.iter().rev().map(String::as_str))
            .find_map(|text| self.leading_date(text))
            .or(outer);
        // Of two notes with one time the later holds, so each is a millisecond on.
        let at = time.unwrap_or(input.modified).min(input.now - MINUTE);
        self.run = (at, if self.run.0 == at { (self.run.1 + 1).min(MINUTE) } else { 0 });

        let headings: Vec<&str> =
            self.outline.iter().map(|heading| heading.label.as_str()).filter(|label| !label.is_empty()).collect();
        let stands_alone = within.is_empty() && starts_with_owner(text);
        let needed = |label: &&str| !stands_alone && names_a_subject(label);
        let context = headings
            .iter()
            .copied()
            .chain(within.iter().map(String::as_str))
            .filter(needed)
            .collect::<Vec<_>>()
            .join(" > ");
        let gap = if text.starts_with("```") { "\n" } else { " " };
        let heading = headings.join(" > ");
        let mut metadata =
            Map::from_iter([("imported_from".to_owned(), format!("{}:{line}", paths::name(input.path)).into())]);
        metadata.extend((!heading.is_empty()).then(|| ("heading".to_owned(), heading.as_str().into())));
        let text = if context.is_empty() { text.to_owned() } else { format!("{context}:{gap}{text}") };
        Ok(Entry::Note(Box::new(Imported {
            note: Note { text, metadata, ..Note::default() },
            origin: Origin::User,
            about: String::new(),
            context: heading,
            at: at + self.run.1,
            dated: time.is_some(),
            updated: None,
        })))
    }

    fn add(&mut self, line: usize, within: &[String], text: &str) {
        let entry = self.note(line, within, text).unwrap_or_else(|fault| Entry::Bad(fault.message));
        self.entries.push((Place { line, record: 0 }, entry));
    }

    /// Ends the sections at `level` and below.
    fn close(&mut self, level: HeadingLevel) {
        while let Some(Heading { line, label, used, .. }) = self.outline.pop_if(|open| open.level >= level) {
            match label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).count() {
                _ if used || label.is_empty() => {}
                STATEMENT.. => self.add(line, &[], &label),
                _ => self.entries.push((Place::default(), Entry::Skipped("headings with nothing under them", 1))),
            }
        }
    }

    fn heading(&mut self, level: HeadingLevel, line: usize, text: &str) {
        self.close(level);
        let text = text::one_line(text.trim_end_matches([':', '：']));
        // Every note under it would repeat it.
        if text.len() > 500 {
            return self.add(line, &[], &text);
        }
        let (time, label) = match self.dated(&text) {
            Ok((time, label)) => (Ok(time), label),
            Err(fault) => (Err(fault.at(format!("its heading on line {line}"))), String::new()),
        };
        self.outline.push(Heading { level, line, label, time, used: false });
    }
}

impl Iterator for Notes<'_> {
    type Item = Result<Vec<(Place, Entry)>>;

    fn next(&mut self) -> Option<Self::Item> {
        let stretch = match self.tidy.stretch() {
            Ok(Some(stretch)) => stretch,
            Ok(None) => {
                self.close(HeadingLevel::H1);
                return (!self.entries.is_empty()).then(|| Ok(std::mem::take(&mut self.entries)));
            }
            Err(error) => return Some(Err(error)),
        };
        for (offset, block) in blocks::blocks(&stretch.text) {
            match block {
                Block::Heading(level, text) => self.heading(level, stretch.line_at(offset), &text),
                Block::Text { within, text } => self.add(stretch.line_at(offset), &within, &text),
                Block::Comment => self.entries.push((Place::default(), Entry::Skipped("HTML comments", 1))),
            }
        }
        Some(Ok(std::mem::take(&mut self.entries)))
    }
}
