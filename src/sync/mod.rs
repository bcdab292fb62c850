//! Syncing with MemoryRelay.

mod config;
pub mod report;
mod search;

pub use config::Config;

pub struct Remote;

impl Remote {
    pub fn new(_: &crate::settings::Settings, _: Box<dyn crate::ports::Http>) -> Self {
        Self
    }
}
