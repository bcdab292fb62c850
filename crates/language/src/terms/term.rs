//! What is indexed and looked up.

/// The hash of a normalised word. Stores keep these, so the function must not change.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Term(pub u32);

impl Term {
    pub(super) fn of(word: &str) -> Self {
        let fnv = word
            .bytes()
            .fold(0xcbf2_9ce4_8422_2325u64, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        Self((fnv ^ (fnv >> 32)) as u32)
    }
}

/// How much a term says.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Grain {
    Word,
    /// A bigram: two neighbouring characters of a script without spaces: a word, or the seam between two.
    Pair,
    /// A single such character, or part of an identifier.
    Piece,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub term: Term,
    pub grain: Grain,
    /// As it was written, for explanations.
    pub word: String,
}
