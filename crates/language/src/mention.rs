//! A date as it is found in a text.

use jiff::civil::Date;
use std::ops::Range;

/// A run of days, and the bytes that name it.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub first: Date,
    pub last: Date,
    pub bytes: Range<usize>,
}

#[cfg(test)]
impl Mention {
    /// As tests write it.
    pub fn days(&self) -> String {
        if self.first == self.last { self.first.to_string() } else { format!("{}..{}", self.first, self.last) }
    }
}

/// Which way to look for a weekday or a month that comes without a year.
#[derive(Clone, Copy, PartialEq)]
pub enum Tense {
    Past,
    Future,
}
