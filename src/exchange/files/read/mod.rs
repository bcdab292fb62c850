//! From a file to entries, one at a time. Nothing here touches the store.
//!
//! To add a format, write a file with its `Format`, and name it in `formats!` below.

mod cache;
mod chats;
mod claude;
mod dates;
mod detect;
mod excerpt;
mod frames;
mod keepsake;
mod markdown;
mod memories;
pub mod options;
pub mod pages;
mod text;

use super::own::line::Line;
use crate::{
    Result,
    memory::remember::imported::{Chat, Imported},
    model::ports::{Files, Millis},
};
use clap::ValueEnum;
use encoding_rs::Encoding;
use frames::Frames;
use jiff::tz::TimeZone;
use options::Import;
use pages::Page;
use regex::Regex;
use schemars::JsonSchema;
use screen::Screen;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::cell::Cell;
use text::Text;

/// Declares `Source`, from which the command line and the API take their choices, and `FORMATS`, in the same order.
macro_rules! formats {
    ($($(#[$attribute:meta])* $source:ident = $format:path,)*) => {
        #[derive(Clone, Copy, Debug, Deserialize, Eq, JsonSchema, PartialEq, Serialize, ValueEnum)]
        #[serde(rename_all = "kebab-case")]
        pub enum Source { $($(#[$attribute])* $source),* }

        const FORMATS: &[(Source, Format)] = &[$((Source::$source, $format)),*];
    };
}

formats! {
    #[value(alias = "jsonl")]
    Keepsake = keepsake::FORMAT,
    #[value(alias = "md")]
    Markdown = MARKDOWN,
    Memoryrelay = memories::MEMORYRELAY,
    MemoryrelayCache = cache::FORMAT,
    Mem0 = memories::MEM0,
    Chatgpt = chats::CHATGPT,
    Claude = claude::FORMAT,
}

impl Source {
    pub fn word(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }
}

struct Format {
    /// Its words in "Keepsake reads …". `None` if those of another format cover it.
    described: Option<&'static str>,
    sign: Sign,
    read: for<'a> fn(&'a Input<'a>) -> Result<Entries<'a>>,
}

/// How a file is known to be of a format, if the user does not say.
enum Sign {
    /// By its path, or by its first `detect::HEAD` bytes.
    File(fn(&str, &[u8]) -> bool),
    /// By one of its first JSON records. Of the formats that a record fits, the one with the lowest rank is taken.
    Record { rank: u8, fits: fn(&Value) -> bool },
    /// It is any other text.
    None,
}

const MARKDOWN: Format = Format {
    described: Some("Markdown notes"),
    sign: Sign::None,
    read: |input| excerpt::read(input)?.map_or_else(|| markdown::read(input), Ok),
};

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a tested pattern")
}

fn has(record: &Value, key: &str) -> bool {
    record.get(key).is_some()
}

pub enum Entry {
    Note(Box<Imported>),
    Chat(Chat),
    Own(Box<Line>),
    /// So many things were left out on purpose, for this reason.
    Skipped(&'static str, usize),
    /// The whole file is left out, for this reason.
    PassedOver(&'static str),
    /// The records before it came as one answer of a service, which may have had more.
    Page(Page),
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
    pub screen: &'a Screen,
    /// The senders whom the host takes for the owner.
    pub owners: &'a [String],
    pub zone: &'a TimeZone,
    pub now: Millis,
    /// The time of whatever has none of its own.
    pub modified: Millis,
    /// How many bytes have been read.
    pub position: Cell<u64>,
    /// As the user named it, or as it was found at the first reading.
    pub encoding: Cell<Option<&'static Encoding>>,
    /// Some bytes were not valid in it.
    pub malformed: Cell<bool>,
}

impl<'a> Input<'a> {
    /// Another file, which says something about this one.
    fn beside(&self, path: &'a str) -> Self {
        Self { path, position: 0.into(), encoding: None.into(), malformed: false.into(), ..*self }
    }

    /// Gives each record of a JSON file to `read`.
    fn records(&'a self, mut read: impl FnMut(Value) -> Result<Vec<Entry>> + 'a) -> Entries<'a> {
        let mut frames = Frames::new(Text::new(self));
        Box::new(std::iter::from_fn(move || {
            let frame = frames.next();
            let pages: Vec<_> = frames.pages.drain(..).map(|page| (Place::default(), Entry::Page(page))).collect();
            let Some(frame) = frame else { return (!pages.is_empty()).then_some(Ok(pages)) };
            Some(frame.map(|(place, record)| {
                let entries = record.and_then(&mut read).unwrap_or_else(|fault| vec![Entry::Bad(fault.message)]);
                pages.into_iter().chain(entries.into_iter().map(|entry| (place, entry))).collect()
            }))
        }))
    }

    pub fn open(&'a self) -> Result<(Source, Entries<'a>)> {
        let source = detect::source(self)?;
        Ok((source, (FORMATS[source as usize].1.read)(self)?))
    }
}
