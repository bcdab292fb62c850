//! Finding the records of a JSON file: in a list, one to a line, or in a list within an object.
//!
//! A streaming parser stops at the first fault. This only finds where each record ends and leaves
//! parsing to serde, so the records after a broken one are still read.

use super::{
    Place,
    pages::{Page, Wrapper},
    text::Text,
};
use crate::{
    Error, Result,
    model::{json, limits},
};
use regex::{Captures, Regex};
use serde_json::Value;
use std::{borrow::Cow, sync::LazyLock};

/// The keys under which an outer object may have the list.
const LISTS: [&[u8]; 6] = [b"results", b"memories", b"data", b"items", b"conversations", b"relations"];
/// An object with one of these is a record itself.
const OWN_KEYS: [&[u8]; 4] = [b"content", b"memory", b"mapping", b"chat_messages"];
const CUT_OFF: &str = "the file is cut off, or a quote or a bracket is missing: nothing after this could be read";

pub type Frame = (Place, Result<Value>);

pub struct Frames<'a> {
    text: Text<'a>,
    chunk: Vec<u8>,
    at: usize,
    place: Place,
    /// How many blanks the line has had, as long as it has had nothing else.
    indent: Option<usize>,
    open_lists: usize,
    /// The object that the open list lies within, and how many lists are open around that.
    wrapper: Option<(Wrapper, usize)>,
    /// What each such object said of its list, once it has ended.
    pub pages: Vec<Page>,
    /// The last record was broken, so what is left of it is no new fault.
    in_debris: bool,
}

/// Whether a scan is within a string.
#[derive(Default)]
struct Quotes {
    open: bool,
    escaped: bool,
}

impl Quotes {
    /// Says whether `byte` belongs to a string. No string goes on past its line.
    fn take(&mut self, byte: u8) -> bool {
        let was_open = self.open;
        self.open = byte != b'\n' && (self.open != (byte == b'"' && !self.escaped));
        self.escaped = self.open && !self.escaped && byte == b'\\';
        was_open || self.open
    }
}

/// Without what JSON forbids and has only one meaning: a comma after the last item, and Python's `NaN`.
fn strict(text: &str) -> Cow<'_, str> {
    static LOOSE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"("(?:[^"\\]|\\.)*")|,(\s*[}\]])|NaN|-?Infinity"#).expect("a tested pattern"));
    LOOSE.replace_all(text, |found: &Captures| {
        found.get(1).or(found.get(2)).map_or("null", |kept| kept.as_str()).to_owned()
    })
}

fn parse(bytes: &[u8], mut place: Place) -> Frame {
    let text = String::from_utf8_lossy(bytes);
    let record = json::read(&text)
        .or_else(|_| json::read(&strict(&text)))
        .or_else(|_| serde_json::from_str(&text))
        .map_err(|error| {
            // Column 0 is the end of the line before.
            place.line +=
                if error.is_eof() { 0 } else { error.line().saturating_sub(1 + usize::from(error.column() == 0)) };
            let message = error.to_string();
            Error::input(format!("not valid JSON: {}", message.split(" at line ").next().unwrap_or_default()))
        });
    (place, record)
}

impl<'a> Frames<'a> {
    pub fn new(text: Text<'a>) -> Self {
        let place = Place { line: 1, record: 0 };
        Self {
            text,
            chunk: Vec::new(),
            at: 0,
            place,
            indent: Some(0),
            open_lists: 0,
            wrapper: None,
            pages: Vec::new(),
            in_debris: false,
        }
    }

    #[inline]
    fn peek(&mut self) -> Result<Option<u8>> {
        while self.at == self.chunk.len() {
            let Some(chunk) = self.text.chunk()? else { return Ok(None) };
            (self.chunk, self.at) = (chunk.into_bytes(), 0);
        }
        Ok(Some(self.chunk[self.at]))
    }

    #[inline]
    fn pass(&mut self, byte: u8) {
        self.at += 1;
        self.place.line += usize::from(byte == b'\n');
        self.indent = match byte {
            b'\n' => Some(0),
            b' ' | b'\t' => self.indent.map(|blanks| blanks + 1),
            _ => None,
        };
    }

    fn numbered(&mut self, line: usize) -> Place {
        self.place.record += 1;
        Place { line, ..self.place }
    }

    /// Reads an object, or the rest of `wrapper` after its list. Gives nothing for a wrapper.
    fn object(&mut self, wrapper: Option<Wrapper>) -> Result<Option<Frame>> {
        let outer = wrapper.is_some();
        // Pages that were collected in a list. The other keys may be a record's own there.
        let lists = if self.open_lists == 0 || outer { &LISTS[..] } else { &LISTS[..1] };
        let (line, mut indent) = (self.place.line, self.indent.filter(|_| !outer));
        let (mut bytes, mut size, mut depth) = (Vec::new(), 0usize, usize::from(outer));
        let (mut quotes, mut key, mut may_wrap) = (Quotes::default(), Vec::new(), self.wrapper.is_none());
        loop {
            let Some(byte) = self.peek()? else {
                self.open_lists = 0;
                return Ok(Some((self.numbered(line), Err(Error::input(CUT_OFF)))));
            };
            if size > 0 && indent.is_some() && self.indent == indent {
                match byte {
                    // Only the next record starts as far left as this one did, unless nothing is indented.
                    b'{' => break,
                    b'"' => indent = None,
                    _ => {}
                }
            }
            self.pass(byte);
            size = size.saturating_add(1);
            if size <= limits::RECORD.most {
                bytes.push(byte);
            }
            let opens = !quotes.open;
            match byte {
                _ if quotes.take(byte) => match byte {
                    b'"' if opens => key.clear(),
                    b'"' | b'\n' => {}
                    _ if depth == 1 && key.len() < 16 => key.push(byte),
                    _ => {}
                },
                b':' if depth == 1 => may_wrap &= !OWN_KEYS.contains(&key.as_slice()),
                b'[' if depth == 1 && may_wrap && lists.contains(&key.as_slice()) => {
                    self.wrapper = Some((wrapper.unwrap_or_default().up_to_list(&bytes, &key), self.open_lists));
                    self.open_lists += 1;
                    return Ok(None);
                }
                b'{' | b'[' => depth += 1,
                b'}' | b']' if depth == 1 => break,
                b'}' | b']' => depth -= 1,
                _ => {}
            }
        }
        if let Some(wrapper) = wrapper {
            self.pages.extend(wrapper.page(&bytes, |json| parse(json, Place::default()).1.ok()));
            return Ok(None);
        }
        if let Some((wrapper, _)) = &mut self.wrapper {
            wrapper.count(&bytes);
        }
        let place = self.numbered(line);
        let frame = limits::RECORD.check(size).map_or_else(|error| (place, Err(error)), |()| parse(&bytes, place));
        self.in_debris = frame.1.is_err();
        Ok(Some(frame))
    }

    /// Passes over a comment, or the fence around JSON that was copied from a chat.
    fn remark(&mut self) -> Result<()> {
        while let Some(byte) = self.peek()?.filter(|&byte| byte != b'\n') {
            self.pass(byte);
        }
        Ok(())
    }

    /// Passes over something that stands where a record should.
    fn stray(&mut self) -> Result<Option<Frame>> {
        let (line, mut quotes) = (self.place.line, Quotes::default());
        let ends: &[u8] = if self.open_lists > 0 { b",[]{\n" } else { b"[{\n" };
        while let Some(byte) = self.peek()?.filter(|&byte| quotes.take(byte) && byte != b'\n' || !ends.contains(&byte))
        {
            self.pass(byte);
        }
        Ok((!self.in_debris).then(|| (self.numbered(line), Err(Error::input("this is not a JSON object")))))
    }

    fn frame(&mut self) -> Result<Option<Frame>> {
        while let Some(byte) = self.peek()? {
            let frame = match byte {
                b'{' => self.object(None)?,
                b' ' | b'\t' | b'\n' | b',' | b'[' | b']' => {
                    self.pass(byte);
                    self.open_lists =
                        (self.open_lists + usize::from(byte == b'[')).saturating_sub(usize::from(byte == b']'));
                    match self.wrapper.take_if(|(_, around)| *around >= self.open_lists) {
                        Some((wrapper, _)) => self.object(Some(wrapper))?,
                        None => None,
                    }
                }
                b'/' | b'#' | b'`' if self.indent.is_some() => self.remark().map(|()| None)?,
                _ => self.stray()?,
            };
            if frame.is_some() {
                return Ok(frame);
            }
        }
        let unclosed = std::mem::take(&mut self.open_lists) > 0;
        Ok(unclosed.then(|| (Place { record: 0, ..self.place }, Err(Error::input(CUT_OFF)))))
    }
}

impl Iterator for Frames<'_> {
    type Item = Result<Frame>;

    fn next(&mut self) -> Option<Self::Item> {
        self.frame().transpose()
    }
}
