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
    /// Runs statements on a server, and waits for as long as they take.
    fn script<'a>(&'a self, sql: &'a str) -> LocalBoxFuture<'a, Result<Vec<Vec<Cell>>>> {
        self.query(sql, &[])
    }
    /// Within a transaction on a server, sends a statement without waiting. If it fails, the next query gives its error.
    fn send(&self, _sql: &str, _params: &[Cell]) -> Result<()> {
        Err(crate::Error::internal("there is no PostgreSQL driver"))
    }
    /// A second connection to the same SQLite file. Without one, reads wait for writes.
    fn reader(&self) -> Option<Box<dyn Sql>> {
        None
    }
    /// The next query opens it again.
    fn close(&self) {}
    /// A new connection, to a PostgreSQL server; see `js/postgres.js`. It is made by the first query.
    fn connect(&self, _options: &str) -> Result<Box<dyn Sql>> {
        Err(crate::Error::internal("there is no PostgreSQL driver"))
    }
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
    /// Frees the local model of a repository, once the calls under way are answered.
    fn unload(&self, repository: &str);
    /// A vector for each text. Local models of several repositories may be loaded at once.
    fn embed<'a>(&'a self, repository: &'a str, request: &'a EmbedRequest)
    -> LocalBoxFuture<'a, Result<Vec<Vec<f32>>>>;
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

/// The host's past sessions. Requests and answers are JSON; `exchange/transcripts/archive.rs` has their shapes.
pub trait Transcripts {
    /// The sessions of every agent.
    fn list(&self) -> LocalBoxFuture<'_, Result<String>>;
    /// One page of one transcript.
    fn read<'a>(&'a self, request: &'a str) -> LocalBoxFuture<'a, Result<String>>;
}

#[derive(Deserialize)]
pub struct FileStat {
    pub size: u64,
    pub folder: bool,
    /// Unix permission bits, where the system has them.
    pub mode: Option<u32>,
    pub modified: Millis,
    pub writable: bool,
}

/// Files by path. Never `read` the open store: closing any handle on it drops this process's locks.
pub trait Files {
    /// `None` if nothing is there.
    fn stat(&self, path: &str) -> Result<Option<FileStat>>;
    /// The names in a folder.
    fn list(&self, folder: &str) -> Result<Vec<String>>;
    /// At most `length` bytes; none at the end of the file.
    fn read(&self, path: &str, offset: u64, length: usize) -> Result<Vec<u8>>;
    /// Makes the file and its folder if need be, for their owner alone. If `durable`, syncs it to disk.
    fn append(&self, path: &str, bytes: &[u8], durable: bool) -> Result<()>;
    fn rename(&self, from: &str, to: &str) -> Result<()>;
    /// A missing file is no failure.
    fn remove(&self, path: &str) -> Result<()>;
    /// A connection to another SQLite file. Close it when done.
    fn open(&self, _path: &str) -> Result<Box<dyn Sql>> {
        Err(crate::Error::internal("there is no SQLite driver"))
    }
    /// Runs a query on another SQLite file, opened read-only.
    fn select(&self, path: &str, sql: &str, params: &[Cell]) -> Result<Vec<Vec<Cell>>>;
    /// The same on a thread of its own, for a query that takes long.
    fn select_apart<'a>(
        &'a self,
        path: &'a str,
        sql: &'a str,
        params: &'a [Cell],
    ) -> LocalBoxFuture<'a, Result<Vec<Vec<Cell>>>> {
        Box::pin(async move { self.select(path, sql, params) })
    }
    /// Runs statements that write to a SQLite file, on a thread of their own.
    fn run_apart<'a>(&'a self, _path: &'a str, _sql: &'a str) -> LocalBoxFuture<'a, Result<()>> {
        Box::pin(async { Ok(()) })
    }
}

/// Where the command line writes while its work is under way.
pub trait Console {
    /// To standard output. It waits while the reader is behind.
    fn print<'a>(&'a self, text: &'a str) -> LocalBoxFuture<'a, Result<()>>;
    /// To standard error, if that is a terminal.
    fn draw(&self, text: &str);
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct HttpRequest {
    pub method: &'static str,
    pub url: String,
    pub headers: Vec<(&'static str, String)>,
    pub body: Option<String>,
    /// No more of the reply is read.
    pub max_bytes: usize,
}

#[derive(Deserialize)]
pub struct HttpReply {
    pub status: u16,
    /// The names are in lower case.
    pub headers: Vec<(String, String)>,
    /// `None` if it is longer than was allowed.
    pub body: Option<String>,
}

pub trait Http {
    /// Follows no redirect. Dropping the future aborts the request. An error's message is the system's
    /// code for it, such as `ECONNREFUSED`.
    fn send<'a>(&'a self, request: &'a HttpRequest) -> LocalBoxFuture<'a, Result<HttpReply>>;
}

pub struct Ports {
    pub sql: Box<dyn Sql>,
    pub clock: Rc<dyn Clock>,
    pub log: Box<dyn Log>,
    pub embedder: Box<dyn Embedder>,
    pub language_model: Box<dyn LanguageModel>,
    pub transcripts: Box<dyn Transcripts>,
    pub files: Box<dyn Files>,
    pub http: Box<dyn Http>,
    pub console: Box<dyn Console>,
    /// A random number that tells this engine's leases from those of other processes.
    pub instance: u32,
}
