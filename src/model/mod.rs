//! The types that every part shares: scopes, ids, records, time, errors and ports.

pub mod authorship;
pub mod envelope;
pub mod error;
pub mod id;
pub mod json;
pub mod limits;
pub mod links;
pub mod ports;
pub mod quantised;
pub mod records;
pub mod row;
pub mod scope;
pub mod screened;
pub mod sorting;
pub mod terminal;
pub mod time;
pub mod visible;
