//! The engine on a real SQLite and a virtual clock, for behaviour that needs time to pass.
#![allow(clippy::unwrap_used)]

mod clock;
mod growth;
mod layers;
mod relay;
mod rules;
mod sessions;
mod sync;
mod world;
