//! A part of a message that is not its sender's own words.

use language::text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Document,
    Photo,
    Video,
    Recording,
    Forward,
    Quote,
    Thread,
    External,
}

/// What the heading of each sort starts with, and the other words that it is asked for by.
const HEADINGS: [(Sort, &str, &str); 8] = [
    (Sort::Document, "Document", "file attachment sent"),
    (Sort::Photo, "Photo", "picture image screenshot sent"),
    (Sort::Video, "Video", "clip sent"),
    (Sort::Recording, "Recording", "voice audio sent"),
    (Sort::Forward, "Forwarded message", "sent"),
    (Sort::Quote, "Quoted message", "reply"),
    (Sort::Thread, "Thread history", "earlier"),
    (Sort::External, "External content", "sent"),
];

const NAME_CHARS: usize = 120;

#[derive(Debug, PartialEq)]
pub struct Foreign {
    pub(super) sort: Sort,
    /// Such as a file's name, or `from Ines`.
    pub(super) name: String,
    pub text: String,
}

impl Foreign {
    /// As it is stored. The heading is part of the text, so it is searched, exported and forgotten with it.
    pub fn headed(&self) -> String {
        let start = HEADINGS.iter().find(|(sort, ..)| *sort == self.sort).map_or("", |(_, start, _)| start);
        let heading = format!("{start} {}", text::clip(&text::one_line(&self.name), NAME_CHARS));
        format!("{}:\n{}", heading.trim_end(), self.text).trim_end().to_owned()
    }
}

/// The heading of a stored part, unless that has been forgotten, and more words to find the part by.
pub fn heading(stored: &str) -> Option<(&str, &'static str)> {
    let line = stored.lines().next()?.strip_suffix(':')?;
    HEADINGS.iter().find(|(_, start, _)| line.starts_with(start)).map(|(_, _, keys)| (line, *keys))
}
