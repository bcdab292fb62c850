//! Linking each mention to its entity.

use super::directory::Directory;
use crate::{
    Result,
    model::{
        id::Id,
        ports::Millis,
        records::{
            item::Item,
            memory::{Memory, Origin},
            node::{Class, Node, NodeDetail},
        },
        row::Json,
        scope::ScopeId,
    },
    store::{
        Db,
        mentions::{MENTIONS, REFERS},
        postings::Shelf,
    },
};
use language::{
    claim::{EntityKind, Kind},
    terms::terms,
    text,
};

/// A new name is looked for in so many of the newest earlier items that have its words.
const EARLIER: usize = 200;
/// Of a huge text only this many bytes at each end are looked through.
const ENDS: usize = 8000;

pub fn slug(name: &str) -> String {
    Vec::from_iter(name.to_lowercase().split_whitespace()).join("-")
}

/// Whether its words are a person's own, or a memory of theirs.
pub(super) fn is_linked(item: &Item) -> bool {
    match item {
        Item::Message(message) => message.is_in_earnest(),
        Item::Memory(memory) => memory.origin != Origin::Tool && !memory.is_value(),
    }
}

pub struct Linker<'a> {
    pub(super) db: Db<'a>,
    pub(super) scope: ScopeId,
    pub(super) directory: Directory,
}

impl<'a> Linker<'a> {
    pub async fn open(db: Db<'a>, scope: ScopeId) -> Result<Self> {
        Ok(Self { db, scope, directory: Directory::load_in_part(db, scope).await? })
    }

    /// Reads the entities that `texts` may name. Each method does so for its own; doing it ahead saves queries.
    pub async fn look_up(&mut self, texts: impl Iterator<Item = &str>) -> Result<()> {
        let texts = Vec::from_iter(texts.map(|text| text::ends(text.to_owned(), ENDS)));
        self.directory.look_up(self.db, self.scope, &texts).await
    }

    pub(super) fn new_node(&self, class: Class, kind: EntityKind, name: String, at: Millis) -> Node {
        let (key, detail) = (class.key(&name), Json(NodeDetail::default()));
        Node { id: 0, scope: self.scope, key, class, kind, stored: false, created_at: at, updated_at: at, name, detail }
    }

    /// Links the stored items that mean the entity at `place` by one of `names`.
    pub(super) async fn link_earlier(&mut self, place: usize, names: &[String]) -> Result<()> {
        let (scopes, mut passages) = ([self.scope], Vec::new());
        for words in names.iter().map(|name| terms(name)).filter(|words| !words.is_empty()) {
            for shelf in Shelf::BOTH {
                passages.extend(self.db.postings(self.scope, shelf, &words, EARLIER).await?);
            }
        }
        if passages.is_empty() {
            return Ok(());
        }
        let ids = Vec::from_iter(self.db.passages(&scopes, &passages).await?.iter().map(|passage| passage.item));
        self.link_to(&self.db.items(&scopes, &ids).await?, Some(place)).await
    }

    /// Links the stored items that mean `node`, by any of its names.
    pub async fn link_all_of(&mut self, node: &Node) -> Result<()> {
        self.look_up([node.name.as_str()].into_iter()).await?;
        let Some(place) = self.directory.known.iter().position(|known| known.node.id == node.id) else { return Ok(()) };
        self.link_earlier(place, &self.directory.known[place].all_names()).await
    }

    /// Links each of `items` to the entities that it means.
    pub async fn link(&mut self, items: &[Item]) -> Result<()> {
        self.link_to(items, None).await
    }

    async fn link_to(&mut self, items: &[Item], only: Option<usize>) -> Result<()> {
        self.look_up(items.iter().filter(|item| is_linked(item)).map(Item::text)).await?;
        let mut mentions = Vec::new();
        for item in items.iter().filter(|item| is_linked(item) && !self.directory.known.is_empty()) {
            let named = self.directory.named_in(&text::ends(item.text().to_owned(), ENDS));
            mentions.extend(
                named
                    .into_iter()
                    .filter(|(place, _)| only.is_none_or(|only| only == *place))
                    .map(|named| (item, named)),
            );
        }
        if mentions.is_empty() {
            return Ok(());
        }
        let linked = self.db.named_by(self.scope, &Vec::from_iter(mentions.iter().map(|(item, _)| item.id()))).await?;
        for (item, (place, is_full)) in mentions {
            let node = &self.directory.known[place].node;
            if !linked.contains(&(item.id(), Id::Node(node.id))) {
                self.mention(item.id(), item.memory(), node, is_full).await?;
            }
        }
        Ok(())
    }

    /// A project also enters the register of projects, with the decisions that name it.
    pub(super) async fn mention(&self, item: Id, memory: Option<&Memory>, node: &Node, is_full: bool) -> Result<()> {
        let (db, kind) = (self.db, if is_full { MENTIONS } else { REFERS });
        db.link(self.scope, item, kind, Id::Node(node.id), None).await?;
        if node.kind != EntityKind::Project || node.stored || !is_full {
            return Ok(());
        }
        let mut project = self.new_node(Class::Project, node.kind, slug(&node.name), node.created_at);
        project.detail.0.title = Some(node.name.clone());
        let id = match db.node_by_key(self.scope, &project.key).await? {
            Some(known) => known.id,
            None => db.save_node(&project).await?,
        };
        db.link(self.scope, item, MENTIONS, Id::Node(id), None).await?;
        // It is read again, since it may have been replaced meanwhile.
        let unfiled = memory.filter(|memory| matches!(memory.kind, Kind::Decision | Kind::Project) && !memory.stored);
        for memory in db.memories(&[self.scope], &Vec::from_iter(unfiled.map(|memory| memory.id))).await? {
            if memory.project.is_none() {
                db.save_memory(&Memory { project: Some(project.name.clone()), ..memory }).await?;
            }
        }
        Ok(())
    }
}
