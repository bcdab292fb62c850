//! The one error type. Callers decide on its [`Code`], never on its text.

use language::text;
use serde::{Deserialize, Serialize};

pub type Result<T> = std::result::Result<T, Error>;

/// Stable across releases: it reaches JS as `error.code`.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    InvalidInput,
    InvalidConfig,
    /// Past a limit in `limits.rs`.
    TooLarge,
    /// Also what a caller gets for an item in someone else's scope.
    NotFound,
    Forbidden,
    /// Another process holds the write lock.
    StoreBusy,
    StoreDamaged,
    /// Written by a later version of Keepsake.
    StoreNewer,
    /// The disk is full, read-only or failing.
    StoreUnavailable,
    Timeout,
    Closed,
    #[default]
    #[serde(other)]
    Internal,
}

impl Code {
    pub(crate) fn is_callers_fault(self) -> bool {
        matches!(self, Self::InvalidInput | Self::TooLarge | Self::NotFound | Self::Forbidden)
    }
}

#[derive(Clone, Debug, Deserialize, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    #[serde(default)]
    pub code: Code,
    pub message: String,
}

impl Error {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(Code::InvalidInput, message)
    }

    pub(crate) fn internal(message: impl ToString) -> Self {
        Self::new(Code::Internal, message.to_string())
    }

    pub(crate) fn forbidden(message: impl Into<String>) -> Self {
        Self::new(Code::Forbidden, message)
    }

    /// For an id that names no `thing` which the caller may see.
    pub(crate) fn no_such(thing: &str, id: &str) -> Self {
        Self::new(Code::NotFound, format!("no {thing} has the id \"{}\"", text::escape(&text::clip(id, 40))))
    }

    /// Says where in the input the fault lies.
    pub(crate) fn at(self, place: impl std::fmt::Display) -> Self {
        Self::new(self.code, format!("{place}: {}", self.message))
    }

    /// Classifies a SQLite failure by its result code.
    pub fn sqlite(result_code: i32, message: &str) -> Self {
        let code = match result_code & 0xff {
            5 | 6 => Code::StoreBusy,
            11 | 26 => Code::StoreDamaged,
            3 | 8 | 10 | 13 | 14 => Code::StoreUnavailable,
            _ => Code::Internal,
        };
        Self::new(code, format!("the store failed: {message}"))
    }
}
