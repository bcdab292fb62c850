//! A scope's entities with all their names, to tell which of them a text means.

use crate::{
    Result,
    model::{
        id::Id,
        records::node::{Alias, Class, Node},
        scope::ScopeId,
    },
    store::Db,
};
use futures_util::future::try_join;
use language::{
    claim::EntityKind,
    names::{Haystack, is_same_role, short_forms, ways_to_say, words_for},
    terms::{Term, is_dense, terms},
    text::folded,
};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Only so many of the newest entities are looked for in a text.
const MOST: usize = 2000;
/// The entity that stands for a speaker without a name.
pub const SPEAKER: &str = "user";

pub struct Known {
    pub node: Node,
    /// Each with the item that gives it.
    pub aliases: Vec<(Id, Alias)>,
}

impl Known {
    fn full_names(&self) -> impl Iterator<Item = &String> {
        [&self.node.name].into_iter().chain(&self.node.detail.0.aliases)
    }

    /// Nicknames, roles as the speaker says them, and the short forms of a person's name.
    pub fn other_names(&self) -> Vec<String> {
        let aliases = || self.aliases.iter().map(|(_, alias)| alias);
        let roles = aliases().flat_map(|alias| &alias.called).flat_map(|called| ways_to_say(called));
        let given = aliases().flat_map(|alias| alias.nicknames.clone()).chain(roles);
        let of_person = self.full_names().filter(|_| self.node.kind == EntityKind::Person);
        given.chain(of_person.flat_map(|name| short_forms(name))).collect()
    }

    pub fn all_names(&self) -> Vec<String> {
        self.full_names().cloned().chain(self.other_names()).collect()
    }

    pub fn roles(&self) -> impl Iterator<Item = &str> {
        self.aliases.iter().filter_map(|(_, alias)| alias.role.as_deref())
    }

    /// A quick test that every entity passes which `text` names. Every short form is the start of a word of a name.
    fn may_be_in(&self, text: &str, words: &[&str]) -> bool {
        let aliases = || self.aliases.iter().map(|(_, alias)| alias);
        let starts_so = |name: &String| {
            let is_said = |own: &str| words.iter().any(|word| own.starts_with(word));
            first_word(name).is_empty()
                || folded(name).split(|c: char| !c.is_alphanumeric() || is_dense(c)).any(is_said)
        };
        let has_role =
            |called: &String| text.contains(&folded(called.split_once(' ').map_or(called, |(_, role)| role)));
        self.full_names().chain(aliases().flat_map(|alias| &alias.nicknames)).any(starts_so)
            || aliases().flat_map(|alias| &alias.called).any(has_role)
    }

    /// Whether `text` has a word for what it is to the speaker.
    fn has_role_in(&self, text: &[Term]) -> bool {
        self.roles().flat_map(terms).any(|term| text.contains(&term))
    }
}

/// For each of `all`, the terms by which a question may ask for all of its kind.
pub fn kind_terms(all: &[Known]) -> Vec<Vec<Term>> {
    // Most entities are of the same kind as many others.
    let mut read = HashMap::new();
    let terms_of = |known: &Known| {
        let among = Vec::from_iter(known.aliases.iter().filter_map(|(_, alias)| alias.among.clone()));
        let kind = Some(known.node.kind).filter(|kind| *kind != EntityKind::Other && known.node.name != SPEAKER);
        let own = read.entry((among, Vec::from_iter(known.roles().map(str::to_owned)), kind));
        let read_anew = |(among, roles, kind): &(Vec<String>, Vec<String>, Option<EntityKind>)| {
            let words = among.iter().cloned().chain(roles.iter().map(|role| words_for(role)));
            Vec::from_iter(words.chain(kind.map(|kind| kind.word().to_owned())).flat_map(|words| terms(&words)))
        };
        own.or_insert_with_key(read_anew).clone()
    };
    all.iter().map(terms_of).collect()
}

/// One name of one entity.
struct Name {
    text: String,
    place: usize,
    is_full: bool,
}

#[derive(Default)]
pub struct Directory {
    pub known: Vec<Known>,
    /// By their first word in lower case. Those in a script without spaces are under the empty one.
    names: HashMap<String, Vec<Name>>,
    looked_up: BTreeSet<String>,
}

fn first_word(name: &str) -> String {
    let words = folded(name);
    let first = words.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
    first.filter(|word| !word.contains(is_dense)).unwrap_or_default().to_owned()
}

/// By the entity that they are of.
async fn aliases(db: Db<'_>, scope: ScopeId) -> Result<HashMap<Id, Vec<(Id, Alias)>>> {
    let mut aliases = HashMap::<Id, Vec<_>>::new();
    for row in db.aliases(scope, 2 * MOST).await? {
        let mut alias: Alias = row.alias.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
        // "My manager" is somebody else once that fact has been replaced.
        alias.called.retain(|_| row.is_current);
        aliases.entry(row.node).or_default().push((row.item, alias));
    }
    Ok(aliases)
}

/// `nodes` come newest first.
fn with_aliases(nodes: Vec<Node>, mut aliases: HashMap<Id, Vec<(Id, Alias)>>) -> Vec<Known> {
    let known = |node: Node| Known { aliases: aliases.remove(&Id::Node(node.id)).unwrap_or_default(), node };
    nodes.into_iter().rev().map(known).collect()
}

/// A scope's entities, oldest first.
pub async fn known(db: Db<'_>, scope: ScopeId) -> Result<Vec<Known>> {
    let nodes = db.list_nodes(scope, Class::Entity, MOST, 0).await?;
    let aliases = if nodes.is_empty() { HashMap::new() } else { aliases(db, scope).await? };
    Ok(with_aliases(nodes, aliases))
}

impl Directory {
    fn of(all: Vec<Known>) -> Self {
        let mut directory = Self::default();
        for known in all {
            directory.add(known);
        }
        directory
    }

    pub async fn load(db: Db<'_>, scope: ScopeId) -> Result<Self> {
        known(db, scope).await.map(Self::of)
    }

    /// Only to tell whom `text` names.
    pub async fn load_for(db: Db<'_>, scope: ScopeId, text: &str) -> Result<Self> {
        let (mut all, haystack, lower) = (known(db, scope).await?, Haystack::new(text), folded(text));
        let words = Vec::from_iter(haystack.words().filter(|word| !word.is_empty()));
        all.retain(|known| known.may_be_in(&lower, &words));
        Ok(Self::of(all))
    }

    /// Without the entities that have one plain name. [`Self::look_up`] adds those that a text may mean.
    pub(super) async fn load_in_part(db: Db<'_>, scope: ScopeId) -> Result<Self> {
        let (mut nodes, aliases) = try_join(db.unlisted_entities(scope, MOST), aliases(db, scope)).await?;
        let listed = BTreeSet::from_iter(nodes.iter().map(|node| node.id));
        let rows = aliases.keys().filter_map(|id| if let Id::Node(row) = id { Some(*row) } else { None });
        let missing = Vec::from_iter(rows.filter(|row| !listed.contains(row)));
        if !missing.is_empty() {
            nodes.extend(db.nodes(scope, &missing).await?);
        }
        Ok(Self::of(with_aliases(nodes, aliases)))
    }

    pub(super) async fn look_up(&mut self, db: Db<'_>, scope: ScopeId, texts: &[String]) -> Result<()> {
        let mut words = Vec::new();
        for text in texts {
            words.extend(Haystack::new(text).words().map(str::to_owned).chain([first_word(text)]));
        }
        words.retain(|word| !word.is_empty() && word.is_ascii() && self.looked_up.insert(word.clone()));
        if words.is_empty() {
            return Ok(());
        }
        let listed = BTreeSet::from_iter(self.known.iter().map(|known| known.node.id));
        for node in
            db.entities_starting(scope, &words, MOST).await?.into_iter().filter(|node| !listed.contains(&node.id))
        {
            self.add(Known { node, aliases: Vec::new() });
        }
        Ok(())
    }

    /// Gives its place.
    pub fn add(&mut self, known: Known) -> usize {
        self.known.push(known);
        self.list_names(self.known.len() - 1);
        self.known.len() - 1
    }

    /// Takes up the names of the entity at `place`, and gives those that are new.
    pub fn list_names(&mut self, place: usize) -> Vec<String> {
        let (known, mut new) = (&self.known[place], Vec::new());
        let full = known.full_names().map(|name| (name.clone(), true));
        for (text, is_full) in full.chain(known.other_names().into_iter().map(|name| (name, false))) {
            let alike = self.names.entry(first_word(&text)).or_default();
            if text.chars().count() > 1 && !alike.iter().any(|name| name.place == place && name.text == text) {
                new.push(text.clone());
                alike.push(Name { text, place, is_full });
            }
        }
        new
    }

    /// Of several who go by one name, the one whose role `text` gives, or else the only one whose own name it is.
    fn choose<'a>(&self, bearers: &[&'a Name], text: &str) -> Option<&'a Name> {
        let only = |some: Vec<&'a Name>| {
            some.first().copied().filter(|first| some.iter().all(|name| name.place == first.place))
        };
        only(bearers.to_vec()).or_else(|| {
            let said = terms(text);
            let by_role = bearers.iter().copied().filter(|name| self.known[name.place].has_role_in(&said));
            only(by_role.collect()).or_else(|| only(bearers.iter().copied().filter(|name| name.is_full).collect()))
        })
    }

    /// For each name in `text`, those who go by it.
    fn bearers(&self, text: &str) -> Vec<Vec<&Name>> {
        let haystack = Haystack::new(text);
        let words: BTreeSet<&str> = haystack.words().chain([""]).filter(|word| *word != SPEAKER).collect();
        let mut found = BTreeMap::<String, Vec<&Name>>::new();
        for name in
            words.iter().filter_map(|word| self.names.get(*word)).flatten().filter(|name| haystack.has(&name.text))
        {
            found.entry(folded(&name.text)).or_default().push(name);
        }
        // "Ines Vale" does not name the other Ines too.
        let is_part =
            |name: &String| found.keys().any(|longer| longer != name && longer.split(' ').any(|word| word == name));
        found.iter().filter(|(name, _)| !is_part(name)).map(|(_, bearers)| bearers.clone()).collect()
    }

    /// As [`Self::named_in`], with all who bear a name where the text does not tell which is meant.
    pub fn maybe_named_in(&self, text: &str) -> Vec<&Known> {
        let meant = |bearers: Vec<&'_ Name>| {
            Vec::from_iter(self.choose(&bearers, text).map_or(bearers, |one| vec![one]).iter().map(|name| name.place))
        };
        let places: BTreeSet<usize> = self.bearers(text).into_iter().flat_map(meant).collect();
        places.into_iter().map(|place| &self.known[place]).collect()
    }

    /// The places of the entities that `text` surely means, each with whether it has their own name.
    pub fn named_in(&self, text: &str) -> BTreeMap<usize, bool> {
        let mut named = BTreeMap::new();
        for name in self.bearers(text).iter().filter_map(|bearers| self.choose(bearers, text)) {
            *named.entry(name.place).or_default() |= name.is_full;
        }
        named
    }

    /// Who is meant by `name`, which `text` gives with `role`.
    pub fn find(&self, name: &str, role: Option<&str>, text: &str) -> Found {
        let (lower, alike) = (folded(name), self.names.get(&first_word(name)).into_iter().flatten());
        let mut bearers = Vec::from_iter(alike.filter(|known| folded(&known.text) == lower));
        if let Some(role) = role {
            let has = |name: &&Name, fits: &dyn Fn(&str) -> bool| self.known[name.place].roles().any(fits);
            bearers.retain(|name| !has(name, &|_| true) || has(name, &|own| is_same_role(own, role)));
            if bearers.iter().any(|name| has(name, &|_| true)) {
                bearers.retain(|name| has(name, &|_| true));
            }
        }
        match self.choose(&bearers, text) {
            Some(name) => Found::One { place: name.place, is_full: name.is_full },
            None if bearers.is_empty() => Found::Nobody,
            None => Found::Several,
        }
    }
}

pub enum Found {
    One {
        place: usize,
        is_full: bool,
    },
    Nobody,
    /// The text does not tell which.
    Several,
}
