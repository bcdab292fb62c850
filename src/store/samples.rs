//! A store in memory, for tests.

use crate::{
    Error, Result,
    model::ports::{Cell, Clock, Millis, Sql},
};
use futures_util::future::LocalBoxFuture;
use rusqlite::{params_from_iter, types::Value};

pub struct InMemory(rusqlite::Connection);

impl InMemory {
    pub fn open() -> Box<Self> {
        let connection = rusqlite::Connection::open_in_memory().unwrap();
        connection.set_prepared_statement_cache_capacity(100);
        Box::new(Self(connection))
    }
}

impl Sql for InMemory {
    fn query<'a>(&'a self, sql: &'a str, params: &'a [Cell]) -> LocalBoxFuture<'a, Result<Vec<Vec<Cell>>>> {
        let values = params.iter().cloned().map(|cell| match cell {
            Cell::Int(value) => Value::from(value),
            Cell::Real(value) => value.into(),
            Cell::Text(value) => value.into(),
            Cell::Blob(_) | Cell::Null => Value::Null,
        });
        let cell = |value| match value {
            Value::Integer(value) => Cell::Int(value),
            Value::Real(value) => Cell::Real(value),
            Value::Text(value) => Cell::Text(value),
            Value::Blob(_) | Value::Null => Cell::Null,
        };
        let rows = self.0.prepare_cached(sql).and_then(|mut statement| {
            let columns = 0..statement.column_count();
            let cells = |row: &rusqlite::Row| columns.clone().map(|at| row.get(at).map(cell)).collect();
            statement.query_map(params_from_iter(values), cells)?.collect()
        });
        Box::pin(async { rows.map_err(Error::internal) })
    }
}

/// A clock that stands still.
pub struct Still;

impl Clock for Still {
    fn now(&self) -> Millis {
        0
    }

    fn sleep(&self, _: Millis) -> LocalBoxFuture<'static, ()> {
        Box::pin(async {})
    }
}
