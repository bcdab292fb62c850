//! What is filed on purpose besides notes: decisions, patterns, entities, projects and working sessions.

pub mod graph;
pub mod impact;
pub mod nodes;
pub mod projects;
pub mod records;
pub mod sessions;
