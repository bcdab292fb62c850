//! Choosing memories by what they are and where they are filed.

use super::{
    Db,
    db::{IN_LIST, list, params},
    memories::{Kind, Memory, Tier, select},
    scopes::ScopeId,
};
use crate::{Result, ports::Cell};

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

    /// A condition on the table `m`, and its parameters.
    fn condition(&self, scopes: &[ScopeId]) -> (String, Vec<Cell>) {
        let sort = match self.sort {
            Sort::Any => "",
            Sort::Notes => " AND m.detail IS NULL",
            Sort::Decisions => " AND m.kind = 'decision'",
            Sort::Patterns => " AND m.kind = 'pattern'",
            Sort::Records => " AND m.kind IN ('decision', 'pattern') AND m.detail IS NOT NULL",
        };
        let status =
            if self.history { "NOT IN ('merged', 'revised')" } else { "IN ('active', 'pending_clarification')" };
        let (mut sql, mut cells) = (format!("m.scope {IN_LIST} AND +m.status {status}{sort}"), vec![list(scopes)]);
        let private = format!("(m.session_only = 0 OR m.session {IN_LIST})");
        for (clause, cell) in [
            ("m.project IS NOT NULL AND lower(m.project) = lower(?)", self.project.map(Cell::from)),
            ("m.kind = ?", self.kind.map(Cell::from)),
            ("m.session = ?", self.session.map(Cell::from)),
            ("m.session_only = ?", self.session_only.map(Cell::from)),
            ("coalesce(m.tier, 'warm') = ?", self.tier.map(Cell::from)),
            ("m.importance >= ?", self.min_importance.map(Cell::from)),
            (&private, self.own_sessions.map(list)),
        ] {
            if let Some(cell) = cell {
                sql = format!("{sql} AND {clause}");
                cells.push(cell);
            }
        }
        (sql, cells)
    }
}

impl Db<'_> {
    /// Newest first.
    pub async fn selected(
        self,
        scopes: &[ScopeId],
        which: Selection<'_>,
        limit: usize,
        offset: usize,
    ) -> Result<Vec<Memory>> {
        let (condition, cells) = which.condition(scopes);
        let sql = select(&format!("{condition} ORDER BY id DESC LIMIT ? OFFSET ?"));
        self.all(&sql, &[&cells[..], params![limit, offset]].concat()).await
    }

    /// Most important first.
    pub async fn foremost(self, scopes: &[ScopeId], which: Selection<'_>, limit: usize) -> Result<Vec<Memory>> {
        let (condition, cells) = which.condition(scopes);
        let order = "CASE tier WHEN 'hot' THEN 0 WHEN 'cold' THEN 2 ELSE 1 END, importance DESC, id DESC";
        self.all(&select(&format!("{condition} ORDER BY {order} LIMIT ?")), &[&cells[..], params![limit]].concat())
            .await
    }

    pub async fn count_selected(self, scopes: &[ScopeId], which: Selection<'_>) -> Result<usize> {
        let (condition, cells) = which.condition(scopes);
        self.one(&format!("SELECT count(*) FROM memory m WHERE {condition}"), &cells).await
    }

    pub async fn selected_passages(self, scopes: &[ScopeId], which: Selection<'_>) -> Result<Vec<i64>> {
        let (condition, cells) = which.condition(scopes);
        let sql = format!(
            "SELECT group_concat(p.id) FROM memory m CROSS JOIN passage p ON p.scope = m.scope AND p.item = m.id << 2 | 1
             WHERE {condition}"
        );
        self.joined_ids(&sql, &cells).await
    }
}
