//! Finding a project, and the decisions and patterns that bear on it.

use super::{nodes::Draft, records::Reach};
use crate::{
    Code, Engine, Error, Result,
    id::Id,
    remember::notes::Author,
    store::{
        Db,
        db::Json,
        memories::Memory,
        nodes::{Class, Node, NodeDetail},
        scopes::ScopeId,
        selection::Selection,
        ties::ADOPTED_BY,
    },
    text,
};
use std::collections::HashSet;

/// What a project has of its own.
pub struct Purview {
    slug: String,
    adopted: HashSet<Id>,
}

impl Purview {
    pub async fn of(db: Db<'_>, scopes: &[ScopeId], slug: &str) -> Result<Self> {
        let mut nodes = Vec::new();
        for &scope in scopes {
            nodes.extend(db.node_by_key(scope, &Class::Project.key(slug)).await?.map(|node| Id::Node(node.id)));
        }
        let ties = db.ties_to(scopes, &nodes).await?.into_iter().filter(|tie| tie.label == ADOPTED_BY);
        Ok(Self { slug: slug.to_owned(), adopted: ties.map(|tie| tie.origin).collect() })
    }

    /// Whether it was made in the project, or adopted by it.
    pub fn owns(&self, memory: &Memory) -> bool {
        memory.is_in(&self.slug) || self.adopted.contains(&Id::Memory(memory.id))
    }

    /// Whether it is the project's own, or for all projects.
    pub fn covers(&self, memory: &Memory) -> bool {
        self.owns(memory) || memory.project.is_none() || memory.pattern().is_some_and(|own| own.reach == Reach::Global)
    }
}

/// A project that only its memories tell of. It gets a row once something is tied to it.
fn unregistered(scope: ScopeId, slug: &str, at: i64) -> Node {
    let Draft { class, kind, name, detail } = Draft::project(slug, NodeDetail::default());
    let (key, detail) = (class.key(slug), Json(detail));
    Node { id: 0, scope, key, class, kind, stored: true, created_at: at, updated_at: at, name, detail }
}

impl Engine {
    /// The project with this slug or id: one that is registered, is the default, or has memories.
    pub(crate) async fn project(&self, db: Db<'_>, home: ScopeId, scopes: &[ScopeId], name: &str) -> Result<Node> {
        let slug = name.trim();
        if let Some(node) = db.node_by_key(home, &Class::Project.key(slug)).await? {
            return Ok(node);
        }
        let row = db.read_id(scopes, slug).await?.and_then(Id::node);
        if let Some(node) = db.nodes(home, row.as_slice()).await?.pop().filter(|node| node.class == Class::Project) {
            return Ok(node);
        }
        let filed =
            db.selected(scopes, Selection { project: Some(slug), history: true, ..Selection::default() }, 1, 0).await?;
        let default = self.settings.config.default_project.as_deref().is_some_and(|own| own.eq_ignore_ascii_case(slug));
        if default || !filed.is_empty() {
            return Ok(unregistered(home, slug, filed.first().map_or(self.now(), |memory| memory.first_seen)));
        }
        let known: Vec<String> =
            db.list_nodes(home, Class::Project, 20, 0).await?.into_iter().map(|node| node.name).collect();
        let others = if known.is_empty() { String::new() } else { format!(", or use one of: {}", known.join(", ")) };
        let message =
            format!("there is no project \"{}\"; add it with project_register{others}", text::clip(slug, 100));
        Err(Error::new(Code::NotFound, text::escape(&message)))
    }

    /// Gives a project its row, if it has none yet.
    pub(crate) async fn registered(&self, db: Db<'_>, by: &Author, project: Node) -> Result<Node> {
        if project.id != 0 {
            return Ok(project);
        }
        Ok(self.put_node(db, project.scope, by, &Draft::project(&project.name, NodeDetail::default())).await?.0)
    }
}
