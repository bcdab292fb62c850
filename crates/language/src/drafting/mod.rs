//! What rules make of what they match. It knows no language.

pub mod confidence;
pub mod draft;
pub mod findings;
pub mod topic;
