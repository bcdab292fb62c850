//! A file as text, a piece at a time: in UTF-8, with `\n` at the end of each line.

use super::Input;
use crate::{Error, Result, model::limits};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};

const CHUNK: usize = 256 * 1024;
/// The detector is slow on all but ASCII, so it sees this many chunks from the first that has anything else.
const SAMPLE: usize = 2;
/// A domain that has the detector take Windows-1252 in a close call. Without one, a lone "ø" is read as Baltic.
const WESTERN: &[u8] = b"fr";
const NOT_TEXT: &str =
    "this is not a text file. If it is UTF-16 without a byte order mark, pass --encoding utf-16le or utf-16be";

pub struct Text<'a> {
    input: &'a Input<'a>,
    offset: u64,
    decoder: Option<Decoder>,
    ended: bool,
    after_return: bool,
    /// For `line`: the current chunk, and how much of it has been given out.
    held: (String, usize),
}

fn detect(input: &Input) -> Result<&'static Encoding> {
    let (mut detector, mut offset, mut sampled) = (EncodingDetector::new(Iso2022JpDetection::Deny), 0, 0);
    while sampled < SAMPLE {
        let bytes = input.files.read(input.path, offset, CHUNK)?;
        sampled += usize::from(detector.feed(&bytes, bytes.is_empty()));
        offset += bytes.len() as u64;
        if bytes.is_empty() {
            break;
        }
    }
    Ok(detector.guess(Some(WESTERN), Utf8Detection::Allow))
}

impl Input<'_> {
    /// What the user should know of how the file was decoded.
    pub fn decoding_remark(&self) -> Option<String> {
        let encoding = self.encoding.get()?;
        let name = encoding.name();
        if self.malformed.get() {
            return Some(format!("It was read as {name}, and bytes that are not valid in that became U+FFFD."));
        }
        let is_sure = self.options.encoding.is_some() || [UTF_8, UTF_16LE, UTF_16BE].contains(&encoding);
        (!is_sure).then(|| format!("It is not UTF-8, and was read as {name}. --encoding names another."))
    }
}

impl<'a> Text<'a> {
    pub fn new(input: &'a Input<'a>) -> Self {
        Self { input, offset: 0, decoder: None, ended: false, after_return: false, held: Default::default() }
    }

    /// The lines of a text that lies within the file.
    pub fn within(input: &'a Input<'a>, text: &str) -> Self {
        Self { ended: true, held: (text.replace("\r\n", "\n"), 0), ..Self::new(input) }
    }

    fn decode(&mut self, bytes: &[u8]) -> Result<String> {
        let input = self.input;
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            none => none.insert(input.encoding.get().map_or_else(|| detect(input), Ok)?.new_decoder()),
        };
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        let (.., malformed) = decoder.decode_to_string(bytes, &mut text, bytes.is_empty());
        input.encoding.set(Some(decoder.encoding()));
        input.malformed.update(|before| before || malformed);
        Ok(text)
    }

    pub fn chunk(&mut self) -> Result<Option<String>> {
        if self.ended {
            return Ok(None);
        }
        let (bytes, first) = (self.input.files.read(self.input.path, self.offset, CHUNK)?, self.offset == 0);
        let text = self.decode(&bytes)?;
        (self.offset, self.ended) = (self.offset + bytes.len() as u64, bytes.is_empty());
        self.input.position.set(self.offset);
        let is_binary = |byte: &u8| matches!(byte, 0..=8 | 14..=25);
        if first && text.trim_end_matches('\0').bytes().filter(is_binary).count() > 2 + text.len() / 100 {
            return Err(Error::input(NOT_TEXT));
        }
        let rest = text.strip_prefix('\n').filter(|_| self.after_return).unwrap_or(&text);
        self.after_return = text.ends_with('\r');
        // Files that were joined have a byte order mark in the middle. Old editors end a file with Ctrl-Z.
        Ok(Some(rest.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\0', '\u{1a}'], "")))
    }

    /// The next line without its end. What lies past the limit of a message is left off: it will be refused anyway.
    pub fn line(&mut self) -> Result<Option<String>> {
        let mut line = String::new();
        loop {
            let rest = &self.held.0[self.held.1..];
            let end = rest.find('\n');
            if line.len() <= limits::MESSAGE.most {
                line.push_str(&rest[..end.unwrap_or(rest.len())]);
            }
            if let Some(end) = end {
                self.held.1 += end + 1;
                return Ok(Some(line));
            }
            let chunk = self.chunk()?;
            let ended = chunk.is_none();
            self.held = (chunk.unwrap_or_default(), 0);
            if ended {
                return Ok(Some(line).filter(|line| !line.is_empty()));
            }
        }
    }
}
