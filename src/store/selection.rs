//! Choosing memories by what they are and where they are filed.

use super::{
    Db,
    copies::is_no_copy,
    db::{IN_LIST, list, params},
    memories::select,
};
use crate::{
    Result,
    model::{
        ports::Cell,
        records::{
            memory::Memory,
            selection::{Selection, Sort},
        },
        scope::ScopeId,
    },
};

impl Db<'_> {
    /// A condition on the table `m`, and its parameters.
    fn condition(self, scopes: &[ScopeId], which: Selection<'_>) -> (String, Vec<Cell>) {
        let sort = match which.sort {
            Sort::Any => "",
            Sort::Notes => " AND m.detail IS NULL",
            Sort::Decisions => " AND m.kind = 'decision'",
            Sort::Patterns => " AND m.kind = 'pattern'",
            Sort::Records => " AND m.kind IN ('decision', 'pattern') AND m.detail IS NOT NULL",
        };
        let status =
            if which.history { "NOT IN ('merged', 'revised')" } else { "IN ('active', 'pending_clarification')" };
        let (mut sql, mut cells) = (format!("m.scope {IN_LIST} AND +m.status {status}{sort}"), vec![list(scopes)]);
        let project = format!("m.project IS NOT NULL AND lower(m.project) = {}", self.lowered());
        let private = format!("(m.session_only = 0 OR m.session {IN_LIST})");
        for (clause, cell) in [
            (is_no_copy().as_str(), (scopes.len() > 1).then(|| list(scopes))),
            (project.as_str(), which.project.map(Cell::from)),
            ("m.kind = ?", which.kind.map(Cell::from)),
            ("m.session = ?", which.session.map(Cell::from)),
            ("m.session_only = ?", which.session_only.map(Cell::from)),
            ("coalesce(m.tier, 'warm') = ?", which.tier.map(Cell::from)),
            ("m.importance >= ?", which.min_importance.map(Cell::from)),
            (&private, which.own_sessions.map(list)),
        ] {
            if let Some(cell) = cell {
                sql = format!("{sql} AND {clause}");
                cells.push(cell);
            }
        }
        (sql, cells)
    }

    /// Newest first.
    pub async fn selected(
        self,
        scopes: &[ScopeId],
        which: Selection<'_>,
        limit: usize,
        offset: usize,
    ) -> Result<Vec<Memory>> {
        let (condition, cells) = self.condition(scopes, which);
        let sql = select(&format!("{condition} ORDER BY id DESC LIMIT ? OFFSET ?"));
        self.all(&sql, &[&cells[..], params![limit, offset]].concat()).await
    }

    /// Most important first.
    pub async fn most_important(self, scopes: &[ScopeId], which: Selection<'_>, limit: usize) -> Result<Vec<Memory>> {
        let (condition, cells) = self.condition(scopes, which);
        let order = "CASE tier WHEN 'hot' THEN 0 WHEN 'cold' THEN 2 ELSE 1 END, importance DESC, id DESC";
        self.all(&select(&format!("{condition} ORDER BY {order} LIMIT ?")), &[&cells[..], params![limit]].concat())
            .await
    }

    pub async fn count_selected(self, scopes: &[ScopeId], which: Selection<'_>) -> Result<usize> {
        let (condition, cells) = self.condition(scopes, which);
        self.one(&format!("SELECT count(*) FROM memory m WHERE {condition}"), &cells).await
    }

    pub async fn selected_passages(self, scopes: &[ScopeId], which: Selection<'_>) -> Result<Vec<i64>> {
        let (condition, cells) = self.condition(scopes, which);
        let sql = format!(
            "SELECT {} FROM memory m CROSS JOIN passage p ON p.scope = m.scope AND p.item = m.id << 2 | 1
             WHERE {condition}",
            self.joined("p.id")
        );
        self.joined_ids(&sql, &cells).await
    }
}
