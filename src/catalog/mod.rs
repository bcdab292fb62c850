//! What is filed on purpose besides notes: decisions, patterns, entities, projects and working sessions.

pub mod nodes;
pub mod records;
pub mod sessions;
