//! Syncing with MemoryRelay.

mod config;
pub mod report;
mod search;

pub use config::Config;
