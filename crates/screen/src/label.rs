//! What a label says of the value that follows it.

/// What a value must look like to be taken for a secret. The more innocent uses a label has, the more it asks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    /// Even a dictionary word.
    Anything,
    /// A run of at least this many words, or as `Anything`.
    Phrase(usize),
    /// As `Mixed` in a sentence; as `Anything` when assigned.
    Credential,
    /// Letters with digits or symbols.
    Mixed,
    /// Long, random, and neither a hash nor a UUID.
    Random,
    /// This many digits, at least and at most.
    Digits(usize, usize),
}

/// What a name such as `DB_PASSWORD` announces.
#[derive(Clone, Copy)]
pub struct Label {
    pub kind: &'static str,
    pub demand: Demand,
}

impl Label {
    pub fn takes_words(self) -> bool {
        matches!(self.demand, Demand::Anything | Demand::Phrase(_))
    }
}

pub const fn label(kind: &'static str, demand: Demand) -> Label {
    Label { kind, demand }
}

pub const PASSWORD: Label = label("password", Demand::Anything);
pub const MIXED_PASSWORD: Label = label("password", Demand::Mixed);
pub const PHRASE: Label = label("passphrase", Demand::Phrase(3));
pub const RECOVERY_PHRASE: Label = label("recovery-phrase", Demand::Phrase(12));
pub const API_KEY: Label = label("api-key", Demand::Credential);
pub const PIN: Label = label("pin", Demand::Digits(4, 12));
