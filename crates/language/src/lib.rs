//! What Keepsake knows of words and languages. Pure functions on text: no store, no clock.
//!
//! Each language is one file or folder in `languages`, which fills in the structs of `tables`. The public modules
//! hold no words of their own: they read those of all languages through `vocabulary`. Imports go down this list:
//!
//! 1. `changes`, `plans`, `reports`, `requests`, `names`, `forgetting`, and below them `rules`, `prompt`, `statement`,
//!    `notes`, `classes`, `clauses`, `cues`, `dates`, `passages`, `terms`
//! 2. `vocabulary`, `detection`
//! 3. `languages`
//! 4. `tables`
//! 5. `drafting`, `matching`: what the fact rules of a language are written with
//! 6. `claim`, `mention`, `script`, `table`, `text`, `word_enum`

pub mod changes;
pub mod claim;
pub mod classes;
pub mod clauses;
pub mod cues;
pub mod dates;
pub mod detection;
mod drafting;
pub mod focus;
pub mod forgetting;
mod languages;
mod matching;
mod mention;
pub mod names;
pub mod notes;
pub mod passages;
pub mod plans;
pub mod prompt;
pub mod reports;
pub mod requests;
pub mod rules;
mod script;
pub mod statement;
mod table;
mod tables;
pub mod terms;
#[cfg(test)]
mod tests;
pub mod text;
mod vocabulary;
mod word_enum;
pub mod wording;
