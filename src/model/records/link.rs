//! What joins two rows.

use crate::{
    Result,
    model::{
        id::Id,
        row::{FromRow, Row, record},
    },
};
use std::ops::Range;

pub const ADOPTED_BY: &str = "adopted_by";
pub const SUPERSEDED_BY: &str = "superseded_by";

record! {
    Tie {
        origin: Id,
        label: String,
        target: Id,
        /// A JSON object.
        metadata: Option<String>,
    }
}

impl Tie {
    pub fn new(origin: Id, label: &str, target: Id) -> Self {
        Self { origin, label: label.to_owned(), target, metadata: None }
    }
}

/// An entity's tie, mention or relation, in either direction.
pub struct Edge {
    pub origin: Id,
    pub label: String,
    pub target: Id,
    /// The item that states it.
    pub via: Option<Id>,
}

/// A message that a memory came from.
pub struct Source {
    pub message: i64,
    /// The id that the message was given to us with.
    pub id: String,
    /// The words that say it.
    pub evidence: String,
}

impl FromRow for Source {
    fn from_row(row: &mut Row) -> Result<Self> {
        let (message, id) = (row.take()?, row.take()?);
        let evidence: Option<Vec<u8>> = row.take()?;
        Ok(Self { message, id, evidence: String::from_utf8_lossy(&evidence.unwrap_or_default()).into_owned() })
    }
}

record! {
    /// What a memory states of two entities, by their names.
    Relation { from: String, label: String, to: String }
}

/// A memory that came from a message.
pub struct Derived {
    pub memory: Id,
    /// Where the message says it.
    pub bytes: Range<usize>,
}

impl FromRow for Derived {
    fn from_row(row: &mut Row) -> Result<Self> {
        Ok(Self { memory: row.take()?, bytes: row.take()?..row.take()? })
    }
}

record! {
    /// Advice that was tried, by the rows of three messages.
    Attempt { answer: i64, problem: i64, report: i64, worked: bool }
}
