//! MemoryRelay's gateway methods. They speak of the owner's memory with the main agent, and store no memory.

mod activity;
mod health;
mod heartbeat;

use super::slash::{self, GateView};
use crate::{
    Code, Engine, Error, Result,
    model::{
        json,
        scope::{Access, Caller},
        visible,
    },
    status::{problems::Vitals, stats},
};
pub use health::without_engine;
use language::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Copy, Deserialize, Eq, PartialEq, Serialize)]
pub enum Method {
    Status,
    Probe,
    SearchManager,
    Health,
    Stats,
    Onboarding,
    Heartbeat,
    Test,
    Logs,
    Metrics,
}

pub struct Declared {
    method: Method,
    pub name: &'static str,
    /// What the host requires of the client. Whatever covers everyone's chats takes an admin.
    pub scope: &'static str,
    pub description: &'static str,
    pub parameters: Option<fn() -> Value>,
}

const fn declare(method: Method, name: &'static str, scope: &'static str, description: &'static str) -> Declared {
    Declared { method, name, scope, description, parameters: None }
}

impl Declared {
    const fn taking<T: JsonSchema>(self) -> Self {
        Self { parameters: Some(json::schema::<T>), ..self }
    }
}

const READ: &str = "operator.read";
const WRITE: &str = "operator.write";
const ADMIN: &str = "operator.admin";

pub const METHODS: &[Declared] = &[
    declare(Method::Status, "memory.status", READ, "Whether memory works, how much it holds and what is wrong"),
    declare(Method::Probe, "memory.probe", READ, "Which kinds of search are available, and the state of sync"),
    declare(Method::SearchManager, "getMemorySearchManager", READ, "The same, as `manager`"),
    declare(Method::Health, "memoryrelay.health", READ, "Tries the store, the core tools and the service"),
    declare(Method::Stats, "memoryrelay.stats", READ, "The figures of `/memory-stats`").taking::<Stats>(),
    declare(Method::Onboarding, "memoryrelay.onboarding", READ, "Whether memory is still empty, and how to begin"),
    declare(Method::Heartbeat, "memoryrelay.heartbeat", WRITE, "The summary that is due by `dailyStats`, once"),
    declare(Method::Test, "memoryrelay.test", ADMIN, "Tries one tool").taking::<health::Test>(),
    declare(Method::Logs, "memoryrelay.logs", ADMIN, "The latest log lines").taking::<activity::Logs>(),
    declare(Method::Metrics, "memoryrelay.metrics", ADMIN, "Calls, success rate and latency of each tool"),
];

impl Method {
    pub fn named(name: &str) -> Result<Self> {
        let unknown = || Error::new(Code::NotFound, format!("there is no method called \"{}\"", text::clip(name, 64)));
        METHODS.iter().find(|declared| declared.name == name).map(|declared| declared.method).ok_or_else(unknown)
    }

    pub fn name(self) -> &'static str {
        METHODS.iter().find(|declared| declared.method == self).map_or("", |declared| declared.name)
    }
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Deserialize, JsonSchema)]
struct Stats {
    /// The form of `output`.
    #[serde(default)]
    format: Format,
    /// List every category, not only the commonest.
    verbose: Option<bool>,
}

/// An outcome as the arguments of the host's `respond`.
pub fn response(outcome: Result<Value>) -> Value {
    match outcome {
        Ok(payload) => json!({ "ok": true, "payload": payload }),
        Err(Error { code, message }) => {
            let theirs = if code.is_callers_fault() { "INVALID_REQUEST" } else { "UNAVAILABLE" };
            json!({ "ok": false, "error": { "code": theirs, "message": message, "details": { "code": code } } })
        }
    }
}

/// Answers the methods that need no store.
pub fn run_in_gate(gate: GateView, method: Method, params: &Value) -> Result<Option<Value>> {
    Ok(match method {
        Method::Logs => Some(activity::logs(gate, json::arguments(params.clone())?)),
        Method::Metrics => Some(activity::metrics(gate.metrics)),
        _ => None,
    })
}

async fn report_stats(engine: &Engine, access: &Access, Stats { format, verbose }: Stats) -> Result<Value> {
    let longest = if verbose == Some(true) { usize::MAX } else { stats::LONGEST_TALLY };
    let found = stats::Stats { in_all_chats: None, ..stats::gather(engine, access, longest).await? };
    let output = match format {
        Format::Text => slash::stats::lines(&found).join("\n"),
        Format::Json => format!("{:#}", visible::json(json!(found))),
    };
    Ok(json!({ "output": output, "format": format }))
}

async fn onboarding(engine: &Engine, access: &Access) -> Result<Value> {
    const WELCOME: &str = "Keepsake remembers what is said, with no further setup. Tell your agent something about \
        yourself, and ask about it in a new chat. /memory-status shows what it holds.";
    let stats = stats::gather(engine, access, 0).await?;
    let empty = stats.messages.total == 0 && stats.memories.total == 0;
    Ok(json!({ "isFirstRun": empty, "alreadyOnboarded": !empty, "prompt": WELCOME }))
}

pub async fn run(engine: &Engine, method: Method, params: Value, vitals: &Vitals) -> Result<Value> {
    let access = engine.access(Caller::owner())?;
    match method {
        Method::Status => health::status(engine, &access, vitals).await,
        Method::Probe => health::probe(engine, &access).await,
        Method::SearchManager => Ok(json!({ "manager": health::probe(engine, &access).await? })),
        Method::Health => health::health(engine, &access, vitals).await,
        Method::Test => Ok(health::test(engine, &access, json::arguments(params)?).await),
        Method::Stats => report_stats(engine, &access, json::arguments(params)?).await,
        Method::Onboarding => onboarding(engine, &access).await,
        Method::Heartbeat => heartbeat::heartbeat(engine, &access).await,
        Method::Logs | Method::Metrics => Err(Error::internal("the gate answers this method")),
    }
}
