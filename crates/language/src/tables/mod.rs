//! The tables that a language fills in. Each has an empty default, so a language states only what it has.
//!
//! A *list* is words in lower case, separated by spaces. *Phrases* are separated by `|`, and may hold spaces.
//! `Messages`, `Prompts` and `Statements` are read in the languages that a text may be in, unless a field is one of
//! `classes`. There a word that starts with `-` is an ending. All else is read in all languages together.

mod dates;
#[cfg(test)]
mod example;
mod facts;
mod life;
mod search;
mod words;

pub use dates::{Dates, Form, Portion, Unit};
#[cfg(test)]
pub use example::Example;
pub use facts::{AffixRules, Authorship, Contraction, Facts, Play, WordRules};
pub use life::{Circle, Introductions, Plans, Reports, Requests};
pub use search::{Identity, Roots, Search, Stemming};
pub use words::{Messages, Notes, Prompts, Statements};

/// All that Keepsake knows of one language.
pub struct Language {
    pub identity: Identity,
    pub search: Search,
    pub roots: Roots,
    pub messages: Messages,
    pub prompts: Prompts,
    pub statements: Statements,
    pub notes: Notes,
    pub dates: Dates,
    pub plans: Plans,
    pub reports: Reports,
    pub introductions: Introductions,
    pub requests: Requests,
    pub facts: Facts,
    pub word_rules: WordRules,
    pub affix_rules: AffixRules,
    #[cfg(test)]
    pub examples: &'static [Example],
}

impl Language {
    pub const EMPTY: Self = Self {
        identity: Identity::EMPTY,
        search: Search::EMPTY,
        roots: Roots::EMPTY,
        messages: Messages::EMPTY,
        prompts: Prompts::EMPTY,
        statements: Statements::EMPTY,
        notes: Notes::EMPTY,
        dates: Dates::EMPTY,
        plans: Plans::EMPTY,
        reports: Reports::EMPTY,
        introductions: Introductions::EMPTY,
        requests: Requests::EMPTY,
        facts: Facts::EMPTY,
        word_rules: WordRules::EMPTY,
        affix_rules: AffixRules::EMPTY,
        #[cfg(test)]
        examples: &[],
    };

    /// Whether it has a script of its own, and `word` starts with a letter of that.
    pub fn is_script_of(&self, word: &str) -> bool {
        self.identity.letters.as_ref().is_some_and(|letters| word.starts_with(|c| letters.contains(&c)))
    }
}
