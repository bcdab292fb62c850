//! Keeps secrets out of text.
//!
//! One pass finds trigger strings (`scan`), and a small check looks around each. A check reads a bounded
//! stretch of text unless it finds a secret, which is then not read again, so time stays linear.

mod account;
mod armor;
mod assignment;
mod auth;
mod blocklist;
mod codes;
mod command;
mod finding;
mod guess;
mod header;
mod label;
mod labelled;
mod list;
mod login;
mod name;
mod number;
mod old_defaults;
mod patterns;
mod prose;
mod provider;
mod router;
mod scan;
mod shape;
mod share;
mod span;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod trigger;
mod url;
mod value;
mod wifi;
mod words;

use blocklist::Blocklist;
pub use blocklist::Rules;
pub use patterns::{MAX_PATTERN_CHARS, MAX_PATTERNS, Patterns};
use serde_json::Value;
use std::borrow::Cow;
pub use tree::{MAX_MESSAGE_CHARS, MAX_NESTING, Patch, UNSCREENED};

/// Replaces secrets with markers. The default has the built-in rules only, and costs nothing to make.
#[derive(Debug, Default)]
pub struct Screen {
    blocklist: Blocklist,
}

impl Screen {
    /// The built-in rules plus the user's case-insensitive patterns, whose matches become `[REDACTED]`.
    pub fn new(rules: &Rules) -> Screen {
        Screen { blocklist: Blocklist::new(rules) }
    }

    #[cfg(test)]
    fn of(patterns: &[&str]) -> Screen {
        Screen::new(&Rules { patterns: patterns.iter().map(|pattern| pattern.to_string()).collect(), key: None })
    }

    /// A sentence for each pattern that is not in force. The others still apply.
    pub fn problems(&self) -> &[String] {
        &self.blocklist.patterns.problems
    }

    /// The text with each secret replaced by `[REDACTED:kind]`; borrowed when there was none.
    pub fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        text::screen(&self.blocklist, text)
    }

    /// Screens every string in place, and masks each value whose key names a secret.
    pub fn json(&self, value: &mut Value) {
        tree::rewrite(&self.blocklist, value);
    }

    /// What to replace in a host transcript message. Thinking, binary data and bookkeeping are left alone.
    /// `None` if that is too much to list.
    pub fn message(&self, message: &Value) -> Option<Vec<Patch>> {
        tree::patches(&self.blocklist, message)
    }
}
