//! Typed queries over the SQL port.

use super::connection::Connection;
pub use super::connection::dialect::IN_LIST;
use crate::{
    Error, Result,
    model::{
        ports::Cell,
        row::{FromRow, Json, Record, Row},
    },
};
use serde::Serialize;

/// Builds the parameters of a query.
macro_rules! params {
    ($($value:expr),* $(,)?) => { &[$($crate::model::ports::Cell::from($value)),*] };
}
pub(crate) use params;

/// A whole list as one parameter, so that the statement's text does not vary with its length.
pub fn list<T: Serialize>(items: impl IntoIterator<Item = T>) -> Cell {
    Json(items.into_iter().collect::<Vec<_>>()).into()
}

/// The connection, for as long as nobody else uses it.
#[derive(Clone, Copy)]
pub struct Db<'a>(pub(super) &'a Connection);

impl Db<'_> {
    pub fn is_server(self) -> bool {
        self.0.server.is_some()
    }

    /// For the SQL that the two databases spell differently.
    pub(super) fn either<T>(self, sqlite: T, postgres: T) -> T {
        if self.is_server() { postgres } else { sqlite }
    }

    /// The SQL for all values of a column of ids as one string, which crosses into wasm far faster than a row for each.
    pub(super) fn joined(self, column: &str) -> String {
        if self.is_server() { format!("string_agg({column}::text, ',')") } else { format!("group_concat({column})") }
    }

    /// The SQL for a parameter in lower case. Only ASCII has case, as in the columns.
    pub(super) fn lowered(self) -> &'static str {
        self.either("lower(?)", r#"lower(?::text COLLATE "C")"#)
    }

    pub(super) async fn all<T: FromRow>(self, sql: &str, params: &[Cell]) -> Result<Vec<T>> {
        self.0.query(sql, params).await?.into_iter().map(|cells| T::from_row(&mut Row::new(cells))).collect()
    }

    pub(super) async fn first<T: FromRow>(self, sql: &str, params: &[Cell]) -> Result<Option<T>> {
        Ok(self.all(sql, params).await?.into_iter().next())
    }

    pub(super) async fn one<T: FromRow>(self, sql: &str, params: &[Cell]) -> Result<T> {
        self.first(sql, params).await?.ok_or_else(|| Error::internal("a query gave no row"))
    }

    /// On a server, its failure may show only at the next query, or at the commit.
    pub(super) async fn run(self, sql: &str, params: &[Cell]) -> Result<()> {
        self.0.send(sql, params).await
    }

    /// Adds `record` under a new id, which it returns.
    pub(super) async fn insert<T: Record>(self, table: &str, record: &T) -> Result<i64> {
        let (columns, marks) = (T::COLUMNS[1..].join(", "), vec!["?"; T::COLUMNS.len() - 1].join(", "));
        self.one(&format!("INSERT INTO {table} ({columns}) VALUES ({marks}) RETURNING id"), &record.cells()[1..]).await
    }

    pub(super) async fn update<T: Record>(self, table: &str, record: &T) -> Result<()> {
        let mut cells = record.cells();
        cells.rotate_left(1);
        self.run(&format!("UPDATE {table} SET {} = ? WHERE id = ?", T::COLUMNS[1..].join(" = ?, ")), &cells).await
    }
}
