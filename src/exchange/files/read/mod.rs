//! From a file to entries, one at a time. Nothing here touches the store.
//!
//! To add a format, write a file with its `Format`, and name it in `formats!` below.

mod cache;
mod chats;
mod dates;
mod detect;
mod frames;
mod keepsake;
mod markdown;
mod memories;
pub mod options;
mod text;

use super::own::line::Line;
use crate::{
    Result,
    memory::remember::imported::{Chat, Imported},
    model::ports::{Files, Millis},
};
use clap::ValueEnum;
use frames::Frames;
use jiff::tz::TimeZone;
use options::Import;
use schemars::JsonSchema;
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
    Markdown = markdown::FORMAT,
    Memoryrelay = memories::MEMORYRELAY,
    MemoryrelayCache = cache::FORMAT,
    Mem0 = memories::MEM0,
    Chatgpt = chats::CHATGPT,
    Claude = chats::CLAUDE,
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

fn has(record: &Value, key: &str) -> bool {
    record.get(key).is_some()
}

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

impl<'a> Input<'a> {
    /// Gives each record of a JSON file to `read`.
    fn records(&'a self, mut read: impl FnMut(Value) -> Result<Vec<Entry>> + 'a) -> Entries<'a> {
        Box::new(Frames::new(Text::new(self)).map(move |frame| {
            let (place, record) = frame?;
            let entries = record.and_then(&mut read).unwrap_or_else(|fault| vec![Entry::Bad(fault.message)]);
            Ok(entries.into_iter().map(|entry| (place, entry)).collect())
        }))
    }

    pub fn open(&'a self) -> Result<(Source, Entries<'a>)> {
        let source = detect::source(self)?;
        Ok((source, (FORMATS[source as usize].1.read)(self)?))
    }
}
