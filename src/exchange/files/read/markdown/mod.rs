//! MEMORY.md and daily notes: each block becomes a memory, with its headings as context and its day.

mod blocks;
mod entries;
mod lines;
mod marks;
mod outline;
mod profile;
mod stamp;
mod struck;
mod tidy;
mod voice;

use super::{Entries, Entry, Input, Place, dates::Calendar, text::Text};
use crate::{Result, exchange::files::paths, model::ports::Millis};
use blocks::{Block, Item};
use language::{notes::is_date_field, text};
use marks::Marks;
use outline::{FileKind, Heading};
use pulldown_cmark::HeadingLevel;
use std::collections::HashSet;
use tidy::Tidy;
use voice::Voice;

/// A heading of so many words, with nothing under it, is a note itself.
const STATEMENT: usize = 3;

/// The notes of a file.
pub fn read<'a>(input: &'a Input<'a>) -> Result<Entries<'a>> {
    // A file may also be filed as 2026/03/04.md.
    let (name, path) = (paths::name(input.path), input.path.replace('\\', "/"));
    let filed = path.rmatch_indices('/').nth(2).map_or(path.as_str(), |(at, _)| &path[at + 1..]);
    let filed = Some(filed).filter(|filed| filed.starts_with("20") && filed.get(4..5) == Some("/"));
    let calendar = Calendar::new(input);
    let day = [name].into_iter().chain(filed).find_map(|text| day_in(&calendar, text).transpose()).transpose();
    let name = name.to_lowercase();
    let file = match day {
        _ if ["memory.md", "user.md"].contains(&name.as_str()) => FileKind::Main,
        Ok(None) => FileKind::Other,
        _ => FileKind::Daily,
    };
    let notes = Notes::new(calendar, || Text::new(input), day)?;
    Ok(Box::new(Notes { file, is_profile: name == "user.md", voice: Voice::of(input), ..notes }))
}

/// The notes of some Markdown that lies within a file of another format.
pub fn within<'a>(input: &'a Input<'a>, text: &str, time: Option<Millis>) -> Result<Vec<Entry>> {
    let notes: Vec<_> =
        Notes::new(Calendar::new(input), || Text::within(input, text), Ok(time))?.collect::<Result<_>>()?;
    Ok(notes.into_iter().flatten().map(|(_, entry)| entry).collect())
}

fn day_in(calendar: &Calendar, text: &str) -> Result<Option<Millis>> {
    outline::dated(calendar, text).map(|(time, _)| time)
}

struct Notes<'a> {
    calendar: Calendar<'a>,
    tidy: Tidy<'a>,
    marks: Marks,
    file: FileKind,
    is_profile: bool,
    voice: Option<Voice>,
    /// The day that the file's name or front matter gives.
    day: Result<Option<Millis>>,
    /// The front matter says that none of it holds.
    past: bool,
    /// No heading and no note has come yet.
    at_start: bool,
    outline: Vec<Heading>,
    /// The time of the last note, and how many before it had the same.
    run: (Millis, Millis),
    /// The digests of the notes that hold. A struck copy further down does not withdraw them.
    held: HashSet<String>,
    entries: Vec<(Place, Entry)>,
}

impl<'a> Notes<'a> {
    fn new(calendar: Calendar<'a>, text: impl Fn() -> Text<'a>, day: Result<Option<Millis>>) -> Result<Self> {
        let mut tidy = Tidy::new(text(), calendar.input.screen);
        let fields = tidy.front_matter(text())?;
        let stated =
            fields.iter().find(|field| is_date_field(field)).and_then(|field| day_in(&calendar, field).transpose());
        Ok(Self {
            calendar,
            tidy,
            marks: Marks::default(),
            file: FileKind::Other,
            is_profile: false,
            voice: None,
            day: stated.map_or(day, |stated| stated.map(Some)),
            past: fields.iter().any(|field| marks::says_past(field)),
            at_start: true,
            outline: Vec::new(),
            run: (0, 0),
            held: HashSet::new(),
            entries: vec![(Place::default(), Entry::Skipped("front matter", usize::from(!fields.is_empty())))],
        })
    }

    fn add(&mut self, line: usize, item: Item) {
        self.at_start = false;
        self.outline.iter_mut().for_each(|heading| heading.used = true);
        let entries = self.entries_of(line, item).unwrap_or_else(|fault| vec![Entry::Bad(fault.message)]);
        self.entries.extend(entries.into_iter().map(|entry| (Place { line, record: 0 }, entry)));
    }

    fn skip(&mut self, why: &'static str) {
        self.entries.push((Place::default(), Entry::Skipped(why, 1)));
    }

    /// Ends the sections at `level` and below.
    fn close(&mut self, level: HeadingLevel) {
        while let Some(Heading { line, label, used, is_title, past, .. }) =
            self.outline.pop_if(|open| open.level >= level)
        {
            match language::text::lower_words(&label).count() {
                _ if used || label.is_empty() || (is_title && self.file != FileKind::Daily) => {}
                STATEMENT.. => self.add(line, Item { text: label, past, ..Item::default() }),
                _ => self.skip("headings with nothing under them"),
            }
        }
    }

    fn heading(&mut self, level: HeadingLevel, line: usize, text: &str, alone: bool) {
        self.close(level);
        let text = text::one_line(text.trim_end_matches([':', '：']));
        // Every note under it would repeat it.
        if text.len() > 500 {
            return self.add(line, Item { text, ..Item::default() });
        }
        let mut heading = Heading::new(&self.calendar, level, line, &text);
        heading.is_title |= (std::mem::take(&mut self.at_start) && heading.is_title_of(self.file, alone))
            || (self.is_profile && profile::is_section(&text));
        self.outline.push(heading);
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
        let blocks = self.marks.apply(blocks::blocks(&stretch.text));
        let tops = blocks.iter().filter(|(_, block)| matches!(block, Block::Heading(HeadingLevel::H1, _))).count();
        for (offset, block) in blocks {
            match block {
                Block::Heading(level, text) => self.heading(level, stretch.line_at(offset), &text, tops == 1),
                Block::Text(item) => self.add(stretch.line_at(offset), item),
                Block::Skipped(why) => self.skip(why),
                Block::Comment { .. } => {}
            }
        }
        Some(Ok(std::mem::take(&mut self.entries)))
    }
}
