//! How values and records are kept in cells and rows.

use super::{id::Id, ports::Cell};
use crate::{Error, Result};
use serde::Serialize;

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

/// Lets enums of [`language::word_enum`] be stored, each as its word.
macro_rules! stored_as_word {
    ($($name:ty),*) => {$(
        impl From<$name> for $crate::model::ports::Cell {
            fn from(value: $name) -> Self {
                value.word().into()
            }
        }

        impl $crate::model::row::FromCell for $name {
            fn from_cell(cell: $crate::model::ports::Cell) -> Option<Self> {
                Self::from_word(&String::from_cell(cell)?)
            }
        }
    )*};
}
pub(crate) use stored_as_word;

stored_as_word!(language::claim::Kind, language::claim::Stance, language::claim::EntityKind);

/// Declares an enum that is stored, and shown in JSON, as one word a variant.
macro_rules! word_enum {
    ($(#[$meta:meta])* $name:ident { $($variants:tt)* }) => {
        language::word_enum! { $(#[$meta])* $name { $($variants)* } }
        $crate::model::row::stored_as_word!($name);
    };
}
pub(crate) use word_enum;

pub struct Row(std::vec::IntoIter<Cell>);

impl Row {
    pub fn new(cells: Vec<Cell>) -> Self {
        Self(cells.into_iter())
    }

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

/// A key and its value. Anything longer gets a [`record`].
impl<A: FromRow, B: FromRow> FromRow for (A, B) {
    fn from_row(row: &mut Row) -> Result<Self> {
        Ok((A::from_row(row)?, B::from_row(row)?))
    }
}

/// Declares a struct whose fields are the columns of a table, in `COLUMNS` order.
macro_rules! record {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        pub struct $name { $($(#[$doc])* pub $field: $type),* }

        impl $crate::model::row::Record for $name {
            const COLUMNS: &'static [&'static str] = &[$(stringify!($field)),*];

            fn cells(&self) -> Vec<$crate::model::ports::Cell> {
                vec![$(self.$field.clone().into()),*]
            }
        }

        impl $crate::model::row::FromRow for $name {
            fn from_row(row: &mut $crate::model::row::Row) -> $crate::Result<Self> {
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
