//! All that knows OpenClaw's events. The gate half runs on the host's thread, `events` in the engine.

pub mod archive;
pub mod events;
pub mod gate;
mod history;
pub mod hooks;
mod identity;
pub mod logs;
pub mod metrics;
pub mod slot;
mod speakers;
pub mod supplement;
mod transcript;
pub mod underway;
