//! Ids of stored things, and digests of the ids that others give us.

use sha2::{Digest, Sha256};
use std::fmt;

/// A row that a caller can name.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Id {
    Message(i64),
    Memory(i64),
    Session(i64),
    Node(i64),
}

const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const LENGTH: usize = 8;
/// How many digits after a full stop name one clause of an item.
pub const MARK_LENGTH: usize = 4;
const MASK: u64 = (1 << (5 * LENGTH)) - 1;
// Multiplying by an odd number shuffles ids without collisions, so a mistyped or guessed id names
// nothing rather than the next row.
const SHUFFLE: u64 = 0x9e_3779_b97f;
const UNSHUFFLE: u64 = inverse(SHUFFLE);

const fn inverse(odd: u64) -> u64 {
    let (mut guess, mut round) = (odd, 0);
    while round < 5 {
        guess = guess.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(guess)));
        round += 1;
    }
    guess
}

impl Id {
    /// The form kept in columns that can point into several tables.
    pub fn packed(self) -> i64 {
        match self {
            Self::Message(row) => row << 2,
            Self::Memory(row) => row << 2 | 1,
            Self::Session(row) => row << 2 | 2,
            Self::Node(row) => row << 2 | 3,
        }
    }

    pub fn unpack(packed: i64) -> Self {
        [Self::Message, Self::Memory, Self::Session, Self::Node][(packed & 3) as usize](packed >> 2)
    }

    pub fn message(self) -> Option<i64> {
        if let Self::Message(row) = self { Some(row) } else { None }
    }

    pub fn memory(self) -> Option<i64> {
        if let Self::Memory(row) = self { Some(row) } else { None }
    }

    pub fn session(self) -> Option<i64> {
        if let Self::Session(row) = self { Some(row) } else { None }
    }

    pub fn node(self) -> Option<i64> {
        if let Self::Node(row) = self { Some(row) } else { None }
    }

    /// Reads an id as printed, also with the brackets or quotes that a model copies along.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim_matches(|c: char| !c.is_alphanumeric()).to_ascii_lowercase();
        // The agenda shows a part of a message as its id and the byte at which that starts.
        let text = text.split_once('-').filter(|(_, byte)| byte.parse::<u16>().is_ok()).map_or(&*text, |(id, _)| id);
        let is_mark = |mark: &str| mark.len() == MARK_LENGTH && mark.bytes().all(|byte| byte.is_ascii_hexdigit());
        let text = text.split_once('.').filter(|(_, mark)| is_mark(mark)).map_or(text, |(id, _)| id);
        let digit = |byte| ALPHABET.iter().position(|&letter| letter == byte);
        let shuffled = text.bytes().try_fold(0u64, |sum, byte| Some(sum << 5 | digit(byte)? as u64))?;
        (text.len() == LENGTH).then(|| Self::unpack((shuffled.wrapping_mul(UNSHUFFLE) & MASK) as i64))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let shuffled = (self.packed() as u64).wrapping_mul(SHUFFLE);
        (0..LENGTH)
            .rev()
            .try_for_each(|place| write!(out, "{}", ALPHABET[(shuffled >> (5 * place)) as usize & 31] as char))
    }
}

impl serde::Serialize for Id {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]).map(|nibble| ALPHABET[nibble as usize] as char).collect()
}

/// SHA-256 of the parts, in hex. Each part's length goes in too, so parts cannot run together.
pub fn fingerprint(parts: &[&str]) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    hex(&hash.finalize())
}

/// What identifies a message within its scope, and outlives it in a tombstone.
pub fn digest(session: &str, source: &str) -> String {
    fingerprint(&[session, source])[..24].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printed_id_reads_back() {
        for row in [1, 2, 77, 1_000_000, 1 << 37] {
            for id in [Id::Message(row), Id::Memory(row), Id::Session(row), Id::Node(row)] {
                assert_eq!(Id::parse(&id.to_string()), Some(id));
                assert_eq!(Id::parse(&format!(" [{}]", id.to_string().to_uppercase())), Some(id));
            }
        }
    }

    #[test]
    fn other_text_is_no_id() {
        for text in ["", "abc", "abcdefghj", "uuuuuuuu", "日本語日本語日本"] {
            assert_eq!(Id::parse(text), None);
        }
    }
}
