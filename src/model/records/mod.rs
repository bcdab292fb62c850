//! What the store holds, as plain data.

pub mod detail;
pub mod episode;
pub mod injection;
pub mod item;
pub mod job;
pub mod latency;
pub mod link;
pub mod memory;
pub mod message;
pub mod node;
pub mod outbox;
pub mod plan;
#[cfg(test)]
pub mod samples;
pub mod selection;
pub mod session;
pub mod working;
