//! How projects relate to each other, and how far a change to one reaches.

use super::{Catalog, asker::Asker, filter::Filter, view::View};
use crate::{
    Error, Result,
    model::{
        id::Id,
        records::{
            item::Item,
            link::Tie,
            node::Node,
            selection::{Selection, Sort},
        },
    },
    store::{Db, Lock},
};
use serde_json::{Map, Value};
use std::collections::{HashMap, HashSet};

/// What a relationship means for a change. Its type is free text, so any that we do not know is a dependency.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Coupling {
    /// Its origin needs its target.
    Depends,
    /// Both have a part in common, and a change to it reaches either.
    Shares,
    None,
}

impl Coupling {
    fn of(label: &str) -> Self {
        match label.to_lowercase() {
            label if label.starts_with("share") => Self::Shares,
            label if ["relat", "similar", "see"].iter().any(|word| label.starts_with(word)) => Self::None,
            _ => Self::Depends,
        }
    }
}

/// A project's relationship with another.
pub struct Relationship {
    pub other: Node,
    pub tie: Tie,
    /// It leads from the project to the other.
    pub outgoing: bool,
}

impl Relationship {
    pub fn is_dependency(&self, outgoing: bool) -> bool {
        self.outgoing == outgoing && Coupling::of(&self.tie.label) == Coupling::Depends
    }
}

pub(super) async fn relationships(db: Db<'_>, project: &Node) -> Result<Vec<Relationship>> {
    let (scopes, own) = ([project.scope], [Id::Node(project.id)]);
    let ties = [db.ties_from(&scopes, &own).await?, db.ties_to(&scopes, &own).await?].concat();
    let far = |tie: &Tie| if tie.origin == own[0] { tie.target.node() } else { tie.origin.node() };
    let others = db.nodes(project.scope, &ties.iter().filter_map(far).collect::<Vec<_>>()).await?;
    let others: HashMap<i64, Node> = others.into_iter().map(|node| (node.id, node)).collect();
    let relationship =
        |tie: Tie| Some(Relationship { other: others.get(&far(&tie)?)?.clone(), outgoing: tie.origin == own[0], tie });
    Ok(ties.into_iter().filter_map(relationship).collect())
}

pub struct Affected {
    pub project: Node,
    /// 1 for a project that is tied to the changed one itself.
    pub depth: usize,
    /// The slug of the project through which the change reaches it, and how it is tied to that.
    pub via: String,
    pub label: String,
}

/// Every project that a change to `changed` can reach, once each, nearest first.
async fn affected(db: Db<'_>, changed: &Node) -> Result<Vec<Affected>> {
    let (mut found, mut seen) = (Vec::<Affected>::new(), HashSet::from([changed.id]));
    let (mut from, mut depth, mut next) = (changed.clone(), 0, 0);
    loop {
        for relationship in relationships(db, &from).await? {
            // What two others share is not changed by this, so sharing counts for the first step only.
            let shares = depth == 0 && Coupling::of(&relationship.tie.label) == Coupling::Shares;
            if (shares || relationship.is_dependency(false)) && seen.insert(relationship.other.id) {
                let Relationship { other, tie, .. } = relationship;
                found.push(Affected { project: other, depth: depth + 1, via: from.name.clone(), label: tie.label });
            }
        }
        let Some(reached) = found.get(next) else { return Ok(found) };
        (from, depth, next) = (reached.project.clone(), reached.depth, next + 1);
    }
}

/// A relationship that was just stated, between the projects with these slugs.
pub struct Related {
    pub from: String,
    pub to: String,
    pub tie: Tie,
}

pub struct Relationships {
    pub slug: String,
    pub all: Vec<Relationship>,
}

/// How far a change reaches. As a filter, it admits the current decisions of all those projects.
pub struct Impact {
    pub slug: String,
    pub affected: Vec<Affected>,
}

impl Filter for Impact {
    fn admits(&self, item: &Item) -> bool {
        let mut slugs = self.affected.iter().map(|affected| &affected.project.name).chain([&self.slug]);
        item.memory().is_some_and(|memory| {
            !memory.is_outdated() && memory.decision().is_some() && slugs.any(|slug| memory.is_in(slug))
        })
    }

    fn among(&self) -> Option<Selection<'_>> {
        Some(Selection::of(Sort::Decisions))
    }
}

impl Catalog {
    pub async fn relate_projects(
        &self,
        asker: &Asker<'_>,
        from: &str,
        label: &str,
        to: &str,
        metadata: Option<&Map<String, Value>>,
    ) -> Result<Related> {
        asker.access.writes()?;
        let write = async |db: Db<'_>| {
            let view = View::open_to_write(db, asker).await?;
            let (from, to) = (self.registered_project(&view, from).await?, self.registered_project(&view, to).await?);
            if from.id == to.id {
                return Err(Error::input("`from` and `to` are the same project"));
            }
            let tie = self.put_tie(db, Id::Node(from.id), label, &to, metadata).await?;
            Ok(Related { from: from.name, to: to.name, tie })
        };
        self.store.write(Lock::LookedUp, write).await
    }

    pub async fn relationships(&self, asker: &Asker<'_>, project: &str) -> Result<Relationships> {
        let read = async |db: Db<'_>| {
            let project = self.find_project(&View::open(db, asker).await?, project).await?;
            Ok(Relationships { all: relationships(db, &project).await?, slug: project.name })
        };
        self.store.read(read).await
    }

    pub async fn impact(&self, asker: &Asker<'_>, project: &str) -> Result<Impact> {
        let read = async |db: Db<'_>| {
            let project = self.find_project(&View::open(db, asker).await?, project).await?;
            Ok(Impact { affected: affected(db, &project).await?, slug: project.name })
        };
        self.store.read(read).await
    }
}

#[cfg(test)]
mod tests {
    use super::Coupling;

    #[test]
    fn an_unknown_relationship_is_a_dependency() {
        for (label, expected) in [
            ("depends_on", Coupling::Depends),
            ("made_up", Coupling::Depends),
            ("Shares_Schema", Coupling::Shares),
            ("related_to", Coupling::None),
            ("similar", Coupling::None),
            ("see_also", Coupling::None),
        ] {
            assert_eq!(Coupling::of(label), expected, "{label}");
        }
    }
}
