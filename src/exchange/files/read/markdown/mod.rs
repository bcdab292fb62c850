//! MEMORY.md and daily notes: each block becomes a memory, with its headings as context and its day.

mod blocks;
mod lines;
mod marks;
mod outline;
mod profile;
mod stamp;
mod struck;
mod tidy;
mod voice;

use super::{Entries, Entry, Input, Place, dates::Calendar, pattern, text::Text};
use crate::{
    Result,
    exchange::files::paths,
    memory::remember::{
        imported::{Imported, Standing},
        notes::Note,
    },
    model::{id, ports::Millis, records::memory::Origin, time::MINUTE},
};
use blocks::{Block, Item};
use language::{
    notes::{is_date_field, names_a_subject, starts_with_owner},
    text,
};
use marks::Marks;
use outline::{FileKind, Heading};
use pulldown_cmark::HeadingLevel;
use regex::Regex;
use serde_json::Map;
use std::{collections::HashSet, sync::LazyLock};
use tidy::Tidy;
use voice::{About, Voice};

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

fn is_of_owner(text: &str) -> bool {
    starts_with_owner(text) || text.starts_with("The user")
}

/// `text` after those of `labels` that say what it is about.
fn in_context<'a>(labels: impl Iterator<Item = &'a str>, text: &str) -> String {
    let context = labels.filter(|label| names_a_subject(label)).collect::<Vec<_>>().join(" > ");
    let gap = if text.starts_with("```") { "\n" } else { " " };
    if context.is_empty() { text.to_owned() } else { format!("{context}:{gap}{text}") }
}

/// Takes off what the host adds to a daily note that it promotes to MEMORY.md. The note keeps its own day.
fn without_source(item: &mut Item) {
    static SOURCE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r" (?:\[score=[0-9.]+ [^\]]*source=([^\]]+)\]|Source: (\S+)#L[0-9]+-L[0-9]+)$"));
    let Some(found) = SOURCE.captures(&item.text) else { return };
    let length = item.text.len() - found[0].len();
    item.day = found.get(1).or(found.get(2)).map(|source| source.as_str().to_owned());
    item.text.truncate(length);
}

/// A block, or the part of one that does or does not hold.
struct Part<'a> {
    line: usize,
    within: &'a [String],
    words: &'a str,
    bare_date: &'a str,
    time: Option<Millis>,
    standing: Standing,
    /// The block as it stands in the file, if this is all of it.
    whole: Option<&'a Item>,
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

    /// Of two notes with one time the later holds, so each is a millisecond on.
    fn next_time(&mut self, time: Option<Millis>) -> Millis {
        let input = self.calendar.input;
        let at = time.unwrap_or(input.modified).min(input.now - MINUTE);
        self.run = (at, if self.run.0 == at { (self.run.1 + 1).min(MINUTE) } else { 0 });
        at + self.run.1
    }

    fn entry(&mut self, part: Part) -> Entry {
        let (Part { within, words, .. }, at) = (&part, self.next_time(part.time));
        let named = || self.outline.iter().filter(|heading| !heading.label.is_empty());
        let headings = || named().map(|heading| heading.label.as_str());
        let sections = named().filter(|heading| !heading.is_title).map(|heading| heading.label.as_str());
        let labels: Vec<&str> = sections.chain(within.iter().map(String::as_str)).collect();
        // A line of a log has a day of its own, and is no part of the sentence above it.
        let is_logged = part.whole.is_some_and(|whole| whole.text.starts_with('['));
        let stands_alone = (within.is_empty() || is_logged) && is_of_owner(words);
        let has_subject = !stands_alone && labels.iter().any(|label| names_a_subject(label));
        let about = self.voice.as_mut().map_or(About::User, |voice| voice.about(&labels, has_subject, words));
        let mut text = match has_subject {
            true => in_context(labels.iter().copied(), &format!("{}{words}", part.bare_date)),
            false if self.is_profile || self.voice.is_some() => profile::as_sentence(words)
                .filter(|_| about == About::User && (self.is_profile || !labels.is_empty()))
                .unwrap_or_else(|| (*words).to_owned()),
            false => (*words).to_owned(),
        };
        let (mut standing, mut origin) = (part.standing, Origin::User);
        match about {
            About::AssistantsName => return Entry::Skipped("the assistant's own name", 1),
            About::Assistant => {
                (text, origin) = (format!("The assistant wrote of itself: {text}"), Origin::Assistant);
                standing = if standing == Standing::Current { Standing::OfAssistant } else { standing };
            }
            About::User => {}
        }
        match standing {
            Standing::Current | Standing::OfAssistant => drop(self.held.insert(id::digest("", &text))),
            _ if self.held.contains(&id::digest("", &text)) => standing = Standing::Past,
            _ => {}
        }
        let earlier = part.whole.map(|whole| match whole.within.is_empty() && starts_with_owner(&whole.text) {
            true => whole.text.clone(),
            false => in_context(headings().chain(whole.within.iter().map(String::as_str)), &whole.text),
        });
        let heading = headings().collect::<Vec<_>>().join(" > ");
        // The title of MEMORY.md would have all of its notes found by the assistant's name.
        let keys = named().filter(|heading| !heading.is_title || self.file == FileKind::Daily);
        let source = format!("{}:{}", paths::name(self.calendar.input.path), part.line);
        let mut metadata = Map::from_iter([("imported_from".to_owned(), source.into())]);
        metadata.extend((!heading.is_empty()).then(|| ("heading".to_owned(), heading.into())));
        Entry::Note(Box::new(Imported {
            earlier_wording: earlier.filter(|earlier| *earlier != text),
            note: Note { text, metadata, ..Note::default() },
            origin,
            about: String::new(),
            context: keys.map(|heading| heading.label.as_str()).collect::<Vec<_>>().join(" > "),
            at,
            dated: part.time.is_some(),
            updated: None,
            standing,
        }))
    }

    /// The time that a note has from what stands around it.
    fn outer_time(&self, item: &Item) -> Result<Option<Millis>> {
        let marked = item.day.iter().map(|day| day_in(&self.calendar, day));
        let bullets = item.within.iter().rev().map(|label| Ok(stamp::split(&self.calendar, label)?.time));
        let headings = self.outline.iter().rev().map(|heading| &heading.time).chain([&self.day]).cloned();
        marked.chain(bullets).chain(headings).find_map(Result::transpose).transpose()
    }

    fn entries_of(&mut self, line: usize, item: &Item) -> Result<Vec<Entry>> {
        if self.is_profile && profile::is_unfilled(item) {
            return Ok(vec![Entry::Skipped("the template's own words, and empty fields", 1)]);
        }
        let stamped = stamp::split(&self.calendar, &item.text)?;
        let time = if stamped.time.is_some() { stamped.time } else { self.outer_time(item)? };
        let (within, struck): (Vec<_>, Vec<_>) = item.within.iter().map(|label| struck::label(label)).unzip();
        let (words, is_marked) = marks::unmarked(stamped.words);
        let is_under_past = self.outline.iter().any(|heading| heading.past)
            || struck.contains(&true)
            || within.iter().any(|label| marks::heads_past(label));
        let past = self.past || item.past || is_marked || is_under_past;

        let struck::Parts { current, former } = struck::split(&words);
        let of_former = if current.is_empty() { Standing::Withdrawn } else { Standing::Past };
        let of_current = if past { Standing::Withdrawn } else { Standing::Current };
        let parts = former.iter().map(|words| (words, of_former)).chain([(&current, of_current)]);
        let mut entries = Vec::new();
        for (words, standing) in parts.filter(|(words, _)| !words.is_empty()) {
            // The date may have been struck with the words.
            let inner = if former.is_empty() { None } else { Some(stamp::split(&self.calendar, words)?) };
            entries.push(self.entry(Part {
                line,
                within: &within,
                words: inner.as_ref().map_or(words, |inner| inner.words),
                bare_date: stamped.bare_date,
                time: inner.and_then(|inner| inner.time).or(time),
                standing,
                whole: former.is_empty().then_some(item),
            }));
        }
        Ok(entries)
    }

    fn add(&mut self, line: usize, mut item: Item) {
        self.at_start = false;
        self.outline.iter_mut().for_each(|heading| heading.used = true);
        without_source(&mut item);
        let entries = self.entries_of(line, &item).unwrap_or_else(|fault| vec![Entry::Bad(fault.message)]);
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
            match label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).count() {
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
