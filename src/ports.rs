//! What the core needs from the world. The shim provides it for real, native tests in memory.

use crate::Result;
use futures_util::future::LocalBoxFuture;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Milliseconds since 1970, or a span of them.
pub type Millis = i64;

/// A parameter or a cell.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Null,
    Int(i64),
    Real(f64),
    Text(String),
    Blob(Vec<u8>),
}

/// One database connection.
pub trait Sql {
    fn query<'a>(&'a self, sql: &'a str, params: &'a [Cell]) -> LocalBoxFuture<'a, Result<Vec<Vec<Cell>>>>;
}

pub trait Clock {
    fn now(&self) -> Millis;
    /// Dropping the future cancels the timer. A span of zero lets waiting requests in.
    fn sleep(&self, span: Millis) -> LocalBoxFuture<'static, ()>;
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Info,
    Warn,
}

pub trait Log {
    fn write(&self, level: Level, line: &str);
}

/// A source of vectors: the local model, or the host's provider.
pub trait Embedder {
    /// Gets ready as `spec` says, and gives a name that changes whenever the model does.
    fn load<'a>(&'a self, spec: &'a serde_json::Value) -> LocalBoxFuture<'a, Result<String>>;
    /// A vector for each text.
    fn embed<'a>(&'a self, request: &'a EmbedRequest) -> LocalBoxFuture<'a, Result<Vec<Vec<f32>>>>;
    /// While the model is being fetched: bytes done, and bytes in all.
    fn progress(&self) -> Option<(f64, f64)>;
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EmbedRequest {
    pub texts: Vec<String>,
    /// `query` or `document`.
    pub input_type: &'static str,
    pub max_tokens: usize,
    /// The request is aborted after this long.
    pub timeout_ms: Millis,
}

pub trait LanguageModel {
    fn complete<'a>(&'a self, prompt: &'a Prompt) -> LocalBoxFuture<'a, Result<Completion>>;
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Prompt {
    pub system: &'static str,
    pub prompt: String,
    pub max_tokens: usize,
    /// The request is aborted after this long.
    pub timeout_ms: Millis,
}

#[derive(Deserialize)]
pub struct Completion {
    pub text: String,
    /// What the call cost, if the provider says.
    pub tokens: Option<f64>,
}

/// The host's past sessions. Requests and answers are JSON; `host/archive.rs` has their shapes.
pub trait Transcripts {
    /// The sessions of every agent.
    fn list(&self) -> LocalBoxFuture<'_, Result<String>>;
    /// One page of one transcript.
    fn read<'a>(&'a self, request: &'a str) -> LocalBoxFuture<'a, Result<String>>;
}

pub struct Ports {
    pub sql: Box<dyn Sql>,
    pub clock: Rc<dyn Clock>,
    pub log: Box<dyn Log>,
    pub embedder: Box<dyn Embedder>,
    pub language_model: Box<dyn LanguageModel>,
    pub transcripts: Box<dyn Transcripts>,
    /// A random number that tells this engine's leases from those of other processes.
    pub instance: u32,
}
