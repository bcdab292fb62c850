//! Text that has had its secrets taken out. It is the only text that a message or a memory can hold.

use super::{ports::Cell, row::FromCell};
use language::text;
use screen::Screen;
use std::{fmt, ops::Deref};

#[derive(Clone, Debug, Default, Eq, PartialEq, serde::Serialize)]
pub struct Screened(String);

impl Screened {
    pub fn new(screen: &Screen, text: &str) -> Self {
        Self(screen.text(text).into_owned())
    }

    /// At most `most` characters of it.
    pub fn clip(&self, most: usize) -> Self {
        Self(text::clip(&self.0, most))
    }

    /// Takes `text` as screened because it was put together from this and other screened text. Screening it
    /// again could mask harmless words that have only now come to stand side by side.
    pub fn reworded(&self, text: String) -> Self {
        Self(text)
    }
}

impl Deref for Screened {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Screened {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl From<Screened> for String {
    fn from(text: Screened) -> Self {
        text.0
    }
}

impl From<Screened> for Cell {
    fn from(text: Screened) -> Self {
        Cell::Text(text.0)
    }
}

/// What the store holds was screened on its way in.
impl FromCell for Screened {
    fn from_cell(cell: Cell) -> Option<Self> {
        String::from_cell(cell).map(Self)
    }
}
