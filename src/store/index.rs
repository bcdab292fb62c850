//! The keyword index: the `passage` table and its postings.

use super::{
    Db,
    db::{FromCell, IN_LIST, Record, list, params, record},
    scopes::{ScopeId, Totals},
};
use crate::{Result, id::Id, ports::Cell, text::terms::Term};
use std::fmt::Write;

/// A passage's terms, in order.
#[derive(Clone, Debug, Default)]
pub struct Terms(pub Vec<Term>);

impl From<Terms> for Cell {
    fn from(terms: Terms) -> Self {
        Cell::Blob(terms.0.iter().flat_map(|term| term.0.to_le_bytes()).collect())
    }
}

impl FromCell for Terms {
    fn from_cell(cell: Cell) -> Option<Self> {
        Some(Self(Vec::from_cell(cell)?.as_chunks().0.iter().map(|bytes| Term(u32::from_le_bytes(*bytes))).collect()))
    }
}

record! {
    Passage { id: i64, scope: ScopeId, item: Id, first_byte: usize, end_byte: usize, terms: Terms }
}

/// Memories have postings of their own, so that a mass of messages cannot crowd them out.
#[derive(Clone, Copy, PartialEq)]
pub enum Shelf {
    Messages,
    Memories,
}

impl Shelf {
    pub const BOTH: [Self; 2] = [Self::Messages, Self::Memories];
}

/// FTS5 sees only letters and digits of ours, so no text can be taken for its syntax. Each scope has
/// tokens of its own, so a search never reads another scope's postings.
fn tokens(scope: ScopeId, shelf: Shelf, terms: &[Term]) -> String {
    let (mut tokens, mark) =
        (String::with_capacity(terms.len() * 12), if shelf == Shelf::Messages { 's' } else { 'm' });
    for term in terms {
        write!(tokens, "{:x}{mark}{:x} ", scope.0, term.0).ok();
    }
    tokens
}

impl Passage {
    fn tokens(&self) -> String {
        tokens(self.scope, if self.item.message().is_some() { Shelf::Messages } else { Shelf::Memories }, &self.terms.0)
    }
}

impl Db<'_> {
    /// Adds passages, and gives them their ids.
    pub async fn index(self, passages: &mut [Passage]) -> Result<()> {
        for passage in passages.iter_mut() {
            passage.id = self.insert("passage", passage).await?;
        }
        self.post(passages).await?;
        self.count_passages(passages, 1).await
    }

    pub async fn post(self, passages: &[Passage]) -> Result<()> {
        let rows = passages.iter().map(|passage| (passage.id, passage.tokens()));
        // In one statement, because FTS5 writes a segment whenever another statement comes between.
        self.run("INSERT INTO posting (rowid, terms) SELECT value ->> 0, value ->> 1 FROM json_each(?)", &[list(rows)])
            .await
    }

    pub async fn clear_postings(self) -> Result<()> {
        self.run("INSERT INTO posting (posting) VALUES ('delete-all')", &[]).await
    }

    /// Whether a search for a passage's terms finds it.
    pub async fn is_posted(self, passage: &Passage) -> Result<bool> {
        if passage.terms.0.is_empty() {
            return Ok(true);
        }
        let sql = "SELECT 1 FROM posting WHERE posting MATCH ? AND rowid = ?";
        Ok(self.first::<i64>(sql, params![passage.tokens(), passage.id]).await?.is_some())
    }

    pub async fn unindex(self, scope: ScopeId, item: Id) -> Result<()> {
        let sql = format!("DELETE FROM passage WHERE scope = ? AND item = ? RETURNING {}", Passage::COLUMNS.join(", "));
        let passages: Vec<Passage> = self.all(&sql, params![scope, item]).await?;
        for passage in &passages {
            let sql = "INSERT INTO posting (posting, rowid, terms) VALUES ('delete', ?, ?)";
            self.run(sql, params![passage.id, passage.tokens()]).await?;
            self.run("DELETE FROM vector WHERE scope = ? AND passage = ?", params![scope, passage.id]).await?;
        }
        self.count_passages(&passages, -1).await
    }

    async fn count_passages(self, passages: &[Passage], sign: i64) -> Result<()> {
        for run in passages.chunk_by(|a, b| a.scope == b.scope) {
            let terms = run.iter().map(|passage| passage.terms.0.len() as i64).sum::<i64>();
            let change = Totals { messages: 0, passages: sign * run.len() as i64, terms: sign * terms };
            self.add_to_totals(run[0].scope, change).await?;
        }
        Ok(())
    }

    /// The newest `limit` passages that hold all of `terms`, newest first.
    pub async fn postings(self, scope: ScopeId, shelf: Shelf, terms: &[Term], limit: usize) -> Result<Vec<i64>> {
        let sql = "SELECT group_concat(rowid) FROM
                     (SELECT rowid FROM posting WHERE posting MATCH ? ORDER BY rowid DESC LIMIT ?)";
        self.joined_ids(sql, params![tokens(scope, shelf, terms), limit]).await
    }

    /// Runs a query for a `group_concat` of ids. One string crosses into wasm far faster than a row for each.
    pub(super) async fn joined_ids(self, sql: &str, params: &[Cell]) -> Result<Vec<i64>> {
        let ids: Option<String> = self.one(sql, params).await?;
        let number = |digits: &[u8]| digits.iter().fold(0, |sum, digit| 10 * sum + i64::from(digit - b'0'));
        Ok(ids.map_or_else(Vec::new, |ids| ids.as_bytes().split(|&byte| byte == b',').map(number).collect()))
    }

    pub async fn newest_passage(self) -> Result<i64> {
        self.one("SELECT coalesce(max(id), 0) FROM passage", &[]).await
    }

    pub async fn passages(self, scopes: &[ScopeId], ids: &[i64]) -> Result<Vec<Passage>> {
        let sql = format!("SELECT {} FROM passage p WHERE +scope {IN_LIST} AND id {IN_LIST}", Passage::columns("p"));
        self.all(&sql, &[list(scopes), list(ids)]).await
    }
}
