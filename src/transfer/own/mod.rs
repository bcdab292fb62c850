//! Keepsake's own export: JSON Lines with all that a store cannot work out again.

pub mod check;
mod columns;
pub mod dump;
pub mod line;
pub mod merge;
mod screening;
