//! Finds a few hundred short strings in one pass, in any ASCII case.
//!
//! An Aho-Corasick automaton would do, but building one in cold wasm holds up the gateway for tens of
//! milliseconds. These tables fill in microseconds, and are no slower to search.

use std::ops::Range;

const BUCKETS: usize = u64::BITS as usize;
/// How many leading bytes pick the buckets to try.
const DEPTH: usize = 4;
/// How many positions are filtered at a time.
const BLOCK: usize = 16;

const HASHES: usize = 1 << 16;

/// Of the first three bytes, whatever their case.
#[inline(always)]
fn hash(bytes: [u8; 4]) -> usize {
    ((u32::from_le_bytes(bytes) & 0x00df_dfdf).wrapping_mul(0x9e37_79b1) >> (u32::BITS - HASHES.ilog2())) as usize
}

pub struct Triggers<T> {
    /// Strings that start alike share a bucket.
    buckets: Vec<Vec<(&'static str, T)>>,
    /// For each position and byte, a bit for every bucket with a string that allows that byte there.
    masks: [[u64; 256]; DEPTH],
    /// 1 at the [`hash`] of every three bytes that a string of two or more may open with.
    openings: Box<[u8; HASHES]>,
    /// 1 at each string of one byte.
    singles: [u8; 256],
}

impl<T: Copy> Triggers<T> {
    pub fn new(mut entries: Vec<(&'static str, T)>) -> Triggers<T> {
        // A short string allows any byte past its end, so beside longer ones it would let most text through.
        let depth = |(string, _): &(&str, T)| string.len().min(DEPTH);
        entries.sort_by_key(|entry| (depth(entry), entry.0));
        let size = entries.len().div_ceil(BUCKETS - DEPTH);
        let alike = entries.chunk_by(|a, b| depth(a) == depth(b));
        let buckets: Vec<_> = alike.flat_map(|entries| entries.chunks(size)).map(<[_]>::to_vec).collect();
        let mut masks = [[0; 256]; DEPTH];
        let numbered =
            buckets.iter().enumerate().flat_map(|(number, bucket)| bucket.iter().map(move |entry| (number, entry.0)));
        for (number, string) in numbered {
            let bucket = 1 << number;
            for (position, masks) in masks.iter_mut().enumerate() {
                match string.as_bytes().get(position) {
                    Some(byte) => {
                        masks[usize::from(byte.to_ascii_lowercase())] |= bucket;
                        masks[usize::from(byte.to_ascii_uppercase())] |= bucket;
                    }
                    None => masks.iter_mut().for_each(|mask| *mask |= bucket),
                }
            }
        }
        let (mut openings, mut singles) = (Box::new([0; HASHES]), [0; 256]);
        for (string, _) in &entries {
            match *string.as_bytes() {
                [a, b, c, ..] => openings[hash([a, b, c, 0])] = 1,
                [a, b] => (0..=u8::MAX).for_each(|c| openings[hash([a, b, c, 0])] = 1),
                [a] => singles[usize::from(a)] = 1,
                [] => {}
            }
        }
        Triggers { buckets, masks, openings, singles }
    }

    /// Reports every occurrence, overlapping ones too, in the order of their starts.
    pub fn find(&self, text: &str, mut report: impl FnMut(Range<usize>, T)) {
        let bytes = text.as_bytes();
        let mut start = 0;
        while start < bytes.len() {
            let rest = &bytes[start..];
            let mut candidates = match rest.first_chunk() {
                Some(block) => self.candidates(block),
                None => self.candidates(&padded(rest)),
            };
            while candidates != 0 {
                self.try_at(bytes, start + candidates.trailing_zeros() as usize, &mut report);
                candidates &= candidates - 1;
            }
            start += BLOCK;
        }
    }

    #[inline(always)]
    fn buckets_for(&self, window: &[u8]) -> u64 {
        window.iter().zip(&self.masks).fold(u64::MAX, |all, (&byte, masks)| all & masks[usize::from(byte)])
    }

    /// A bit for each position where a string may start. It takes no branch, and being called often it is
    /// soon optimised, which V8 cannot do for a loop that is still running.
    #[inline(never)]
    fn candidates(&self, block: &[u8; BLOCK + DEPTH]) -> u32 {
        // Spelt out, as a build for size unrolls no loop. Measure before rewording it: LLVM vectorises
        // most other forms, which takes half as long again.
        macro_rules! bits {
            ($($at:literal)*) => { 0 $(| u32::from(self.opens(*block[$at..].first_chunk().expect("four bytes"))) << $at)* };
        }
        bits!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    }

    #[inline(always)]
    fn opens(&self, bytes: [u8; 4]) -> u8 {
        self.openings[hash(bytes)] | self.singles[usize::from(bytes[0])]
    }

    fn try_at(&self, bytes: &[u8], at: usize, report: &mut impl FnMut(Range<usize>, T)) {
        let Some(rest) = bytes.get(at..).filter(|rest| !rest.is_empty()) else { return };
        let mut buckets = self.buckets_for(rest);
        while buckets != 0 {
            for &(string, tag) in &self.buckets[buckets.trailing_zeros() as usize] {
                if rest.get(..string.len()).is_some_and(|found| found.eq_ignore_ascii_case(string.as_bytes())) {
                    report(at..at + string.len(), tag);
                }
            }
            buckets &= buckets - 1;
        }
    }
}

/// `bytes` are fewer than `N`.
fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut block = [0; N];
    block[..bytes.len()].copy_from_slice(bytes);
    block
}
