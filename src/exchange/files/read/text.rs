//! A file as text, a piece at a time: in UTF-8, with `\n` at the end of each line.

use super::Input;
use crate::{Error, Result, model::limits};
use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const CHUNK: usize = 256 * 1024;

pub struct Text<'a> {
    input: &'a Input<'a>,
    offset: u64,
    utf16: Option<Decoder>,
    after_return: bool,
    /// For `line`: the current chunk, and how much of it has been given out.
    held: (String, usize),
}

/// By the byte order mark, or else by where the zeros of UTF-16's Latin letters stand.
fn encoding(head: &[u8]) -> &'static Encoding {
    let zeros = |first: usize| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    match (Encoding::for_bom(head), zeros(0), zeros(1)) {
        (Some((encoding, _)), ..) => encoding,
        (_, even, odd) if odd > 8 * even && odd > head.len() / 20 => UTF_16LE,
        (_, even, odd) if even > 8 * odd && even > head.len() / 20 => UTF_16BE,
        _ => UTF_8,
    }
}

impl<'a> Text<'a> {
    pub fn new(input: &'a Input<'a>) -> Self {
        Self { input, offset: 0, utf16: None, after_return: false, held: Default::default() }
    }

    /// Only the bytes that are not UTF-8 are read as Windows-1252, as notes that several programs added to have both.
    fn decode(&mut self, mut bytes: &[u8]) -> String {
        let mut text = String::with_capacity(2 * bytes.len() + 16);
        if let Some(decoder) = &mut self.utf16 {
            self.offset += decoder.decode_to_string(bytes, &mut text, false).1 as u64;
            return text;
        }
        // A character that the chunk may cut in two is left for the next.
        if bytes.len() == CHUNK {
            bytes = &bytes[..(CHUNK - 3..CHUNK).rfind(|&at| bytes[at] >= 0xc0).unwrap_or(CHUNK)];
        }
        self.offset += bytes.len() as u64;
        for part in bytes.utf8_chunks() {
            text.push_str(part.valid());
            text.push_str(&WINDOWS_1252.decode_without_bom_handling(part.invalid()).0);
            self.input.legacy.update(|legacy| legacy || !part.invalid().is_empty());
        }
        text
    }

    pub fn chunk(&mut self) -> Result<Option<String>> {
        let (bytes, first) = (self.input.files.read(self.input.path, self.offset, CHUNK)?, self.offset == 0);
        if bytes.is_empty() {
            return Ok(None);
        }
        if first {
            self.utf16 = Some(encoding(&bytes)).filter(|&encoding| encoding != UTF_8).map(Encoding::new_decoder);
        }
        let text = self.decode(&bytes);
        self.input.position.set(self.offset);
        let is_binary = |byte: &u8| matches!(byte, 0..=8 | 14..=25);
        if first && text.trim_end_matches('\0').bytes().filter(is_binary).count() > 2 + text.len() / 100 {
            return Err(Error::input("this is not a text file"));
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
