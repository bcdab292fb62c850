//! How projects bear on each other.

use crate::{
    Result,
    id::Id,
    store::{Db, nodes::Node, ties::Tie},
};
use std::collections::{HashMap, HashSet};

/// What a relationship means for a change. Its type is free text, so any that we do not know is a dependency.
#[derive(Clone, Copy, PartialEq)]
pub enum Bearing {
    /// Its origin needs its target.
    Depends,
    /// Both have a part in common, and a change to it reaches either.
    Shares,
    None,
}

impl Bearing {
    pub fn of(label: &str) -> Self {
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
        self.outgoing == outgoing && Bearing::of(&self.tie.label) == Bearing::Depends
    }
}

pub async fn relationships(db: Db<'_>, project: &Node) -> Result<Vec<Relationship>> {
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
pub async fn affected(db: Db<'_>, changed: &Node) -> Result<Vec<Affected>> {
    let (mut found, mut seen) = (Vec::<Affected>::new(), HashSet::from([changed.id]));
    let (mut from, mut depth, mut next) = (changed.clone(), 0, 0);
    loop {
        for relationship in relationships(db, &from).await? {
            // What two others share is not changed by this, so sharing counts for the first step only.
            let shares = depth == 0 && Bearing::of(&relationship.tie.label) == Bearing::Shares;
            if (shares || relationship.is_dependency(false)) && seen.insert(relationship.other.id) {
                let Relationship { other, tie, .. } = relationship;
                found.push(Affected { project: other, depth: depth + 1, via: from.name.clone(), label: tie.label });
            }
        }
        let Some(reached) = found.get(next) else { return Ok(found) };
        (from, depth, next) = (reached.project.clone(), reached.depth, next + 1);
    }
}
