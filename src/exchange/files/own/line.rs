//! The lines of an export.

use super::{
    columns,
    episodes::Summary,
    names::{Name, SessionName},
    turns::Turn,
};
use crate::model::records::{
    memory::Memory, message::Message, node::Node, outbox::Mapping, session::Session, working::Working,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The `type` of the first line.
pub const HEADER: &str = "keepsake-export";
/// It rises when an older Keepsake would misread the file. A field that can be ignored needs no new version.
pub const VERSION: u64 = 1;
/// Stands for a scope where a line is about the store as a whole.
pub const STORE: &str = "*";

#[derive(Clone, Deserialize, Serialize)]
pub struct LinkLine {
    pub origin: Name,
    pub kind: String,
    pub target: Name,
    pub via: Option<Name>,
    pub bytes: (u32, u32),
    pub metadata: Option<Map<String, Value>>,
}

/// What a message's row does not say of it.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Marks {
    /// Its facts have been taken from it.
    pub extracted: bool,
    pub awaits_model: bool,
    pub read_by_model: bool,
    /// It was said in a role play.
    pub in_play: bool,
    /// A fact that came from it no longer holds.
    pub stale: bool,
    /// The same, of a fact that has since been cleaned up.
    pub outlived: bool,
    /// Some of its words have been forgotten.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub shortened: bool,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[allow(clippy::large_enum_variant, reason = "one batch of them is alive at a time")]
pub enum Row {
    Scope,
    Session {
        #[serde(flatten, with = "columns::SessionColumns")]
        session: Session,
        nth: usize,
        parent: Option<SessionName>,
    },
    Message {
        #[serde(flatten, with = "columns::MessageColumns")]
        message: Message,
        /// The text as a file has it. The record gets it once it is screened.
        #[serde(rename = "text", skip_serializing)]
        unscreened: String,
        session: SessionName,
        #[serde(flatten)]
        marks: Marks,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        episode: Option<Summary>,
    },
    Memory {
        #[serde(flatten, with = "columns::MemoryColumns")]
        memory: Memory,
        /// The text as a file has it. The record gets it once it is screened.
        #[serde(rename = "text", skip_serializing)]
        unscreened: String,
        session: Option<SessionName>,
        /// The user has yet to confirm it.
        #[serde(default)]
        unconfirmed: bool,
    },
    Node {
        #[serde(flatten, with = "columns::NodeColumns")]
        node: Node,
    },
    Link(LinkLine),
    /// What MemoryRelay calls a row. Without it, sync would send the row a second time.
    #[serde(rename = "pair")]
    Mapping {
        /// `None` for a memory that has been erased here.
        item: Option<Name>,
        #[serde(flatten, with = "columns::MappingColumns")]
        mapping: Mapping,
    },
    Working {
        chat: String,
        #[serde(flatten, with = "columns::WorkingColumns")]
        entry: Working,
    },
    Turn(Turn),
    Tombstone {
        digest: String,
    },
    State {
        key: String,
        value: i64,
    },
}

#[derive(Deserialize, Serialize)]
pub struct Line {
    #[serde(flatten)]
    pub row: Row,
    pub scope: String,
}

/// Whether a key of a scope's state means the same in another store. The others name rows, or are worked out again.
pub fn travels(scope: &str, key: &str) -> bool {
    match scope {
        STORE => key == crate::store::state::CAPTURE_OFF_UNTIL,
        _ => ["forgot:", "paused:", "put-to-user"].iter().any(|prefix| key.starts_with(prefix)),
    }
}
