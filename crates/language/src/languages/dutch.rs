//! Dutch.

#[cfg(test)]
use crate::tables::Example::*;
use crate::tables::{Dates, Language};

pub static LANGUAGE: Language = Language {
    dates: Dates {
        months: "januari februari maart april mei juni juli augustus september oktober november december",
        ..Dates::EMPTY
    },
    #[cfg(test)]
    examples: &[MonthName("maart", 3), MonthName("mei", 5)],
    ..Language::EMPTY
};
