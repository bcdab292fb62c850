//! A second step from the first hits, by the entities that they name. "Where does my sister work?" matches "my sister
//! Ines", and the answer speaks only of Ines.

use super::{intent::Intent, score::Candidate};
use crate::{
    Result,
    memory::entities::directory::SPEAKER,
    model::{id::Id, records::node::Node, scope::ScopeId},
    store::Db,
};
use language::terms::{Term, terms};

/// How many of the best candidates are followed, and to how many entities.
const SEEDS: usize = 3;
const ENTITIES: usize = 3;
/// An entity with more messages than this is in too many matters for its name to link two of them.
const MENTIONS: usize = 12;
const FACTS: usize = 6;
/// A name and a word of the query must stand within so many terms.
const BESIDE: usize = 3;

/// An item that names an entity which `seed` names.
pub struct Link {
    pub item: Id,
    pub seed: Id,
}

/// It has some words of the query, and leaves others to be found.
fn is_partial(seed: &Candidate) -> bool {
    seed.shares.iter().any(|share| *share > 0.0) && seed.shares.contains(&0.0)
}

/// Only then is the entity likely to be what the query calls by that word.
fn is_beside_match(node: &Node, seed: &Candidate, intent: &Intent) -> bool {
    let (words, name) = (seed.entry.passage.terms.words(), terms(&node.name));
    let has_both = |some: &[Term]| {
        some.iter().any(|term| name.contains(term)) && intent.subjects().any(|term| some.contains(&term))
    };
    words.windows(BESIDE.min(words.len()).max(1)).any(has_both)
}

/// `candidates` come best first.
pub async fn links(db: Db<'_>, scope: ScopeId, candidates: &[Candidate], intent: &Intent) -> Result<Vec<Link>> {
    let matching = candidates.iter().take(SEEDS).filter(|seed| seed.entry.passage.scope == scope && is_partial(seed));
    let seeds = Vec::from_iter(matching.clone().map(Candidate::id));
    let named = if seeds.is_empty() { Vec::new() } else { db.named_by(scope, &seeds).await? };
    if named.is_empty() {
        return Ok(Vec::new());
    }
    let nodes = db.nodes(scope, &Vec::from_iter(named.iter().filter_map(|(_, node)| node.node()))).await?;
    // What the query names itself has been searched for already.
    let is_new = |node: &&Node| {
        node.name != SPEAKER
            && !terms(&node.name).iter().any(|term| intent.tokens.iter().any(|(own, _)| own.term == *term))
    };
    let steps = matching.flat_map(|seed| {
        let is_named =
            |node: &&Node| named.contains(&(seed.id(), Id::Node(node.id))) && is_beside_match(node, seed, intent);
        Vec::from_iter(nodes.iter().filter(is_new).filter(is_named).map(|node| (seed.id(), node)))
    });
    let mut links = Vec::new();
    for (seed, node) in Vec::from_iter(steps.take(ENTITIES)) {
        let mut items = db.naming(node, false, MENTIONS + 1).await?;
        if items.len() > MENTIONS {
            items.clear();
        }
        items.extend(db.naming(node, true, FACTS).await?);
        links.extend(items.into_iter().filter(|&item| item != seed).map(|item| Link { item, seed }));
    }
    Ok(links)
}
