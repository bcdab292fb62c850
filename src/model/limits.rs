//! Every stated limit. Each lies well above what people really bring.

use crate::{Code, Error, Result};
use std::num::NonZero;

pub struct Limit {
    pub what: &'static str,
    pub most: usize,
    pub unit: &'static str,
}

pub const MESSAGE: Limit = Limit { what: "the text of a message", most: 4_000_000, unit: "bytes" };
pub const NOTE: Limit = Limit { what: "the content of a memory", most: 50_000, unit: "characters" };
pub const METADATA: Limit = Limit { what: "the metadata of a memory", most: 10_240, unit: "bytes" };
pub const QUERY: Limit = Limit { what: "a search query", most: 100_000, unit: "bytes" };
pub const BATCH: Limit = Limit { what: "one call of observe", most: 100_000, unit: "messages" };
pub const NAME: Limit = Limit { what: "an id or a name", most: 1_000, unit: "bytes" };
pub const RESULTS: Limit = Limit { what: "the limit of a search", most: 1_000, unit: "hits" };
pub const TOOL_CALLS: Limit = Limit { what: "the tool calls of a message", most: 4_000_000, unit: "bytes" };
pub const WINDOW: Limit = Limit { what: "a window of recent messages", most: 10_000_000, unit: "tokens" };
pub const SESSIONS: Limit = Limit { what: "a list of sessions", most: 10_000, unit: "sessions" };
pub const FORM: Limit = Limit { what: "a form of the web page", most: 1_000_000, unit: "bytes" };
pub const KEY: Limit = Limit { what: "the key or category of a value", most: 200, unit: "characters" };
pub const VALUE: Limit = Limit { what: "a working or long-term value", most: 100_000, unit: "bytes" };
pub const LABEL: Limit = Limit { what: "a name, tag or relationship", most: 200, unit: "characters" };
pub const SLUG: Limit = Limit { what: "a project's slug", most: 100, unit: "characters" };
pub const TITLE: Limit = Limit { what: "a title", most: 500, unit: "characters" };
pub const AGENDA_ITEM: Limit = Limit { what: "the text of an item of the agenda", most: 400, unit: "characters" };
pub const TAGS: Limit = Limit { what: "a decision or pattern", most: 100, unit: "tags" };
pub const NOTES: Limit = Limit { what: "one call of memory_batch_store", most: 100, unit: "memories" };
pub const IDS: Limit = Limit { what: "a list of things to forget", most: 1_000, unit: "ids" };
pub const FORGETTING: Limit = Limit { what: "a topic, conversation or period to forget", most: 50_000, unit: "items" };
pub const REPLY: Limit = Limit { what: "a reply from MemoryRelay", most: 8_000_000, unit: "bytes" };
pub const RECORD: Limit =
    Limit { what: "one record or conversation of an imported file", most: 64_000_000, unit: "bytes" };
pub const SPOOL: Limit = Limit { what: "the queue on disk while PostgreSQL is away", most: 100_000, unit: "batches" };
pub const CALL: Limit = Limit { what: "the input of one call or tool", most: 64_000_000, unit: "characters" };
pub const STRING: Limit = Limit { what: "any one string in a call or tool", most: 8_000_000, unit: "characters" };
pub const EVENT: Limit =
    Limit { what: "a hook's event or a command", most: screen::MAX_MESSAGE_CHARS, unit: "characters" };
pub const NESTING: Limit = Limit { what: "the nesting of an input", most: screen::MAX_NESTING, unit: "levels" };
pub const QUEUE: Limit = Limit { what: "the queue for the store", most: 10_000, unit: "requests" };
pub const QUEUED: Limit = Limit { what: "the text in the queue for the store", most: 128_000_000, unit: "characters" };
pub const PATTERNS: Limit =
    Limit { what: "a list of regular expressions", most: screen::MAX_PATTERNS, unit: "patterns" };
pub const PATTERN: Limit = Limit { what: "a regular expression", most: screen::MAX_PATTERN_CHARS, unit: "characters" };

pub const ALL: &[&Limit] = &[
    &MESSAGE,
    &NOTE,
    &METADATA,
    &QUERY,
    &BATCH,
    &NAME,
    &RESULTS,
    &TOOL_CALLS,
    &WINDOW,
    &SESSIONS,
    &FORM,
    &KEY,
    &VALUE,
    &LABEL,
    &SLUG,
    &TITLE,
    &AGENDA_ITEM,
    &TAGS,
    &NOTES,
    &IDS,
    &FORGETTING,
    &SPOOL,
    &REPLY,
    &RECORD,
    &CALL,
    &STRING,
    &EVENT,
    &NESTING,
    &QUEUE,
    &QUEUED,
    &PATTERNS,
    &PATTERN,
];

impl Limit {
    pub fn check(&self, size: usize) -> Result<()> {
        if size <= self.most {
            return Ok(());
        }
        Err(Error::new(Code::TooLarge, format!("{}, not {size}", self.refusal())))
    }

    /// For an input that was not measured to its end.
    pub fn refusal(&self) -> Error {
        let Self { what, most, unit } = self;
        Error::new(Code::TooLarge, format!("{what} may have at most {most} {unit}"))
    }
}

/// How many chats anything is kept in memory for.
pub const CHATS: NonZero<usize> = NonZero::new(500).expect("not zero");
