//! What is remembered, and how it comes in, changes and goes out.

pub mod agenda;
pub mod attempts;
pub mod browse;
pub mod catalog;
pub mod corrections;
pub mod curate;
pub mod entities;
pub mod episodes;
pub mod extract;
pub mod facts;
pub mod forget;
pub mod index;
pub mod recall;
pub mod remember;
pub mod sessions;
pub mod shared;
pub mod values;
