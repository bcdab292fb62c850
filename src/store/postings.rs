//! From a term to its passages: FTS5 on SQLite, a GIN index on PostgreSQL. Either sees only numbers of
//! ours, so no text can be taken for its syntax. Each scope has tokens of its own, so a search never reads
//! another scope's postings.

use super::{
    Db,
    db::{IN_LIST, list, params},
    index::Passage,
};
use crate::{
    Result,
    model::{ports::Cell, scope::ScopeId},
};
use language::terms::Term;
use std::fmt::Write;

/// Memories have postings of their own, so that a mass of messages cannot crowd them out.
#[derive(Clone, Copy, PartialEq)]
pub enum Shelf {
    Messages,
    Memories,
}

impl Shelf {
    pub const BOTH: [Self; 2] = [Self::Messages, Self::Memories];

    fn of(passage: &Passage) -> Self {
        if passage.item.message().is_some() { Self::Messages } else { Self::Memories }
    }
}

fn words(scope: ScopeId, shelf: Shelf, terms: &[Term]) -> String {
    let (mut tokens, mark) =
        (String::with_capacity(terms.len() * 12), if shelf == Shelf::Messages { 's' } else { 'm' });
    for term in terms {
        write!(tokens, "{:x}{mark}{:x} ", scope.row(), term.0).ok();
    }
    tokens
}

fn numbers(scope: ScopeId, shelf: Shelf, terms: &[Term]) -> String {
    let number = |term: &Term| (scope.row() << 33 | (shelf as i64) << 32 | i64::from(term.0)).to_string();
    format!("{{{}}}", terms.iter().map(number).collect::<Vec<_>>().join(","))
}

const NEWEST_ON_SQLITE: &str = "SELECT group_concat(rowid) FROM
    (SELECT rowid FROM posting WHERE posting MATCH ? ORDER BY rowid DESC LIMIT ?)";

fn newest_on_server(tokens: &str) -> String {
    // The sum keeps the planner from walking the primary key instead.
    format!(
        "SELECT string_agg(passage::text, ',') FROM
           (SELECT passage FROM posting WHERE tokens @> {tokens} ORDER BY passage + 0 DESC LIMIT ?) newest"
    )
}

impl Db<'_> {
    fn tokens(self, scope: ScopeId, shelf: Shelf, terms: &[Term]) -> String {
        if self.is_server() { numbers(scope, shelf, terms) } else { words(scope, shelf, terms) }
    }

    fn tokens_of(self, passage: &Passage) -> String {
        self.tokens(passage.scope, Shelf::of(passage), &passage.terms.0)
    }

    /// In one statement, because FTS5 writes a segment whenever another statement comes between.
    pub async fn post(self, passages: &[Passage]) -> Result<()> {
        let sql = self.either(
            "INSERT INTO posting (rowid, terms) SELECT value ->> 0, value ->> 1 FROM json_each(?)",
            "INSERT INTO posting (passage, tokens, scope)
             SELECT (value ->> 0)::bigint, (value ->> 1)::bigint[], (value ->> 2)::bigint FROM json_array_elements(?::json)",
        );
        self.run(sql, &[list(passages.iter().map(|passage| (passage.id, self.tokens_of(passage), passage.scope)))])
            .await
    }

    /// In one statement too, and in the order of their ids: FTS5 also writes a segment whenever an id falls.
    pub(super) async fn unpost(self, scope: ScopeId, passages: &[Passage]) -> Result<()> {
        if self.is_server() {
            let sql = format!("DELETE FROM posting WHERE scope = ? AND passage {IN_LIST}");
            return self.run(&sql, params![scope, list(passages.iter().map(|passage| passage.id))]).await;
        }
        let sql =
            "INSERT INTO posting (posting, rowid, terms) SELECT 'delete', value ->> 0, value ->> 1 FROM json_each(?)";
        self.run(sql, &[list(passages.iter().map(|passage| (passage.id, self.tokens_of(passage))))]).await
    }

    pub async fn clear_postings(self) -> Result<()> {
        self.run(self.either("INSERT INTO posting (posting) VALUES ('delete-all')", "DELETE FROM posting"), &[]).await
    }

    /// Whether a search for a passage's terms finds it.
    pub async fn is_posted(self, passage: &Passage) -> Result<bool> {
        let sql = self.either(
            "SELECT 1 FROM posting WHERE posting MATCH ? AND rowid = ?",
            "SELECT 1 FROM posting WHERE tokens @> ?::bigint[] AND passage = ?",
        );
        Ok(passage.terms.0.is_empty()
            || self.first::<i64>(sql, params![self.tokens_of(passage), passage.id]).await?.is_some())
    }

    /// The newest `limit` passages that hold all of `terms`, newest first.
    pub async fn postings(self, scope: ScopeId, shelf: Shelf, terms: &[Term], limit: usize) -> Result<Vec<i64>> {
        let cells: &[Cell] = params![self.tokens(scope, shelf, terms), limit];
        match self.is_server() {
            true => self.joined_ids(&newest_on_server("?::bigint[]"), cells).await,
            false => self.joined_ids(NEWEST_ON_SQLITE, cells).await,
        }
    }

    /// The postings of each of `terms`. A server is asked for them all at once.
    pub async fn postings_of_each(
        self,
        scope: ScopeId,
        shelf: Shelf,
        terms: &[Term],
        limit: usize,
    ) -> Result<Vec<Vec<i64>>> {
        if self.is_server() {
            let each = "unnest (?::bigint[]) WITH ORDINALITY wanted (token, place)";
            let sql = format!("SELECT ({}) FROM {each} ORDER BY place", newest_on_server("ARRAY[token]"));
            let joined: Vec<Option<String>> = self.all(&sql, params![limit, numbers(scope, shelf, terms)]).await?;
            return Ok(joined.into_iter().map(super::index::split_ids).collect());
        }
        let mut lists = Vec::new();
        for term in terms {
            lists.push(self.postings(scope, shelf, &[*term], limit).await?);
        }
        Ok(lists)
    }
}
