//! What the store holds, what is wrong, and the command that mends it. The front words these findings.

pub mod chat;
pub mod diagnosis;
pub mod doctor;
pub mod logs;
pub mod metrics;
pub mod overview;
pub mod problems;
pub mod stats;
pub mod summary;
pub mod sync;
pub mod validation;
