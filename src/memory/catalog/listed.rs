//! Rows together with what is shown beside them.

use crate::model::{
    id::Id,
    records::{memory::Memory, node::Node, session::Session},
};

/// Part of a list that has `total` entries, of which `offset` come before it.
pub struct Page<T> {
    pub entries: Vec<T>,
    pub offset: usize,
    pub total: usize,
}

impl<T> Page<T> {
    pub fn has_more(&self) -> bool {
        self.offset + self.entries.len() < self.total
    }
}

/// A decision or a pattern.
pub struct Record {
    pub memory: Memory,
    /// The slugs of the projects that have adopted a pattern.
    pub adopters: Vec<String>,
    pub superseded_by: Option<Id>,
}

/// An entity, a project or an agent.
pub struct CountedNode {
    pub node: Node,
    pub memories: i64,
    /// Counted for entities only.
    pub relationships: i64,
    /// The messages that name an entity.
    pub mentions: i64,
}

pub struct CountedSession {
    pub session: Session,
    pub memories: usize,
}
