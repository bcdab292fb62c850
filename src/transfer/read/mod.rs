//! From a file to entries, one at a time. Nothing here touches the store.

mod cache;
mod chats;
mod dates;
mod frames;
mod markdown;
mod memories;
mod text;

use super::{
    options::{Import, Source},
    own::{self, line::Line},
    paths,
};
use crate::{
    Error, Result,
    ports::{Files, Millis},
    remember::imported::{Chat, Imported},
};
use dates::Calendar;
use frames::Frames;
use jiff::tz::TimeZone;
use regex::Regex;
use serde_json::Value;
use std::{cell::Cell, sync::LazyLock};
use text::Text;

pub enum Entry {
    Note(Box<Imported>),
    Chat(Chat),
    Own(Box<Line>),
    /// So many things were left out on purpose, for this reason.
    Skipped(&'static str, usize),
    /// Something that the user should know.
    Remark(String),
    Bad(String),
}

/// Where an entry starts. Each count is from 1, and 0 where the file has no such thing.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub line: usize,
    pub record: usize,
}

/// After an `Err`, nothing more can be read.
pub type Entries<'a> = Box<dyn Iterator<Item = Result<Vec<(Place, Entry)>>> + 'a>;

/// A file, and all that is needed to read it.
pub struct Input<'a> {
    pub files: &'a dyn Files,
    pub path: &'a str,
    pub options: &'a Import,
    pub zone: &'a TimeZone,
    pub now: Millis,
    /// The time of whatever has none of its own.
    pub modified: Millis,
    /// How many bytes have been read.
    pub position: Cell<u64>,
    /// Some of them were not UTF-8.
    pub legacy: Cell<bool>,
}

/// So many records are looked at to tell the format.
const SAMPLE: usize = 50;
const NOT_NOTES: [&str; 9] = ["csv", "tsv", "html", "htm", "xml", "yaml", "yml", "rtf", "toml"];
const KNOWN: &str = "Keepsake reads its own export, Markdown notes, MemoryRelay's export and cache, mem0's JSON, \
                     and the conversations.json of ChatGPT and Claude";

fn format_of(record: &Value) -> Option<Source> {
    let has = |key: &str| record.get(key).is_some();
    Some(match () {
        () if record["type"] == own::line::HEADER || (has("type") && has("scope") && !has("content")) => {
            Source::Keepsake
        }
        () if has("mapping") => Source::Chatgpt,
        () if has("chat_messages") => Source::Claude,
        () if has("memory") || (has("content") && has("state")) => Source::Mem0,
        () if has("content") && !has("role") => Source::Memoryrelay,
        () => return None,
    })
}

impl<'a> Input<'a> {
    fn detect(&'a self) -> Result<Source> {
        static JSON: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"^\s*(\{\s*["'}]|\[\s*[{"]|\[\s*(null|\d+)\s*,|\[\s*\]\s*$)"#).expect("a tested pattern")
        });
        let (head, extension) = (Text::new(self).chunk()?.unwrap_or_default(), paths::extension(self.path));
        if JSON.is_match(&head) || ["json", "jsonl", "ndjson"].contains(&extension.as_str()) {
            return if head.trim().is_empty() { Err(Error::input("the file is empty")) } else { self.detect_json() };
        }
        if NOT_NOTES.contains(&extension.as_str()) {
            return Err(Error::input(format!("a .{extension} file cannot be imported. {KNOWN}")));
        }
        if head.contains(super::write::MARKDOWN_MARK) {
            return Err(Error::input(
                "this Markdown export is for reading, and would put every scope into the owner's. \
                 Import a JSON Lines export, or pass --format markdown",
            ));
        }
        Ok(Source::Markdown)
    }

    fn detect_json(&'a self) -> Result<Source> {
        let mut fault = None;
        for frame in Frames::new(Text::new(self)).take(SAMPLE) {
            let (place, record) = frame?;
            match record.as_ref().map(format_of) {
                Ok(Some(format)) => return Ok(format),
                Ok(None) => fault.get_or_insert_with(|| format!("its format is not known. {KNOWN}")),
                Err(why) => fault.get_or_insert_with(|| format!("line {}: {why}", place.line)),
            };
        }
        // A list with nothing in it is the same in every format.
        fault.map_or(Ok(Source::Memoryrelay), |fault| Err(Error::input(fault)))
    }

    /// Gives each record of a JSON file to `read`.
    fn records(&'a self, mut read: impl FnMut(Value) -> Result<Vec<Entry>> + 'a) -> Entries<'a> {
        Box::new(Frames::new(Text::new(self)).map(move |frame| {
            let (place, record) = frame?;
            let entries = record.and_then(&mut read).unwrap_or_else(|fault| vec![Entry::Bad(fault.message)]);
            Ok(entries.into_iter().map(|entry| (place, entry)).collect())
        }))
    }

    pub fn open(&'a self) -> Result<(Source, Entries<'a>)> {
        if paths::is_store(self.path) {
            return Err(Error::input("this is a Keepsake store. Export it, and import that file"));
        }
        let format = match (self.files.read(self.path, 0, 16)?.as_slice(), self.options.format) {
            ([b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, ..], _) => {
                return Err(Error::input("this is an archive. Unpack it, and import the files in it"));
            }
            (_, Some(format)) => format,
            (b"SQLite format 3\0", None) => Source::MemoryrelayCache,
            (_, None) => self.detect()?,
        };
        let calendar = Calendar::new(self);
        let entries = match format {
            Source::Markdown => Box::new(markdown::Notes::new(self, calendar)?),
            Source::MemoryrelayCache => cache::entries(self, calendar)?,
            Source::Keepsake => own::check::entries(Frames::new(Text::new(self))),
            Source::Chatgpt => self.records(move |record| chats::chatgpt(&record, &calendar)),
            Source::Claude => self.records(move |record| chats::claude(&record, &calendar)),
            Source::Memoryrelay | Source::Mem0 => {
                let mut reader = memories::Reader::new(format, calendar);
                self.records(move |record| reader.read(&record))
            }
        };
        Ok((format, entries))
    }
}
