//! The `vector` table: a row for each passage that has a vector, or is to get one.

use super::{
    Db,
    db::{IN_LIST, list, params},
    index::Passage,
};
use crate::{
    Result,
    model::{row::record, scope::ScopeId},
};

/// Names a model and its width. Vectors of two spaces cannot be compared.
pub type Space = i64;

/// The passages nearest to a query, and the sum and count of all cosines.
#[derive(Default)]
pub struct Scan {
    pub nearest: Vec<(f32, i64)>,
    pub sum: f64,
    pub count: usize,
}

record! {
    VectorRow { id: i64, passage: i64, data: Vec<u8> }
}

impl Db<'_> {
    /// Marks passages as wanting a vector.
    pub async fn want_vectors(self, scope: ScopeId, passages: &[i64]) -> Result<()> {
        let each = self.either("json_each(?)", "unnest(?::bigint[]) value");
        let sql = format!("INSERT INTO vector (scope, passage, space, data) SELECT ?, value, 0, ? FROM {each}");
        self.run(&sql, params![scope, Vec::new(), list(passages)]).await
    }

    /// Passages without any vector. Newest first, so that today's turns never wait behind a backlog.
    pub async fn unembedded_passages(self, scope: ScopeId, limit: usize) -> Result<Vec<Passage>> {
        let sql = "SELECT passage FROM vector WHERE scope = ? AND space = 0 ORDER BY id DESC LIMIT ?";
        self.passages(&[scope], &self.all(sql, params![scope, limit]).await?).await
    }

    /// Passages without a vector in `space`; first those that have none at all.
    pub async fn pending_passages(self, scope: ScopeId, space: Space, limit: usize) -> Result<Vec<Passage>> {
        let unembedded = self.unembedded_passages(scope, limit).await?;
        if !unembedded.is_empty() {
            return Ok(unembedded);
        }
        let sql = "SELECT passage FROM vector WHERE scope = ? AND space < ?
                   UNION ALL SELECT passage FROM vector WHERE scope = ? AND space > ? LIMIT ?";
        self.passages(&[scope], &self.all(sql, params![scope, space, scope, space, limit]).await?).await
    }

    /// In any scope.
    pub async fn has_vectors(self, space: Space) -> Result<bool> {
        let sql = "SELECT 1 FROM vector WHERE scope IN (SELECT id FROM scope) AND space = ? LIMIT 1";
        Ok(self.first::<i64>(sql, params![space]).await?.is_some())
    }

    /// How the newest of people's messages and of stored memories begin, in any scope.
    pub async fn newest_writing(self, limit: usize) -> Result<Vec<String>> {
        let newest = |table: &str, which: &str| {
            let rows = format!("(SELECT * FROM {table} ORDER BY id DESC LIMIT ?) newest_{table}");
            format!("SELECT substr(text, 1, 400) FROM {rows} WHERE {which}")
        };
        let sql =
            [newest("message", "role = 'user' AND from_tool = 0"), newest("memory", "stored = 1")].join(" UNION ALL ");
        self.all(&sql, params![2 * limit, limit]).await
    }

    pub async fn count_pending(self, scopes: &[ScopeId], space: Space) -> Result<i64> {
        let sql = format!(
            "SELECT (SELECT count(*) FROM vector WHERE scope {IN_LIST} AND space < ?)
                  + (SELECT count(*) FROM vector WHERE scope {IN_LIST} AND space > ?)"
        );
        self.one(&sql, params![list(scopes), space, list(scopes), space]).await
    }

    /// Stores a vector under a new id, by which other processes notice it. A passage that was erased
    /// in the meantime gets none.
    pub async fn put_vector(self, passage: &Passage, space: Space, data: Vec<u8>) -> Result<()> {
        let sql = "DELETE FROM vector WHERE scope = ? AND passage = ? RETURNING id";
        if self.first::<i64>(sql, params![passage.scope, passage.id]).await?.is_none() {
            return Ok(());
        }
        let sql = "INSERT INTO vector (scope, passage, space, data) VALUES (?, ?, ?, ?)";
        if !self.is_server() {
            return self.run(sql, params![passage.scope, passage.id, space, data]).await;
        }
        self.run(sql, params![passage.scope, passage.id, space, Vec::new()]).await?;
        self.put_embedding(passage.scope, passage.id, space, &data).await
    }

    /// The vectors stored after `after`, oldest first.
    pub async fn vectors_after(self, scope: ScopeId, space: Space, after: i64, limit: usize) -> Result<Vec<VectorRow>> {
        let sql = "SELECT id, passage, data FROM vector WHERE scope = ? AND space = ? AND id > ? ORDER BY id LIMIT ?";
        self.all(sql, params![scope, space, after, limit]).await
    }
}
