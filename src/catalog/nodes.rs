//! Filing entities, projects and agents, and tying them to things.

use crate::{
    Engine, Result,
    extract::claim::EntityKind,
    id::Id,
    limits,
    remember::notes::Author,
    store::{
        Db,
        db::Json,
        nodes::{Class, Node, NodeDetail},
        scopes::ScopeId,
        ties::Tie,
    },
};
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

impl NodeDetail {
    /// What is given anew replaces what was there; the rest stays.
    fn over(self, old: Self) -> Self {
        Self {
            title: self.title.or(old.title),
            description: self.description.or(old.description),
            stack: self.stack.or(old.stack),
            repo_url: self.repo_url.or(old.repo_url),
            metadata: old.metadata.into_iter().chain(self.metadata).collect(),
        }
    }
}

impl Engine {
    fn admit_detail(&self, detail: &NodeDetail, by: &Author) -> Result<NodeDetail> {
        Ok(NodeDetail {
            title: self.admit_optional("name", detail.title.as_deref(), &limits::LABEL)?,
            description: self.admit_prose("description", detail.description.as_deref())?,
            stack: detail.stack.as_ref().map(|stack| self.admit_object(stack)).transpose()?,
            repo_url: self.admit_optional("repo_url", detail.repo_url.as_deref(), &limits::NAME)?,
            metadata: self.admit_metadata(&detail.metadata, by.sender.as_deref())?,
        })
    }

    /// Adds a node, or brings the one with its name up to date. The flag says that it is new.
    pub(crate) async fn put_node(
        &self,
        db: Db<'_>,
        scope: ScopeId,
        by: &Author,
        draft: &Draft,
    ) -> Result<(Node, bool)> {
        let (field, limit) =
            if draft.class == Class::Project { ("slug", &limits::SLUG) } else { ("name", &limits::LABEL) };
        let (name, detail) = (self.admit_line(field, &draft.name, limit)?, self.admit_detail(&draft.detail, by)?);
        let mut key = draft.class.key(&name);
        let mut known = db.node_by_key(scope, &key).await?;
        // Mercury the planet is not Mercury the firm.
        if known.as_ref().is_some_and(|known| known.stored && known.kind != draft.kind) {
            key = format!("{key}\n{}", draft.kind.word());
            known = db.node_by_key(scope, &key).await?;
        }
        let new = known.is_none();
        let (id, created_at, old) =
            known.map_or((0, by.at, NodeDetail::default()), |node| (node.id, node.created_at, node.detail.0));
        let Draft { class, kind, .. } = *draft;
        let detail = Json(detail.over(old));
        let node = Node { id, scope, key, class, kind, stored: true, created_at, updated_at: by.at, name, detail };
        Ok((Node { id: db.save_node(&node).await?, ..node }, new))
    }

    /// Ties a memory or a project to a node, which from then on stays as if it had been made on purpose.
    pub(crate) async fn put_tie(
        &self,
        db: Db<'_>,
        origin: Id,
        label: &str,
        target: &Node,
        metadata: Option<&Map<String, Value>>,
    ) -> Result<Tie> {
        let label = self.admit_line("relationship", label, &limits::LABEL)?;
        let metadata = metadata.map(|metadata| self.admit_object(metadata)).transpose()?;
        let metadata = metadata.map(|metadata| Value::from(metadata).to_string());
        let tie = Tie { metadata, ..Tie::new(origin, &label, Id::Node(target.id)) };
        if !target.stored {
            db.save_node(&Node { stored: true, ..target.clone() }).await?;
        }
        db.tie(target.scope, &tie).await.map(|()| tie)
    }
}
