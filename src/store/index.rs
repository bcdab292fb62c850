//! The keyword index: the `passage` table. `postings.rs` leads from a term to it.

use super::{
    Db,
    db::{IN_LIST, list, params},
    scopes::Totals,
};
use crate::{
    Result,
    model::{
        id::Id,
        ports::Cell,
        row::{FromCell, Record, record},
        scope::ScopeId,
        sorting::sort_by_key,
    },
};
use language::terms::Term;

/// A passage's terms, in order, and behind a mark its roots, if it has any.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Terms(pub Vec<Term>);

impl Terms {
    const MARK: Term = Term(0);

    pub fn new(mut words: Vec<Term>, roots: Vec<Term>) -> Self {
        words.extend((!roots.is_empty()).then_some(Self::MARK).into_iter().chain(roots));
        Self(words)
    }

    /// Those of a passage that lies within another, and is there only for its vector.
    pub fn of_inner() -> Self {
        Self(vec![Self::MARK])
    }

    pub fn is_inner(&self) -> bool {
        self.0 == [Self::MARK]
    }

    /// Without the roots, which make a passage no longer.
    pub fn words(&self) -> &[Term] {
        self.0.split(|term| *term == Self::MARK).next().unwrap_or_default()
    }
}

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

pub(super) fn split_ids(ids: Option<String>) -> Vec<i64> {
    let number = |digits: &[u8]| digits.iter().fold(0, |sum, digit| 10 * sum + i64::from(digit - b'0'));
    ids.map_or_else(Vec::new, |ids| ids.as_bytes().split(|&byte| byte == b',').map(number).collect())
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

    pub async fn unindex(self, scope: ScopeId, item: Id) -> Result<()> {
        let sql = format!("DELETE FROM passage WHERE scope = ? AND item = ? RETURNING {}", Passage::COLUMNS.join(", "));
        let mut passages: Vec<Passage> = self.all(&sql, params![scope, item]).await?;
        if passages.is_empty() {
            return Ok(());
        }
        sort_by_key(&mut passages, |passage| passage.id);
        self.unpost(scope, &passages).await?;
        let sql = format!("DELETE FROM vector WHERE scope = ? AND passage {IN_LIST}");
        self.run(&sql, params![scope, list(passages.iter().map(|passage| passage.id))]).await?;
        self.count_passages(&passages, -1).await
    }

    /// Gives passages of one scope new terms. They keep their ids, and so their vectors. Both lists are in the order of
    /// those.
    pub async fn replace_terms(self, scope: ScopeId, old: &[Passage], new: &[Passage]) -> Result<()> {
        self.unpost(scope, old).await?;
        self.count_passages(old, -1).await?;
        for passage in new {
            let sql = "UPDATE passage SET terms = ? WHERE scope = ? AND id = ?";
            self.run(sql, params![passage.terms.clone(), scope, passage.id]).await?;
        }
        self.post(new).await?;
        self.count_passages(new, 1).await
    }

    async fn count_passages(self, passages: &[Passage], sign: i64) -> Result<()> {
        for run in passages.chunk_by(|a, b| a.scope == b.scope) {
            let terms = run.iter().map(|passage| passage.terms.words().len() as i64).sum::<i64>();
            let count = run.iter().filter(|passage| !passage.terms.is_inner()).count() as i64;
            let change = Totals { messages: 0, passages: sign * count, terms: sign * terms };
            self.add_to_totals(run[0].scope, change).await?;
        }
        Ok(())
    }

    /// Runs a query for [`Self::joined`] ids.
    pub(super) async fn joined_ids(self, sql: &str, params: &[Cell]) -> Result<Vec<i64>> {
        self.one(sql, params).await.map(split_ids)
    }

    pub async fn count_passages_of(self, scope: ScopeId, item: Id) -> Result<i64> {
        self.one("SELECT count(*) FROM passage WHERE scope = ? AND item = ?", params![scope, item]).await
    }

    pub async fn newest_passage(self) -> Result<i64> {
        self.one("SELECT coalesce(max(id), 0) FROM passage", &[]).await
    }

    pub async fn passages(self, scopes: &[ScopeId], ids: &[i64]) -> Result<Vec<Passage>> {
        let sql = format!("SELECT {} FROM passage p WHERE +scope {IN_LIST} AND id {IN_LIST}", Passage::columns("p"));
        self.all(&sql, &[list(scopes), list(ids)]).await
    }
}
