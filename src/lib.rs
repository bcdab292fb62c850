//! Long-term memory for OpenClaw agents.
//!
//! The crate opens no file or socket and reads no clock: it reaches the world through [`ports`].
//! [`Gate`] runs on the host's thread and answers at once; [`Engine`] runs beside the database.

mod api;
mod backups;
mod catalog;
pub mod cli;
mod commands;
mod config;
mod curate;
mod engine;
mod error;
mod extract;
mod facts;
mod forget;
mod host;
mod id;
mod json;
mod limits;
mod maintain;
mod methods;
pub mod ports;
mod progress;
mod recall;
mod remember;
mod scope;
pub mod screen;
mod sessions;
mod settings;
mod store;
pub mod surface;
mod sync;
mod text;
mod time;
mod tools;
mod transfer;
mod values;
mod vectors;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod web;

pub use engine::Engine;
pub use error::{Code, Error, Result};
pub use host::gate::Gate;
