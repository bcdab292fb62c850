//! A choice of memories by what they are and where they are filed.

use super::memory::Tier;
use language::claim::Kind;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sort {
    #[default]
    Any,
    /// All but recorded decisions and patterns.
    Notes,
    Decisions,
    Patterns,
    /// Recorded decisions and patterns.
    Records,
}

#[derive(Clone, Copy, Default)]
pub struct Selection<'a> {
    pub sort: Sort,
    pub kind: Option<Kind>,
    pub project: Option<&'a str>,
    pub session: Option<i64>,
    pub session_only: Option<bool>,
    pub tier: Option<Tier>,
    pub min_importance: Option<f64>,
    /// Also what is no longer current.
    pub history: bool,
    /// If given, the sessions whose private memories may be seen.
    pub own_sessions: Option<&'a [i64]>,
}

impl Selection<'_> {
    pub fn of(sort: Sort) -> Self {
        Self { sort, ..Self::default() }
    }
}
