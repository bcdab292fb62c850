//! Long-term memory for OpenClaw agents.
//!
//! The crate opens no file or socket and reads no clock: it reaches the world through [`ports`].
//! [`Gate`] runs on the host's thread and answers at once; [`Engine`] runs beside the database.

mod config;
mod engine;
mod exchange;
mod front;
mod memory;
mod model;
mod status;
mod store;
mod upkeep;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use engine::Engine;
pub use front::{
    cli,
    dispatch::{call, open},
    gate::Gate,
    surface,
};
pub use model::{
    error::{Code, Error, Result},
    ports,
};
