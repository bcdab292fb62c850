//! Every way to call Keepsake. Each checks its input and words the result.

pub mod api;
pub mod cli;
pub mod dispatch;
pub mod gate;
pub mod host;
pub mod mcp;
pub mod protocol;
pub mod rpc;
pub mod slash;
pub mod surface;
pub mod tools;
pub mod web;
