//! People, projects, places and things: by kind, by name, and what joins them.

use super::{Browse, scopes::Scopes};
use crate::{
    Error, Result,
    memory::entities::{directory::SPEAKER, linking::slug},
    model::{
        id::Id,
        records::node::{Alias, Class, Node},
        scope::{Scope, ScopeId},
        sorting::sort_by_key,
    },
    store::Db,
};
use language::claim::EntityKind;
use std::collections::{BTreeMap, BTreeSet};

/// Entities of one scope, the most important first, and what joins them.
#[derive(Default)]
pub struct Network {
    pub nodes: Vec<Node>,
    /// For two places in `nodes`, the lower first, their relation. It is empty if a memory merely names both.
    pub edges: BTreeMap<(usize, usize), String>,
}

/// An entity or a project as it is listed.
pub struct Named {
    pub node: Node,
    /// What it is to the speaker.
    pub roles: Vec<String>,
    pub other_names: Vec<String>,
    /// Its roles as the speaker says them.
    called: Vec<String>,
}

/// An entity or a project as a thing to list the items about. A project may be both.
#[derive(Clone)]
pub struct Subject {
    pub node: Node,
    pub(super) ids: Vec<Id>,
    pub(super) project: Option<String>,
}

pub struct Group {
    pub kind: EntityKind,
    /// By name.
    pub listed: Vec<Named>,
    pub has_more: bool,
}

/// A project's title, or else its name.
pub fn title(node: &Node) -> &str {
    node.detail.0.title.as_deref().unwrap_or(&node.name)
}

/// Whether it stands for whoever speaks in its scope.
pub fn is_speaker(node: &Node) -> bool {
    node.key == SPEAKER
}

async fn named(db: Db<'_>, scopes: &[ScopeId], mut nodes: Vec<Node>) -> Result<Vec<Named>> {
    let projects =
        Vec::from_iter(nodes.iter().filter(|it| it.class == Class::Project).map(|it| (it.scope, it.key.clone())));
    let is_twin = |it: &Node| projects.contains(&(it.scope, Class::Project.key(&slug(&it.name))));
    nodes.retain(|node| node.class == Class::Project || node.kind != EntityKind::Project || !is_twin(node));
    sort_by_key(&mut nodes, |node| title(node).to_lowercase());
    let aliases = if nodes.is_empty() { Vec::new() } else { db.aliases_of(scopes, &nodes).await? };
    let named = |node: Node| {
        let own = || aliases.iter().filter(|(of, _)| *of == Id::Node(node.id)).map(|(_, alias)| &alias.0);
        let nicknames = own().flat_map(|alias: &Alias| &alias.nicknames);
        let other_names = node.detail.0.aliases.iter().chain(nicknames).cloned().collect();
        let mut roles = Vec::from_iter(own().filter_map(|alias| alias.role.clone()));
        roles.dedup();
        Named { roles, other_names, called: own().flat_map(|alias| alias.called.clone()).collect(), node }
    };
    Ok(nodes.into_iter().map(named).collect())
}

async fn network(db: Db<'_>, nodes: Vec<Node>) -> Result<Network> {
    let mut edges = BTreeMap::<_, String>::new();
    for (from, node) in nodes.iter().enumerate() {
        for (other, relation) in db.neighbours(node).await? {
            let Some(to) = nodes.iter().position(|node| Id::Node(node.id) == other).filter(|to| *to != from) else {
                continue;
            };
            let name = edges.entry((from.min(to), from.max(to))).or_default();
            if name.is_empty() {
                *name = relation.trim_start_matches("tie:").replace('_', " ");
            }
        }
    }
    // One that nothing joins would only push the others aside.
    let joined = BTreeSet::from_iter(edges.keys().flat_map(|&(from, to)| [from, to]));
    let place = |old: usize| joined.range(..old).count();
    Ok(Network {
        edges: edges.into_iter().map(|((from, to), name)| ((place(from), place(to)), name)).collect(),
        nodes: joined.iter().map(|&old| nodes[old].clone()).collect(),
    })
}

/// `centre`, its neighbours and then `others`, up to `most` in all.
async fn around(db: Db<'_>, centre: Option<Node>, others: Vec<Node>, most: usize) -> Result<Network> {
    let mut nodes = Vec::new();
    if let Some(centre) = centre {
        let rows = Vec::from_iter(db.neighbours(&centre).await?.into_iter().filter_map(|(id, _)| id.node()));
        let mut near = db.nodes(centre.scope, &rows).await?;
        sort_by_key(&mut near, |node| rows.iter().position(|row| *row == node.id));
        nodes = [vec![centre], near].concat();
    }
    let mut drawn = Vec::<Node>::new();
    for node in nodes.into_iter().chain(others) {
        let is_new = drawn.iter().all(|other| other.id != node.id);
        drawn.extend(
            (is_new && (node.class == Class::Entity || drawn.is_empty()) && drawn.len() < most).then_some(node),
        );
    }
    network(db, drawn).await
}

impl Browse {
    /// Up to `size` of each of `kinds`, after the first `skipped`.
    pub async fn people(&self, scope: &Scope, kinds: &[EntityKind], size: usize, skipped: usize) -> Result<Vec<Group>> {
        let read = async |db: Db<'_>| {
            let (Some(scope), mut groups) = (db.find_scope(scope).await?, Vec::new()) else { return Ok(Vec::new()) };
            for &kind in kinds {
                let mut nodes = db.people_of_kind(scope, kind, size + 1, skipped).await?;
                let has_more = nodes.len() > size;
                nodes.truncate(size);
                groups.push(Group { kind, listed: named(db, &[scope], nodes).await?, has_more });
            }
            groups.retain(|group| !group.listed.is_empty());
            Ok(groups)
        };
        self.store.read(read).await
    }

    /// Those with `letters` in a name, a nickname or a role.
    pub async fn people_called(&self, scopes: &Scopes, letters: &str, limit: usize) -> Result<Vec<Named>> {
        let (scopes, letters) = (scopes.shown(), letters.to_lowercase());
        let letters = letters.as_str();
        let read = async |db: Db<'_>| {
            let nodes = db.people(&scopes, &db.people_called(&scopes, letters, limit).await?).await?;
            named(db, &scopes, nodes).await
        };
        let is_called = |Named { node, roles, other_names, called }: &Named| {
            let all =
                roles.iter().chain(other_names).chain(called).map(String::as_str).chain([title(node), &node.name]);
            all.map(str::to_lowercase).any(|name| name.contains(letters))
        };
        Ok(self.store.read(read).await?.into_iter().filter(is_called).collect())
    }

    pub async fn subject(&self, scopes: &Scopes, id: &str) -> Result<Subject> {
        let read = async |db: Db<'_>| {
            let node = db.people(&scopes.every(), Id::parse(id).and_then(Id::node).as_slice()).await?.pop();
            let node = node.ok_or_else(|| Error::no_such("entity", id))?;
            let (project, twin) = match node.class {
                Class::Project => (Some(node.name.clone()), Some(Class::Entity.key(title(&node)))),
                _ if node.kind == EntityKind::Project => {
                    (Some(slug(&node.name)), Some(Class::Project.key(&slug(&node.name))))
                }
                _ => (None, None),
            };
            let twin = if let Some(key) = twin { db.node_by_key(node.scope, &key).await? } else { None };
            Ok(Subject { ids: twin.iter().chain([&node]).map(|node| Id::Node(node.id)).collect(), project, node })
        };
        self.store.read(read).await
    }

    /// With up to `most` of the entities around it.
    pub async fn neighbourhood(&self, node: &Node, most: usize) -> Result<(Option<Named>, Network)> {
        let read = async |db: Db<'_>| {
            let own = named(db, &[node.scope], vec![node.clone()]).await?.pop();
            Ok((own, around(db, Some(node.clone()), Vec::new(), most).await?))
        };
        self.store.read(read).await
    }

    /// The speaker, those around them, and then the newest entities.
    pub async fn network(&self, scope: &Scope, most: usize) -> Result<Network> {
        let read = async |db: Db<'_>| {
            let Some(scope) = db.find_scope(scope).await? else { return Ok(Network::default()) };
            around(db, db.node_by_key(scope, SPEAKER).await?, db.list_nodes(scope, Class::Entity, most, 0).await?, most)
                .await
        };
        self.store.read(read).await
    }
}
