//! How each table's columns are written. These mirror the store's records, so a new column does not
//! compile until it has its place here. Give it a default, so that older files still import.

use crate::model::{
    id::Id,
    ports::Millis,
    records::{
        detail::Detail,
        memory::{Memory, Mention, Origin, Span, Status, Tier},
        message::{Message, Role, ToolCall},
        node::{Class, Node, NodeDetail},
        outbox::{Agreed, Mapping, Route, Stage},
        plan::Plan,
        session::Session,
        working::Working,
    },
    row::Json,
    scope::ScopeId,
    screened::Screened,
    time,
};
use jiff::tz::TimeZone;
use language::claim::{EntityKind, Kind, Stance};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_json::{Map, Value};

struct Time(Millis);

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&time::iso(self.0))
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        time::parse(&Value::deserialize(from)?, &TimeZone::UTC).map(Self).map_err(D::Error::custom)
    }
}

/// Declares a module for `#[serde(with)]` that writes a column as another type.
macro_rules! written_as {
    ($($name:ident: $column:ty => $written:ty, $write:expr, $read:expr;)*) => {$(
        pub mod $name {
            use super::*;

            pub fn serialize<S: Serializer>(column: &$column, to: S) -> Result<S::Ok, S::Error> {
                let write: fn(&$column) -> $written = $write;
                write(column).serialize(to)
            }

            pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<$column, D::Error> {
                <$written>::deserialize(from).map($read)
            }
        }
    )*};
}

type Object = Map<String, Value>;

written_as! {
    iso: Millis => Time, |at| Time(*at), |at| at.0;
    optional_iso: Option<Millis> => Option<Time>, |at| at.map(Time), |at| at.map(|at| at.0);
    mentions: Json<Vec<Mention>> => Vec<(Time, i64)>,
        |all| all.0.iter().map(|&Mention { at, rank }| (Time(at), rank)).collect(),
        |all| Json(all.into_iter().map(|(at, rank)| Mention { at: at.0, rank }).collect());
    spans: Json<Vec<Span>> => Vec<(Time, Option<Time>)>,
        |all| all.0.iter().map(|&Span { from, to }| (Time(from), to.map(Time))).collect(),
        |all| Json(all.into_iter().map(|(from, to)| Span { from: from.0, to: to.map(|to| to.0) }).collect());
    object: String => Object, |json| serde_json::from_str(json).unwrap_or_default(), |object| Value::from(object).to_string();
    optional_object: Option<String> => Option<Object>,
        |json| serde_json::from_str(json.as_ref()?).ok(),
        |object| object.map(|object| Value::from(object).to_string());
}

fn nowhere() -> ScopeId {
    ScopeId::NONE
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Session", rename_all = "camelCase")]
pub struct SessionColumns {
    #[serde(skip)]
    id: i64,
    #[serde(skip, default = "nowhere")]
    scope: ScopeId,
    key: String,
    #[serde(with = "iso")]
    started_at: Millis,
    #[serde(with = "iso")]
    active_at: Millis,
    #[serde(with = "optional_iso", default)]
    ended_at: Option<Millis>,
    end_reason: Option<String>,
    compacted: bool,
    #[serde(skip)]
    parent: Option<i64>,
    title: Option<String>,
    project: Option<String>,
    summary: Option<String>,
    #[serde(with = "optional_object", default)]
    metadata: Option<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Message", rename_all = "camelCase")]
pub struct MessageColumns {
    #[serde(skip)]
    id: i64,
    #[serde(skip, default = "nowhere")]
    scope: ScopeId,
    role: Role,
    #[serde(skip_deserializing)]
    text: Screened,
    #[serde(with = "iso")]
    said_at: Millis,
    #[serde(skip)]
    session: i64,
    turn: i64,
    digest: String,
    source: String,
    from_tool: bool,
    #[serde(skip)]
    cues: i64,
    speaker: Option<String>,
    sender: Option<String>,
    tool_call_id: Option<String>,
    tool_calls: Option<Json<Vec<ToolCall>>>,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Memory", rename_all = "camelCase")]
pub struct MemoryColumns {
    #[serde(skip)]
    id: i64,
    #[serde(skip, default = "nowhere")]
    scope: ScopeId,
    #[serde(skip_deserializing)]
    text: Screened,
    kind: Kind,
    status: Status,
    fingerprint: String,
    origin: Origin,
    confidence: f64,
    importance: f64,
    category: Option<String>,
    project: Option<String>,
    tier: Option<Tier>,
    #[serde(skip)]
    session: Option<i64>,
    session_only: bool,
    stored: bool,
    #[serde(default)]
    refined: bool,
    standing: bool,
    pinned: bool,
    sender: Option<String>,
    speaker: Option<String>,
    about: String,
    subject: String,
    ambiguous: bool,
    value: Option<String>,
    stance: Stance,
    event_date: Option<String>,
    #[serde(with = "iso")]
    first_seen: Millis,
    #[serde(with = "iso")]
    last_seen: Millis,
    #[serde(with = "optional_iso", default)]
    retired_at: Option<Millis>,
    #[serde(with = "optional_iso", default)]
    expires_at: Option<Millis>,
    #[serde(with = "mentions")]
    mentions: Json<Vec<Mention>>,
    #[serde(with = "spans")]
    validity: Json<Vec<Span>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    plan: Option<Json<Plan>>,
    keys: String,
    #[serde(with = "object")]
    metadata: String,
    detail: Option<Json<Detail>>,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Node", rename_all = "camelCase")]
pub struct NodeColumns {
    #[serde(skip)]
    id: i64,
    #[serde(skip, default = "nowhere")]
    scope: ScopeId,
    name: String,
    key: String,
    class: Class,
    kind: EntityKind,
    stored: bool,
    #[serde(with = "iso")]
    created_at: Millis,
    #[serde(with = "iso")]
    updated_at: Millis,
    detail: Json<NodeDetail>,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Working", rename_all = "camelCase")]
pub struct WorkingColumns {
    key: String,
    #[serde(default = "nothing")]
    value: Json<Value>,
    #[serde(with = "iso")]
    set_at: Millis,
    #[serde(with = "optional_iso", default)]
    expires_at: Option<Millis>,
}

fn nothing() -> Json<Value> {
    Json(Value::Null)
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Mapping", rename_all = "camelCase")]
pub struct MappingColumns {
    #[serde(skip)]
    id: i64,
    #[serde(skip, default = "nowhere")]
    scope: ScopeId,
    #[serde(skip, default = "no_row")]
    item: Id,
    route: Option<Route>,
    remote_id: Option<String>,
    tag: Option<String>,
    stage: Stage,
    pending: bool,
    doubted: bool,
    #[serde(skip)]
    due_at: Millis,
    #[serde(skip)]
    attempts: i64,
    #[serde(skip)]
    seen: i64,
    #[serde(skip)]
    refusal: Option<String>,
    agreed: Json<Agreed>,
}

fn no_row() -> Id {
    Id::Memory(0)
}
