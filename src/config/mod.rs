//! Every config key, declared once. The doc comments become the manifest's and the reference's text.

mod capture;
pub mod environment;
pub mod groups;
mod inert;
mod libpq;
mod reading;
pub mod sections;
pub mod settings;
pub mod slot;
mod storage;
pub mod sync;

pub use capture::{Capture, Categories, Namespace, Saliency, SubagentPolicy, Tier};
use jiff::civil::Time;
use reading::whole;
pub use reading::{Ignored, read, schema};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;
pub use storage::Storage;

/// The default `recallThreshold`. A line costs little beside a missed answer, so a small chance is worth it.
pub const USUAL_THRESHOLD: f64 = 0.01;

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize, SmartDefault)]
#[serde(default, rename_all = "camelCase")]
pub struct Config {
    /// Put what is relevant from memory before each prompt.
    #[default(true)]
    pub auto_recall: bool,
    /// The most entries in one recall block.
    #[default(30)]
    #[serde(deserialize_with = "whole")]
    #[schemars(range(min = 1, max = 100), extend("type" = "number"))]
    pub recall_limit: usize,
    /// The least score of an entry in a recall block: its chance, from 0 to 1, of being useful. Raise it for smaller blocks and more silence.
    #[default(USUAL_THRESHOLD)]
    #[schemars(range(min = 0, max = 1))]
    pub recall_threshold: f64,
    pub recall: Recall,
    /// Store what people and the assistant say. `false` is short for `{ "enabled": false }`.
    #[schemars(extend("type" = ["boolean", "object"]))]
    pub auto_capture: Capture,
    pub saliency: Saliency,
    pub namespace: Namespace,
    /// The ids of the agents for which Keepsake is on. Without any, it is on for all.
    pub agents: Vec<String>,
    /// Channels where nothing is stored or recalled. An entry matches any part of a channel's name, a chat's id or `channel:id`, and takes in a channel's threads.
    pub exclude_channels: Vec<String>,
    /// The project that tools use when the model names none.
    pub default_project: Option<String>,
    /// The groups of tools to offer, separated by commas: `memory`, `entity`, `agent`, `session`, `decision`, `pattern`, `project`, `health`, `v2`. The default is `all`.
    pub enabled_tools: Option<String>,
    /// A MemoryRelay key, or a reference to a secret of the host's. With it, memories are synced with that service.
    #[schemars(extend("type" = ["string", "object"]))]
    pub api_key: Option<String>,
    /// The service's address. The default is `https://api.memoryrelay.net`.
    pub api_url: Option<String>,
    /// The agent's name or id at the service.
    pub agent_id: Option<String>,
    pub sync: sync::Config,
    pub local_cache: LocalCache,
    pub embeddings: Embeddings,
    pub extraction: Extraction,
    pub agenda: Agenda,
    pub dream: Dream,
    pub retention: Retention,
    pub storage: Storage,
    pub backups: Backups,
    pub redaction: Redaction,
    /// An IANA name such as `Pacific/Auckland`. The default is the host's `userTimezone`, else the machine's.
    pub time_zone: Option<String>,
    /// Minutes without activity after which a session is closed.
    #[default(120)]
    #[serde(deserialize_with = "whole")]
    #[schemars(range(min = 10, max = 1440), extend("type" = "number"))]
    pub session_timeout_minutes: i64,
    /// Minutes between looks for idle sessions.
    #[default(30)]
    #[serde(deserialize_with = "whole")]
    #[schemars(range(min = 5, max = 360), extend("type" = "number"))]
    pub session_cleanup_interval_minutes: i64,
    /// How many lines `/memory-logs` keeps.
    #[default(100)]
    #[serde(deserialize_with = "whole")]
    #[schemars(range(min = 10, max = 10000), extend("type" = "number"))]
    pub max_log_entries: usize,
    /// Write every line of `/memory-logs` to the host's log too, not only the failures.
    pub debug: bool,
    pub daily_stats: DailyStats,
}

impl Config {
    /// The least score in a search that was asked for. It goes deeper than a block, unless the user has raised the bar.
    pub fn search_threshold(&self) -> f64 {
        if self.recall_threshold > USUAL_THRESHOLD { self.recall_threshold } else { self.recall_threshold / 4.0 }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize, SmartDefault)]
#[serde(default, rename_all = "camelCase")]
pub struct Recall {
    /// The size of the recall block, in tokens of about four characters.
    #[default(1000)]
    #[schemars(range(min = 100, max = 32000))]
    pub max_tokens: usize,
    /// How long a reply may wait for recall, in milliseconds.
    #[default(500)]
    #[schemars(range(min = 10, max = 14000))]
    pub deadline_ms: i64,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LocalCache {
    /// MemoryRelay's name for `sync.intervalMinutes`, which wins if both are set.
    #[schemars(range(min = 1, max = 1440))]
    pub sync_interval_minutes: Option<f64>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize, SmartDefault)]
#[serde(default, rename_all = "camelCase")]
pub struct DailyStats {
    /// Whether the method `memoryrelay.heartbeat` gives a summary in the morning and in the evening.
    #[default(true)]
    pub enabled: bool,
    /// When the first falls due, in `timeZone`.
    #[default("09:00")]
    pub morning_time: String,
    /// When the second does.
    #[default("20:00")]
    pub evening_time: String,
}

impl DailyStats {
    /// Each summary's name, and its time if that can be read.
    pub fn times(&self) -> [(&'static str, Option<Time>); 2] {
        [("morning", &self.morning_time), ("evening", &self.evening_time)]
            .map(|(name, time)| (name, Time::strptime("%H:%M", time.trim()).ok()))
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize, SmartDefault)]
#[serde(default)]
pub struct Redaction {
    /// Take secrets out of the host's transcript. Keepsake's own store is screened either way.
    #[default(true)]
    pub transcript: bool,
    /// Take secrets out of replies that go to a channel.
    pub outgoing: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize, SmartDefault)]
#[serde(default, rename_all = "camelCase")]
pub struct Embeddings {
    /// `local` runs a model inside Keepsake, `host` uses the provider in the host's `memory.search`, `off` searches by keyword only.
    pub provider: Provider,
    /// For `local`, a Hugging Face repository with a sentence model. Unset, it is `Xenova/all-MiniLM-L6-v2` until a real share of what people write is not English, and then `sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2`. Name either to fix the choice. For `host`, the provider's model.
    pub model: Option<String>,
    /// The model's file in that repository. Unset, it is `onnx/model.onnx`, or else `model.safetensors`.
    pub file: Option<String>,
    /// The SHA-256 that this file must have. Those of the two models above are built in.
    pub sha256: Option<String>,
    /// A folder that holds the model, its `tokenizer.json` and, for safetensors, its `config.json`. With it nothing is fetched.
    pub model_dir: Option<String>,
    /// Where fetched models are kept. The default is `keepsake/models` in the user's cache folder.
    pub cache_dir: Option<String>,
    /// Where models are fetched from. `HF_ENDPOINT` takes the place of the default.
    #[default(environment::HUB.to_owned())]
    pub base_url: String,
    /// How the model's tokens become one vector.
    pub pooling: Pooling,
    /// Put before each query, for models that ask for it, such as `query: `.
    pub query_prefix: String,
    /// Put before each stored text.
    pub document_prefix: String,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Provider {
    #[default]
    Local,
    Host,
    Off,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Pooling {
    #[default]
    Mean,
    Cls,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize, SmartDefault)]
#[serde(default, rename_all = "camelCase")]
pub struct Extraction {
    /// Have the host's language model find facts and keep them current. Without it there are only the rules.
    #[default(true)]
    pub llm: bool,
    /// The most tokens a day that this may cost.
    #[default(50_000)]
    #[schemars(range(min = 0))]
    pub daily_tokens: i64,
    /// Also take entities and their relations from the assistant's messages.
    pub assistant_entities: bool,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(default)]
pub struct Agenda {
    /// Tell the owner's heartbeat what is due within a day, once for each item, so that it can remind them.
    pub heartbeat: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize, SmartDefault)]
#[serde(default, rename_all = "camelCase")]
pub struct Dream {
    /// Consolidate memories when all three thresholds have been passed.
    #[default(true)]
    pub enabled: bool,
    /// Hours since the last consolidation.
    #[default(24.0)]
    #[schemars(range(min = 0, max = 8760))]
    pub min_hours: f64,
    /// Sessions in which a person has spoken since then.
    #[default(5)]
    #[schemars(range(min = 0))]
    pub min_sessions: i64,
    /// New memories since then.
    #[default(20)]
    #[schemars(range(min = 0))]
    pub min_memories: i64,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize, SmartDefault)]
#[serde(default, rename_all = "camelCase")]
pub struct Retention {
    /// Days for which a fact is kept as history once it is no longer current.
    #[default(365.0)]
    #[schemars(range(min = 0, max = 36500))]
    pub superseded_days: f64,
    /// Erase messages that are older than this many days. Their facts stay. By default all are kept.
    #[schemars(range(min = 1, max = 36500))]
    pub message_days: Option<f64>,
    /// Keep only this many of the newest messages of each session. By default all are kept.
    #[schemars(range(min = 1))]
    pub messages_per_session: Option<i64>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize, SmartDefault)]
#[serde(default)]
pub struct Backups {
    /// How many daily backups of a SQLite store are kept in its folder. With 0, none is begun.
    #[default(3)]
    #[schemars(range(min = 0, max = 365))]
    pub keep: usize,
}
