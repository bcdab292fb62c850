//! Keepsake's own format: JSON Lines with all that a store cannot work out again.

mod columns;
pub mod episodes;
pub mod faults;
pub mod line;
pub mod merge;
pub mod names;
mod screening;
pub mod turns;
