//! What is remembered, and how it comes in, changes and goes out.

pub mod browse;
pub mod catalog;
pub mod curate;
pub mod extract;
pub mod facts;
pub mod forget;
pub mod index;
pub mod recall;
pub mod remember;
pub mod sessions;
pub mod shared;
pub mod values;
