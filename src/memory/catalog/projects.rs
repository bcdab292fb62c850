//! Finding a project, and the decisions and patterns that bear on it.

use super::{
    Catalog,
    asker::Asker,
    entry::Entry,
    listed::{CountedNode, Record},
    nodes::Draft,
    sessions::open_work,
    view::View,
};
use crate::{
    Code, Error, Result,
    model::{
        id::Id,
        records::{
            detail::Reach,
            link::ADOPTED_BY,
            memory::Memory,
            node::{Class, Node, NodeDetail},
            selection::{Selection, Sort},
        },
        row::Json,
        scope::ScopeId,
    },
    store::Db,
};
use language::text;
use std::collections::HashSet;

/// How many memories, decisions and patterns a briefing has of each.
const BRIEFED: usize = 10;
/// How many other projects the error for an unknown one names.
const OFFERED: usize = 20;

/// What matters about a project.
pub struct Briefing {
    pub project: CountedNode,
    /// Most important first.
    pub memories: Vec<Entry>,
    pub decisions: Vec<Record>,
    pub patterns: Vec<Record>,
}

/// Tells the decisions and patterns that a project has, or may use, from the others.
pub struct ProjectRecords {
    slug: String,
    adopted: HashSet<Id>,
}

impl ProjectRecords {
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

/// A project that is known only from its memories. It gets a row once something is tied to it.
fn unregistered(scope: ScopeId, slug: &str, at: i64) -> Node {
    let Draft { class, kind, name, detail } = Draft::project(slug, NodeDetail::default());
    let (key, detail) = (class.key(slug), Json(detail));
    Node { id: 0, scope, key, class, kind, stored: true, created_at: at, updated_at: at, name, detail }
}

impl Catalog {
    /// The project of a chat's working session, or else the default one.
    pub async fn current_project(&self, db: Db<'_>, scopes: &[ScopeId], chat: Option<&str>) -> Result<Option<String>> {
        let default = self.settings.config.default_project.clone().filter(|slug| !slug.trim().is_empty());
        Ok(open_work(db, scopes, chat).await?.and_then(|session| session.project).or(default))
    }

    pub(super) async fn named_or_current(&self, view: &View<'_>, named: Option<&str>) -> Result<Option<String>> {
        match named {
            Some(slug) => Ok(Some(slug.to_owned())),
            None => self.current_project(view.db, &view.scopes, view.asker.chat).await,
        }
    }

    /// The project with this slug or id: one that is registered, is the default, or has memories.
    pub(super) async fn find_project(&self, view: &View<'_>, name: &str) -> Result<Node> {
        let View { db, home, ref scopes, .. } = *view;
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
            return Ok(unregistered(home, slug, filed.first().map_or(self.clock.now(), |memory| memory.first_seen)));
        }
        let known: Vec<String> =
            db.list_nodes(home, Class::Project, OFFERED, 0).await?.into_iter().map(|node| node.name).collect();
        let others = if known.is_empty() { String::new() } else { format!(", or use one of: {}", known.join(", ")) };
        let message =
            format!("there is no project \"{}\"; add it with project_register{others}", text::clip(slug, 100));
        Err(Error::new(Code::NotFound, text::escape(&message)))
    }

    /// A project that something can be tied to: it gets its row, if it has none yet.
    pub(super) async fn registered_project(&self, view: &View<'_>, name: &str) -> Result<Node> {
        let by = view.asker.author("", self.clock.now());
        let project = self.find_project(view, name).await?;
        if project.id != 0 {
            return Ok(project);
        }
        self.put_node(view.db, project.scope, &by, &Draft::project(&project.name, NodeDetail::default())).await
    }

    pub async fn project(&self, asker: &Asker<'_>, name: &str) -> Result<CountedNode> {
        let read = async |db: Db<'_>| {
            let view = View::open(db, asker).await?;
            view.count_node(self.find_project(&view, name).await?).await
        };
        self.store.read(read).await
    }

    pub async fn briefing(&self, asker: &Asker<'_>, name: &str) -> Result<Briefing> {
        let read = async |db: Db<'_>| {
            let view = View::open(db, asker).await?;
            let project = view.count_node(self.find_project(&view, name).await?).await?;
            let filed = |sort| Selection { project: Some(&project.node.name), ..view.selection(sort) };
            let records = ProjectRecords::of(db, &view.scopes, &project.node.name).await?;
            let memories = db.most_important(&view.scopes, filed(Sort::Notes), BRIEFED).await?;
            let decisions = db.selected(&view.scopes, filed(Sort::Decisions), BRIEFED, 0).await?;
            let patterns = view.all(view.selection(Sort::Patterns), &|memory| records.owns(memory)).await?;
            Ok(Briefing {
                project,
                memories: view.entries(memories).await?,
                decisions: view.records(decisions, BRIEFED).await?,
                patterns: view.records(patterns, BRIEFED).await?,
            })
        };
        self.store.read(read).await
    }
}
