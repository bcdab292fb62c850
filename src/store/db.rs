//! Typed queries over the SQL port.

use super::connection::Connection;
use crate::{Error, Result, id::Id, ports::Cell};
use serde::Serialize;

/// Builds the parameters of a query.
macro_rules! params {
    ($($value:expr),* $(,)?) => { &[$($crate::ports::Cell::from($value)),*] };
}
pub(crate) use params;

/// Follows a column name, to match it against a parameter made by [`list`].
pub const IN_LIST: &str = "IN (SELECT value FROM json_each(?))";

/// A whole list as one parameter, so that the statement's text does not vary with its length.
pub fn list<T: Serialize>(items: impl IntoIterator<Item = T>) -> Cell {
    Json(items.into_iter().collect::<Vec<_>>()).into()
}

macro_rules! into_cell {
    ($($type:ty => $make:expr),* $(,)?) => {$(
        impl From<$type> for Cell {
            fn from(value: $type) -> Self {
                $make(value)
            }
        }
    )*};
}

into_cell! {
    i64 => Cell::Int,
    usize => |value| Cell::Int(value as i64),
    bool => |value| Cell::Int(i64::from(value)),
    f64 => Cell::Real,
    String => Cell::Text,
    &String => |value: &String| Cell::Text(value.clone()),
    &str => |value: &str| Cell::Text(value.to_owned()),
    Vec<u8> => Cell::Blob,
    Id => |value: Id| Cell::Int(value.packed()),
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Cell::Null, Into::into)
    }
}

pub trait FromCell: Sized {
    fn from_cell(cell: Cell) -> Option<Self>;
}

macro_rules! from_cell {
    ($($type:ty { $($pattern:pat => $value:expr),* })*) => {$(
        impl FromCell for $type {
            fn from_cell(cell: Cell) -> Option<Self> {
                match cell {
                    $($pattern => Some($value),)*
                    _ => None,
                }
            }
        }
    )*};
}

from_cell! {
    i64 { Cell::Int(value) => value }
    usize { Cell::Int(value) => value as usize }
    bool { Cell::Int(value) => value != 0 }
    f64 { Cell::Real(value) => value, Cell::Int(value) => value as f64 }
    String { Cell::Text(value) => value }
    Vec<u8> { Cell::Blob(value) => value }
    Id { Cell::Int(value) => Id::unpack(value) }
}

impl<T: FromCell> FromCell for Option<T> {
    fn from_cell(cell: Cell) -> Option<Self> {
        if cell == Cell::Null { Some(None) } else { T::from_cell(cell).map(Some) }
    }
}

/// A column that holds JSON.
#[derive(Clone, Debug, serde::Deserialize, Serialize)]
#[serde(transparent)]
pub struct Json<T>(pub T);

impl<T: Serialize> From<Json<T>> for Cell {
    fn from(value: Json<T>) -> Self {
        Cell::Text(serde_json::to_string(&value.0).unwrap_or_default())
    }
}

impl<T: serde::de::DeserializeOwned> FromCell for Json<T> {
    fn from_cell(cell: Cell) -> Option<Self> {
        serde_json::from_str(&String::from_cell(cell)?).ok().map(Self)
    }
}

/// Declares an enum that is stored, and shown in JSON, as one word a variant.
macro_rules! word_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
        #[derive(serde::Deserialize, serde::Serialize, schemars::JsonSchema)]
        pub enum $name { $($(#[$doc])* #[serde(rename = $word)] $variant),* }

        impl $name {
            pub fn word(self) -> &'static str {
                match self { $(Self::$variant => $word),* }
            }

            pub fn from_word(word: &str) -> Option<Self> {
                match word { $($word => Some(Self::$variant),)* _ => None }
            }
        }

        impl From<$name> for $crate::ports::Cell {
            fn from(value: $name) -> Self {
                value.word().into()
            }
        }

        impl $crate::store::db::FromCell for $name {
            fn from_cell(cell: $crate::ports::Cell) -> Option<Self> {
                Self::from_word(&String::from_cell(cell)?)
            }
        }
    };
}
pub(crate) use word_enum;

pub struct Row(std::vec::IntoIter<Cell>);

impl Row {
    /// Takes the next column.
    pub fn take<T: FromCell>(&mut self) -> Result<T> {
        self.0.next().and_then(T::from_cell).ok_or_else(|| Error::internal("a column holds an unexpected value"))
    }
}

pub trait FromRow: Sized {
    fn from_row(row: &mut Row) -> Result<Self>;
}

impl<T: FromCell> FromRow for T {
    fn from_row(row: &mut Row) -> Result<Self> {
        row.take()
    }
}

macro_rules! tuple_rows {
    ($(($($type:ident),*))*) => {$(
        impl<$($type: FromRow),*> FromRow for ($($type,)*) {
            fn from_row(row: &mut Row) -> Result<Self> {
                Ok(($($type::from_row(row)?,)*))
            }
        }
    )*};
}
tuple_rows! { (A, B) (A, B, C) (A, B, C, D) }

/// Declares a struct whose fields are the columns of a table, in `COLUMNS` order.
macro_rules! record {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        pub struct $name { $($(#[$doc])* pub $field: $type),* }

        impl $crate::store::db::Record for $name {
            const COLUMNS: &'static [&'static str] = &[$(stringify!($field)),*];

            fn cells(&self) -> Vec<$crate::ports::Cell> {
                vec![$(self.$field.clone().into()),*]
            }
        }

        impl $crate::store::db::FromRow for $name {
            fn from_row(row: &mut $crate::store::db::Row) -> $crate::Result<Self> {
                Ok(Self { $($field: row.take()?),* })
            }
        }
    };
}
pub(crate) use record;

/// A whole row. Its first column is `id`, which the database assigns.
pub trait Record: FromRow {
    const COLUMNS: &'static [&'static str];

    fn cells(&self) -> Vec<Cell>;

    /// The columns for a SELECT in which the table is called `table`.
    fn columns(table: &str) -> String {
        Self::COLUMNS.iter().map(|column| format!("{table}.{column}")).collect::<Vec<_>>().join(", ")
    }
}

/// The connection, for as long as nobody else uses it.
#[derive(Clone, Copy)]
pub struct Db<'a>(pub(super) &'a Connection);

impl Db<'_> {
    pub fn is_server(self) -> bool {
        self.0.server.is_some()
    }

    /// For the few statements that no rule of `postgres/dialect.rs` could respell.
    pub(super) fn either<T>(self, sqlite: T, postgres: T) -> T {
        if self.is_server() { postgres } else { sqlite }
    }

    /// Within a write, keeps other processes from a scope. SQLite's writer has them all.
    pub(super) async fn lock(self, scope: i64) -> Result<()> {
        match &self.0.server {
            Some(server) => server.lock(self.0.sql.as_ref(), vec![scope]).await,
            None => Ok(()),
        }
    }

    pub(super) async fn all<T: FromRow>(self, sql: &str, params: &[Cell]) -> Result<Vec<T>> {
        self.0.query(sql, params).await?.into_iter().map(|cells| T::from_row(&mut Row(cells.into_iter()))).collect()
    }

    pub(super) async fn first<T: FromRow>(self, sql: &str, params: &[Cell]) -> Result<Option<T>> {
        Ok(self.all(sql, params).await?.into_iter().next())
    }

    pub(super) async fn one<T: FromRow>(self, sql: &str, params: &[Cell]) -> Result<T> {
        self.first(sql, params).await?.ok_or_else(|| Error::internal("a query gave no row"))
    }

    pub(super) async fn run(self, sql: &str, params: &[Cell]) -> Result<()> {
        self.0.query(sql, params).await.map(drop)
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
