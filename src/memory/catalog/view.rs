//! The store as one asker may see it, within a transaction.

use super::{
    asker::Asker,
    entry::Entry,
    listed::{CountedNode, CountedSession, Record},
};
use crate::{
    Error, Result,
    memory::{
        entities::directory::{Directory, Found},
        episodes::Story,
    },
    model::{
        id::Id,
        ports::Millis,
        records::{
            item::Item,
            link::{ADOPTED_BY, SUPERSEDED_BY},
            memory::Memory,
            node::{Class, Node},
            selection::{Selection, Sort},
            session::Session,
        },
        scope::ScopeId,
    },
    store::{Db, edges::EdgeCounts},
};

pub struct View<'a> {
    pub db: Db<'a>,
    pub asker: &'a Asker<'a>,
    /// The asker's own scope; `NONE`, which holds nothing, if they have none yet.
    pub home: ScopeId,
    pub scopes: Vec<ScopeId>,
    /// The sessions whose private memories may be seen.
    pub own_sessions: Vec<i64>,
}

impl<'a> View<'a> {
    pub async fn open(db: Db<'a>, asker: &'a Asker<'a>) -> Result<Self> {
        let scopes = db.find_scopes(&asker.access.reads()).await?;
        let home = db.find_scopes(&Vec::from_iter(asker.access.home())).await?.pop().unwrap_or(ScopeId::NONE);
        Ok(Self { db, asker, home, own_sessions: db.own_sessions(&scopes, asker.chat).await?, scopes })
    }

    /// Adds the asker's scope if it is new. Callers check `Access::writes` first, so that a refusal waits for no lock.
    pub async fn open_to_write(db: Db<'a>, asker: &'a Asker<'a>) -> Result<Self> {
        db.ensure_scope(asker.access.writes()?).await?;
        Self::open(db, asker).await
    }

    /// `NONE` also holds the sessions that nobody has spoken in yet, which are not the asker's.
    pub fn has_home(&self) -> bool {
        self.scopes.contains(&self.home)
    }

    pub fn selection(&self, sort: Sort) -> Selection<'_> {
        Selection { own_sessions: Some(&self.own_sessions), ..Selection::of(sort) }
    }

    /// All of a selection that `wanted` lets through, newest first.
    pub async fn all(&self, which: Selection<'_>, wanted: &dyn Fn(&Memory) -> bool) -> Result<Vec<Memory>> {
        let mut found = self.db.selected(&self.scopes, which, i32::MAX as usize, 0).await?;
        found.retain(wanted);
        Ok(found)
    }

    pub async fn item(&self, id: &str) -> Result<Item> {
        self.db.item(&self.scopes, id).await
    }

    /// An item that the asker may change.
    pub async fn editable_item(&self, id: &str) -> Result<Item> {
        self.db.item(&self.db.find_scopes(&self.asker.access.edits()?).await?, id).await
    }

    /// The node of one class that has this id, or else this name. An entity may be given by a nickname.
    pub async fn node(&self, class: Class, id: &str) -> Result<Node> {
        let row = self.db.read_id(&self.scopes, id).await?.and_then(Id::node);
        if let Some(node) = self.db.nodes(self.home, row.as_slice()).await?.pop().filter(|node| node.class == class) {
            return Ok(node);
        }
        let mut found = self.db.node_by_key(self.home, &class.key(id)).await?;
        if found.is_none() && class == Class::Entity {
            let mut directory = Directory::load(self.db, self.home).await?;
            if let Found::One { place, .. } = directory.find(id.trim(), None, "") {
                found = Some(directory.known.swap_remove(place).node);
            }
        }
        found.ok_or_else(|| Error::no_such(class.word(), id))
    }

    pub async fn session(&self, id: &str) -> Result<Session> {
        let found = match self.db.read_id(&self.scopes, id).await?.and_then(Id::session) {
            Some(row) if self.has_home() => self.db.session(self.home, row).await?,
            _ => None,
        };
        found.ok_or_else(|| Error::no_such("session", id))
    }

    pub async fn entry(&self, item: Item) -> Result<Entry> {
        Entry::load(self.db, &self.scopes, item).await
    }

    pub async fn entries(&self, memories: Vec<Memory>) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for memory in memories {
            entries.push(self.entry(Item::Memory(memory)).await?);
        }
        Ok(entries)
    }

    pub async fn record(&self, memory: Memory) -> Result<Record> {
        let ties = self.db.ties_from(&self.scopes, &[Id::Memory(memory.id)]).await?;
        let tied = |label: &'static str| ties.iter().filter(move |tie| tie.label == label).map(|tie| tie.target);
        let mut adopters = Vec::new();
        if memory.pattern().is_some() {
            let rows: Vec<i64> = tied(ADOPTED_BY).filter_map(Id::node).collect();
            adopters.extend(self.db.nodes(self.home, &rows).await?.into_iter().map(|node| node.name));
        }
        Ok(Record { memory, adopters, superseded_by: tied(SUPERSEDED_BY).find(|id| id.memory().is_some()) })
    }

    /// The records of the first `limit` of `memories`.
    pub async fn records(&self, memories: Vec<Memory>, limit: usize) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        for memory in memories.into_iter().take(limit) {
            records.push(self.record(memory).await?);
        }
        Ok(records)
    }

    pub async fn count_node(&self, node: Node) -> Result<CountedNode> {
        let EdgeCounts { memories, nodes: relationships, messages: mentions } = match node.class {
            Class::Entity => self.db.count_edges(&node).await?,
            Class::Agent => EdgeCounts::default(),
            Class::Project => {
                let filed = Selection { project: Some(&node.name), ..self.selection(Sort::Notes) };
                EdgeCounts {
                    memories: self.db.count_selected(&self.scopes, filed).await? as i64,
                    ..EdgeCounts::default()
                }
            }
        };
        Ok(CountedNode { node, memories, relationships, mentions })
    }

    /// One that was given no title or summary gets those of its conversation, if that ended or has been `idle` since.
    pub async fn count_session(&self, mut session: Session, idle: Millis) -> Result<CountedSession> {
        if let Some(story) = Story::of_session(self.db, &session, idle).await? {
            session.title.get_or_insert(story.title);
            session.summary.get_or_insert(story.summary);
        }
        let filed = Selection { session: Some(session.id), ..self.selection(Sort::Notes) };
        Ok(CountedSession { memories: self.db.count_selected(&[self.home], filed).await?, session })
    }
}
