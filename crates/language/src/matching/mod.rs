//! What rules match text with. It knows no language.

pub mod affixes;
pub mod pattern;
pub mod quotes;
pub mod words;
