//! Memory that comes from elsewhere, or goes there.

pub mod files;
pub mod relay;
pub mod transcripts;
