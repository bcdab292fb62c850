//! Keeps secrets out of text.
//!
//! One pass finds trigger strings (`scan`), and a small check looks around each. A check reads a bounded
//! stretch of text unless it finds a secret, which is then not read again, so time stays linear.

mod armor;
mod assignment;
mod blocklist;
mod command;
mod finding;
mod header;
mod label;
mod name;
mod number;
mod old_defaults;
mod pair;
mod patterns;
mod prose;
mod provider;
mod scan;
mod shape;
mod span;
#[cfg(test)]
mod tests;
mod tree;
mod trigger;
mod url;
mod words;

use blocklist::Blocklist;
pub use blocklist::Rules;
pub use patterns::Patterns;
use serde::Serialize;
use serde_json::Value;
use std::borrow::Cow;

/// A marker is a new word boundary, so one replacement can expose another. Screening repeats until nothing
/// changes, which is what makes it idempotent. Text that still changes after this many passes is masked whole.
const MAX_PASSES: usize = 8;
/// From this pass on whole words go, so that a pattern such as `\b\d` does not take one character a pass.
const WHOLE_WORDS_FROM: usize = 3;

/// Takes the place of what could not be screened. js/values.js has it too.
pub const UNSCREENED: &str = "[REDACTED:unscreened]";

/// Replaces secrets with markers. The default has the built-in rules only, and costs nothing to make.
#[derive(Debug, Default)]
pub struct Screen {
    blocklist: Blocklist,
}

/// One value to replace in a message.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Patch {
    /// Keys from the message down to the value, with array indices in decimal.
    pub path: Vec<String>,
    pub value: String,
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
        let mut text = Cow::Borrowed(text);
        for pass in 0..MAX_PASSES {
            let mut findings = scan::scan(&text);
            self.blocklist.find(&text, &mut findings);
            if pass >= WHOLE_WORDS_FROM {
                finding::widen(&text, &mut findings);
            }
            match finding::replace(&text, findings) {
                Some(screened) => text = Cow::Owned(screened),
                None => return text,
            }
        }
        Cow::Owned(finding::marker(finding::BLOCKED))
    }

    /// Screens every string in place, and masks each value whose key names a secret.
    pub fn json(&self, value: &mut Value) {
        tree::rewrite(self, value);
    }

    /// What to replace in a host transcript message. Thinking, binary data and bookkeeping are left alone.
    /// `None` if that is too much to list.
    pub fn message(&self, message: &Value) -> Option<Vec<Patch>> {
        tree::patches(self, message)
    }
}
