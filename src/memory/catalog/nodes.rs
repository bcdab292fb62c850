//! Filing entities, projects and agents, and tying them to things.

use super::{
    Catalog,
    asker::Asker,
    listed::{CountedNode, Page},
    view::View,
};
use crate::{
    Result,
    memory::{
        entities::linking::Linker,
        remember::{fields, notes::Author},
    },
    model::{
        id::Id,
        limits,
        records::{
            link::Tie,
            node::{Class, Node, NodeDetail},
        },
        row::Json,
        scope::ScopeId,
    },
    store::{Db, Lock},
};
use language::claim::EntityKind;
use serde_json::{Map, Value};

/// A node as a caller gives it.
pub struct Draft {
    pub class: Class,
    pub kind: EntityKind,
    /// Of a project, its slug.
    pub name: String,
    pub detail: NodeDetail,
}

impl Draft {
    pub fn project(slug: &str, detail: NodeDetail) -> Self {
        Self { class: Class::Project, kind: EntityKind::Project, name: slug.to_owned(), detail }
    }
}

/// What is given anew replaces what was there; the rest stays.
fn merged(old: NodeDetail, new: NodeDetail) -> NodeDetail {
    NodeDetail {
        title: new.title.or(old.title),
        description: new.description.or(old.description),
        stack: new.stack.or(old.stack),
        repo_url: new.repo_url.or(old.repo_url),
        aliases: old.aliases,
        metadata: old.metadata.into_iter().chain(new.metadata).collect(),
    }
}

impl Catalog {
    fn admit_detail(&self, detail: &NodeDetail, by: &Author) -> Result<NodeDetail> {
        Ok(NodeDetail {
            title: fields::optional_line(&self.screen, "name", detail.title.as_deref(), &limits::LABEL)?,
            description: fields::prose(&self.screen, "description", detail.description.as_deref())?,
            stack: detail.stack.as_ref().map(|stack| fields::object(&self.screen, stack)).transpose()?,
            repo_url: fields::optional_line(&self.screen, "repo_url", detail.repo_url.as_deref(), &limits::NAME)?,
            aliases: Vec::new(),
            metadata: fields::metadata(&self.screen, &detail.metadata, by.sender.as_deref())?,
        })
    }

    /// Adds a node, or brings the one with its name up to date.
    pub async fn put_node(&self, db: Db<'_>, scope: ScopeId, by: &Author, draft: &Draft) -> Result<Node> {
        let (field, limit) =
            if draft.class == Class::Project { ("slug", &limits::SLUG) } else { ("name", &limits::LABEL) };
        let (name, detail) =
            (fields::line(&self.screen, field, &draft.name, limit)?, self.admit_detail(&draft.detail, by)?);
        let mut key = draft.class.key(&name);
        let mut known = db.node_by_key(scope, &key).await?;
        // Mercury the planet is not Mercury the firm.
        if known.as_ref().is_some_and(|known| known.stored && known.kind != draft.kind) {
            key = format!("{key}\n{}", draft.kind.word());
            known = db.node_by_key(scope, &key).await?;
        }
        let (id, created_at, old) =
            known.map_or((0, by.at, NodeDetail::default()), |node| (node.id, node.created_at, node.detail.0));
        let Draft { class, kind, .. } = *draft;
        let detail = Json(merged(old, detail));
        let node = Node { id, scope, key, class, kind, stored: true, created_at, updated_at: by.at, name, detail };
        Ok(Node { id: db.save_node(&node).await?, ..node })
    }

    /// Ties a memory or a project to a node, which from then on stays as if it had been made on purpose.
    pub(super) async fn put_tie(
        &self,
        db: Db<'_>,
        origin: Id,
        label: &str,
        target: &Node,
        metadata: Option<&Map<String, Value>>,
    ) -> Result<Tie> {
        let label = fields::line(&self.screen, "relationship", label, &limits::LABEL)?;
        let metadata = metadata.map(|metadata| fields::object(&self.screen, metadata)).transpose()?;
        let metadata = metadata.map(|metadata| Value::from(metadata).to_string());
        let tie = Tie { metadata, ..Tie::new(origin, &label, Id::Node(target.id)) };
        if !target.stored {
            db.save_node(&Node { stored: true, ..target.clone() }).await?;
        }
        db.tie(target.scope, &tie).await.map(|()| tie)
    }

    /// Adds a node to the asker's scope, or brings the one with its name up to date.
    pub async fn save_node(&self, asker: &Asker<'_>, draft: &Draft) -> Result<CountedNode> {
        asker.access.writes()?;
        let by = asker.author(&draft.name, self.clock.now());
        let write = async |db: Db<'_>| {
            let view = View::open_to_write(db, asker).await?;
            let node = self.put_node(db, view.home, &by, draft).await?;
            if node.class == Class::Entity {
                Linker::open(db, view.home).await?.link_all_of(&node).await?;
            }
            view.count_node(node).await
        };
        self.store.write(Lock::LookedUp, write).await
    }

    /// Newest first.
    pub async fn nodes(
        &self,
        asker: &Asker<'_>,
        class: Class,
        limit: usize,
        offset: usize,
    ) -> Result<Page<CountedNode>> {
        let read = async |db: Db<'_>| {
            let (view, mut entries) = (View::open(db, asker).await?, Vec::new());
            for node in db.list_nodes(view.home, class, limit, offset).await? {
                entries.push(view.count_node(node).await?);
            }
            Ok(Page { entries, offset, total: db.count_nodes(view.home, class).await? })
        };
        self.store.read(read).await
    }
}
