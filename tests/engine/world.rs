//! The ports in memory, and a gate and an engine joined as the shim joins them.

use crate::relay::{Line, Relay};
use futures_executor::block_on;
use futures_util::{
    FutureExt,
    future::{LocalBoxFuture, poll_fn},
    task::noop_waker_ref,
};
use keepsake::{
    Engine, Error, Gate, Result,
    ports::{
        Cell, Clock, Completion, Console, EmbedRequest, Embedder, FileStat, Files, LanguageModel, Level, Log, Millis,
        Ports, Prompt, Sql, Transcripts,
    },
};
use rusqlite::{Connection, params_from_iter, types::Value as Stored};
use serde_json::{Value, json};
use std::{
    cell::RefCell,
    rc::Rc,
    task::{Context, Poll},
};

const MINUTE: Millis = 60_000;

thread_local!(
    /// How many statements have been run, and rows read.
    pub static TRAFFIC: std::cell::Cell<usize> = const { std::cell::Cell::new(0) }
);

struct Sqlite(Rc<Connection>);

fn stored(cell: &Cell) -> Stored {
    match cell.clone() {
        Cell::Null => Stored::Null,
        Cell::Int(value) => value.into(),
        Cell::Real(value) => value.into(),
        Cell::Text(value) => value.into(),
        Cell::Blob(value) => value.into(),
    }
}

fn cell(stored: Stored) -> Cell {
    match stored {
        Stored::Null => Cell::Null,
        Stored::Integer(value) => Cell::Int(value),
        Stored::Real(value) => Cell::Real(value),
        Stored::Text(value) => Cell::Text(value),
        Stored::Blob(value) => Cell::Blob(value),
    }
}

impl Sql for Sqlite {
    fn query<'a>(&'a self, sql: &'a str, params: &'a [Cell]) -> LocalBoxFuture<'a, Result<Vec<Vec<Cell>>>> {
        let rows = self.0.prepare_cached(sql).and_then(|mut statement| {
            let columns = 0..statement.column_count();
            let cells = |row: &rusqlite::Row| columns.clone().map(|at| row.get(at).map(cell)).collect();
            statement.query_map(params_from_iter(params.iter().map(stored)), cells)?.collect()
        });
        TRAFFIC.set(TRAFFIC.get() + 1 + rows.as_ref().map_or(0, Vec::len));
        let code = |error: &rusqlite::Error| error.sqlite_error().map_or(1, |error| error.extended_code.get());
        Box::pin(async move { rows.map_err(|error| Error::sqlite(code(&error), &error.to_string())) })
    }
}

#[derive(Clone)]
pub struct VirtualClock(Rc<std::cell::Cell<Millis>>);

impl Clock for VirtualClock {
    fn now(&self) -> Millis {
        self.0.get()
    }

    // It wakes nobody: `World::pass` polls after each move of the clock.
    fn sleep(&self, span: Millis) -> LocalBoxFuture<'static, ()> {
        let (clock, end) = (self.clone(), self.now() + span);
        Box::pin(poll_fn(move |_| if clock.now() >= end { Poll::Ready(()) } else { Poll::Pending }))
    }
}

/// Only a jump of the clock is expected to give one.
struct Warnings(Rc<RefCell<Vec<String>>>);

impl Log for Warnings {
    fn write(&self, level: Level, line: &str) {
        if level == Level::Warn {
            assert!(line.starts_with("the clock"), "{line}");
            self.0.borrow_mut().push(line.to_owned());
        }
    }
}

struct NoModels;

impl Embedder for NoModels {
    fn load<'a>(&'a self, _: &'a Value) -> LocalBoxFuture<'a, Result<String>> {
        unreachable!("embeddings are off")
    }

    fn unload(&self, _: &str) {}

    fn embed<'a>(&'a self, _: &'a str, _: &'a EmbedRequest) -> LocalBoxFuture<'a, Result<Vec<Vec<f32>>>> {
        unreachable!("embeddings are off")
    }

    fn progress(&self) -> Option<(f64, f64)> {
        None
    }
}

impl LanguageModel for NoModels {
    fn complete<'a>(&'a self, _: &'a Prompt) -> LocalBoxFuture<'a, Result<Completion>> {
        unreachable!("there is no language model")
    }
}

struct NoHost;

impl Transcripts for NoHost {
    fn list(&self) -> LocalBoxFuture<'_, Result<String>> {
        unreachable!("there is no host")
    }

    fn read<'a>(&'a self, _: &'a str) -> LocalBoxFuture<'a, Result<String>> {
        unreachable!("there is no host")
    }
}

/// These tests give the engine no folder.
struct NoFiles;

impl Files for NoFiles {
    fn stat(&self, _: &str) -> Result<Option<FileStat>> {
        Ok(None)
    }

    fn list(&self, _: &str) -> Result<Vec<String>> {
        unreachable!("there are no files")
    }

    fn read(&self, _: &str, _: u64, _: usize) -> Result<Vec<u8>> {
        unreachable!("there are no files")
    }

    fn append(&self, _: &str, _: &[u8], _: bool) -> Result<()> {
        unreachable!("there are no files")
    }

    fn rename(&self, _: &str, _: &str) -> Result<()> {
        unreachable!("there are no files")
    }

    fn remove(&self, _: &str) -> Result<()> {
        unreachable!("there are no files")
    }

    fn select(&self, _: &str, _: &str, _: &[Cell]) -> Result<Vec<Vec<Cell>>> {
        unreachable!("there are no files")
    }
}

impl Console for NoFiles {
    fn print<'a>(&'a self, _: &'a str) -> LocalBoxFuture<'a, Result<()>> {
        unreachable!("there is no terminal")
    }

    fn draw(&self, _: &str) {}
}

thread_local!(static STARTS: std::cell::Cell<u32> = const { std::cell::Cell::new(1) });

pub struct World {
    config: Value,
    db: Rc<Connection>,
    relay: Rc<RefCell<Relay>>,
    clock: VirtualClock,
    warnings: Rc<RefCell<Vec<String>>>,
    gate: Gate,
    engine: Rc<Engine>,
    upkeep: LocalBoxFuture<'static, ()>,
}

impl World {
    pub fn new(config: Value) -> Self {
        Self::with_relay(config, Rc::default())
    }

    pub fn with_relay(mut config: Value, relay: Rc<RefCell<Relay>>) -> Self {
        config["embeddings"] = json!({ "provider": "off" });
        Self::start(config, Rc::new(Connection::open_in_memory().unwrap()), relay, 1_800_000_000_000)
    }

    fn start(config: Value, db: Rc<Connection>, relay: Rc<RefCell<Relay>>, now: Millis) -> Self {
        let (setup, clock) = (json!({ "config": config }).to_string(), VirtualClock(Rc::new(now.into())));
        db.set_prepared_statement_cache_capacity(200);
        let warnings = Rc::<RefCell<_>>::default();
        let ports = Ports {
            sql: Box::new(Sqlite(db.clone())),
            clock: Rc::new(clock.clone()),
            log: Box::new(Warnings(warnings.clone())),
            embedder: Box::new(NoModels),
            language_model: Box::new(NoModels),
            transcripts: Box::new(NoHost),
            files: Box::new(NoFiles),
            http: Box::new(Line(relay.clone(), clock.clone())),
            console: Box::new(NoFiles),
            instance: STARTS.replace(STARTS.get() + 1),
        };
        let engine = Rc::new(block_on(keepsake::open(&setup, ports)).unwrap());
        let background = engine.clone();
        let upkeep = Box::pin(async move { background.maintain().await });
        let mut world = Self { config, db, relay, clock, warnings, gate: Gate::new(&setup).unwrap(), engine, upkeep };
        world.poll();
        world
    }

    /// Loses all but the database, and starts again after `minutes`.
    pub fn restart(self, minutes: Millis) -> Self {
        Self::start(self.config, self.db, self.relay, self.clock.now() + minutes * MINUTE)
    }

    fn poll(&mut self) {
        assert!(self.upkeep.poll_unpin(&mut Context::from_waker(noop_waker_ref())).is_pending());
    }

    pub fn pass(&mut self, minutes: Millis) {
        for _ in 0..minutes {
            self.clock.0.set(self.clock.now() + MINUTE);
            self.poll();
        }
    }

    pub fn set_clock(&mut self, minutes_ahead: Millis) {
        self.clock.0.set(self.clock.now() + minutes_ahead * MINUTE);
    }

    pub fn warnings(&self) -> Vec<String> {
        self.warnings.borrow().clone()
    }

    pub fn now(&self) -> Millis {
        self.clock.now()
    }

    pub fn pass_seconds(&mut self, seconds: Millis) {
        for _ in 0..seconds {
            self.clock.0.set(self.clock.now() + 1_000);
            self.poll();
        }
    }

    pub fn call(&mut self, request: Value, payload: Value) -> Value {
        let reply = block_on(keepsake::call(&self.engine, &request.to_string(), &payload.to_string())).unwrap();
        self.poll();
        reply.parse().unwrap()
    }

    /// Calls a tool as the owner, and gives its details.
    pub fn tool(&mut self, name: &str, arguments: Value) -> Value {
        let input = json!({ "tool": { "name": name, "who": { "caller": null } } }).to_string();
        let step: Value = self.gate.handle(&input, &|| self.clock.now() as f64).unwrap().parse().unwrap();
        let details = self.call(step["request"].clone(), arguments)["details"].take();
        assert_eq!(details["error"], Value::Null, "{name}");
        details
    }

    pub fn hook(&mut self, name: &str, event: Value, ctx: Value) {
        let input = json!({ "hook": { "name": name, "event": event, "ctx": ctx } }).to_string();
        let step: Value =
            serde_json::from_str(&self.gate.handle(&input, &|| self.clock.now() as f64).unwrap()).unwrap();
        for request in [&step["request"], &step["background"]].into_iter().filter(|request| !request.is_null()) {
            block_on(keepsake::call(&self.engine, &request.to_string(), "null")).unwrap();
        }
        self.poll();
    }

    /// How each session ended, or `open`, oldest first.
    pub fn sessions(&self) -> Vec<String> {
        let mut statement = self.db.prepare("SELECT coalesce(end_reason, 'open') FROM session ORDER BY id").unwrap();
        statement.query_map([], |row| row.get(0)).unwrap().map(|row| row.unwrap()).collect()
    }
}
