//! Entities, projects and agents.

use crate::model::{
    ports::Millis,
    row::{Json, record, word_enum},
    scope::ScopeId,
};
use language::claim::EntityKind;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

word_enum! { Class { Entity = "entity", Project = "project", Agent = "agent" } }

impl Class {
    /// What identifies a node within its scope. No entity's name starts with a space.
    pub fn key(self, name: &str) -> String {
        let name = name.trim().to_lowercase();
        if self == Self::Entity { name } else { format!(" {} {name}", self.word()) }
    }
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct NodeDetail {
    /// A project's display name.
    pub title: Option<String>,
    pub description: Option<String>,
    pub stack: Option<Map<String, Value>>,
    pub repo_url: Option<String>,
    /// Names that an entity had, or that were merged into it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    pub metadata: Map<String, Value>,
}

record! {
    Node {
        id: i64,
        scope: ScopeId,
        key: String,
        class: Class,
        kind: EntityKind,
        /// Made on purpose, so it stays when nothing names it.
        stored: bool,
        created_at: Millis,
        updated_at: Millis,
        /// Of a project, its slug.
        name: String,
        detail: Json<NodeDetail>,
    }
}

/// What one item says of how an entity is referred to. It goes with that item.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Alias {
    pub nicknames: Vec<String>,
    /// What it is to the speaker: "sister".
    pub role: Option<String>,
    /// The same as the speaker says it: "my sister".
    pub called: Vec<String>,
    /// Words for all of its kind: "books, novels".
    pub among: Option<String>,
}
