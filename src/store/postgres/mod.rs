//! The queries that only a server has.

pub mod nearest;
mod setup;
