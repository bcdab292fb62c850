//! Italian.

#[cfg(test)]
use crate::tables::Example::*;
use crate::tables::{Dates, Language, Search};

pub static LANGUAGE: Language = Language {
    search: Search { stop_words: "di che non è mio mia", ..Search::EMPTY },
    dates: Dates {
        months: "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
        near_days: &[("ieri", -1)],
        ..Dates::EMPTY
    },
    #[cfg(test)]
    examples: &[StopWords("non è mio"), Days("ieri", "2026-03-09"), MonthName("giugno", 6)],
    ..Language::EMPTY
};
