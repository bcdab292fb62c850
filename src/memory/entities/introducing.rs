//! Adding the entities that a message introduces, with their roles, nicknames and relations.

use super::{
    directory::{Found, Known, SPEAKER},
    linking::Linker,
};
use crate::{
    Result,
    model::{
        id::Id,
        ports::Millis,
        records::{
            memory::Memory,
            message::Message,
            node::{Alias, Class},
        },
    },
    store::mentions::MENTIONS,
};
use language::{
    claim::{Entity, EntityKind, Relation},
    names::{Haystack, Introduced, introduced, short_forms},
    terms::terms,
    text,
};
use std::collections::HashMap;

const NAME_CHARS: usize = 200;

/// An entity as a message gives it.
#[derive(Clone)]
pub struct Named {
    pub name: String,
    pub kind: EntityKind,
    pub alias: Alias,
}

impl From<Introduced> for Named {
    fn from(Introduced { name, kind, role, called }: Introduced) -> Self {
        Self { name, kind, alias: Alias { role, called: Vec::from_iter(called), ..Alias::default() } }
    }
}

/// Those that `text` introduces, and the others that its claims name.
pub fn by_rules(text: &str, claimed: Vec<Entity>) -> Vec<Named> {
    let mut all = Vec::from_iter(introduced(text).into_iter().map(Named::from));
    for Entity { name, kind } in claimed {
        if all.iter().all(|named| named.name != name) {
            all.push(Named { name, kind, alias: Alias::default() });
        }
    }
    all
}

/// The message, or the memory in a person's own words, that introduces entities.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub id: Id,
    pub text: &'a str,
    pub speaker: Option<&'a str>,
    pub at: Millis,
}

impl<'a> From<&'a Message> for Source<'a> {
    fn from(message: &'a Message) -> Self {
        Self {
            id: Id::Message(message.id),
            text: &message.text,
            speaker: message.speaker.as_deref(),
            at: message.said_at,
        }
    }
}

pub fn has_name(text: &str, name: &str) -> bool {
    let (said, words) = (terms(text), terms(name));
    // "Will" is a stop word too.
    if words.is_empty() { Haystack::new(text).has(name) } else { words.iter().all(|term| said.contains(term)) }
}

impl Linker<'_> {
    /// The entity for a name that the directory lacks. A second person of one name gets a number in their key.
    async fn add(&mut self, named: &Named, at: Millis) -> Result<usize> {
        let mut node = self.new_node(Class::Entity, named.kind, text::clip(&named.name, NAME_CHARS), at);
        let first = node.key.clone();
        for number in 2.. {
            match self.db.node_by_key(self.scope, &node.key).await? {
                Some(other)
                    if self.directory.known.iter().any(|known| known.node.id == other.id)
                        && named.alias.role.is_some() =>
                {
                    node.key = format!("{first}\n{number}");
                    continue;
                }
                Some(known) => node = known,
                None => node.id = self.db.save_node(&node).await?,
            }
            break;
        }
        let listed = self.directory.known.iter().position(|known| known.node.id == node.id);
        Ok(listed.unwrap_or_else(|| self.directory.add(Known { node, aliases: Vec::new() })))
    }

    /// The place of the entity that is meant, whether it is named in full, and whether it is new. A new one needs an
    /// item that `has_its_name`, with which it can be forgotten.
    async fn resolve(
        &mut self,
        named: &Named,
        source: Source<'_>,
        has_its_name: bool,
    ) -> Result<Option<(usize, bool, bool)>> {
        let role = named.alias.role.as_deref();
        let mut found = self.directory.find(&named.name, role, source.text);
        // "Ines Vale" may be the Ines whom we know, and Caspian the Cas.
        let first_name =
            short_forms(&named.name).into_iter().take(usize::from(named.name.contains(' ') && role.is_some()));
        for name in named.alias.nicknames.iter().cloned().chain(first_name) {
            if let (Found::Nobody, Found::One { place, is_full: true }) =
                (&found, self.directory.find(&name, role, source.text))
            {
                found = Found::One { place, is_full: false };
                let nicknames = vec![named.name.clone()];
                self.add_alias(place, source.id, Alias { nicknames, ..Alias::default() }).await?;
            }
        }
        Ok(match found {
            Found::One { place, is_full } => Some((place, is_full, false)),
            Found::Nobody if has_its_name => Some((self.add(named, source.at).await?, true, true)),
            Found::Nobody | Found::Several => None,
        })
    }

    /// Adds what is news in `alias`, and links the earlier mentions by any new name.
    async fn add_alias(&mut self, place: usize, item: Id, mut alias: Alias) -> Result<()> {
        let known = &mut self.directory.known[place];
        let has = |is: &dyn Fn(&Alias) -> bool| known.aliases.iter().any(|(_, own)| is(own));
        alias.nicknames.retain(|name| *name != known.node.name && !has(&|own| own.nicknames.contains(name)));
        alias.called.retain(|name| !has(&|own| own.called.contains(name)));
        alias.role = alias.role.filter(|role| !has(&|own| own.role.as_ref() == Some(role)));
        alias.among = alias.among.filter(|_| !has(&|own| own.among.is_some()));
        if alias == Alias::default() {
            return Ok(());
        }
        if let Some(at) = known.aliases.iter().position(|(holder, _)| *holder == item) {
            let (_, old) = known.aliases.remove(at);
            alias.nicknames.extend(old.nicknames);
            alias.called.extend(old.called);
            (alias.role, alias.among) = (old.role.or(alias.role), old.among.or(alias.among));
        }
        self.db.save_alias(self.scope, item, Id::Node(known.node.id), &alias).await?;
        known.aliases.push((item, alias));
        let new = self.directory.list_names(place);
        self.link_earlier(place, &new).await
    }

    /// Ties one entity to `source` and to those of its `facts` that name it. Gives its node.
    async fn introduce_one(&mut self, source: Source<'_>, facts: &[Memory], named: &Named) -> Result<Option<Id>> {
        let naming = Vec::from_iter(facts.iter().filter(|fact| has_name(&fact.text, &named.name)));
        let is_spelt_out = has_name(source.text, &named.name);
        let resolved = self.resolve(named, source, is_spelt_out || !naming.is_empty()).await?;
        let Some((place, is_full, is_new)) = resolved else { return Ok(None) };
        let node = &mut self.directory.known[place].node;
        if node.kind == EntityKind::Other && named.kind != node.kind && !node.stored && is_full {
            node.kind = named.kind;
            self.db.save_node(node).await?;
        }
        let node = node.clone();
        for fact in &naming {
            self.mention(Id::Memory(fact.id), Some(fact), &node, is_full).await?;
        }
        self.mention(source.id, None, &node, is_full && is_spelt_out).await?;
        // A role lasts as long as the fact that gives it.
        let says_role = |fact: &&&Memory| named.alias.called.iter().any(|called| Haystack::new(&fact.text).has(called));
        let holder = naming.iter().find(says_role).map_or(source.id, |fact| Id::Memory(fact.id));
        self.add_alias(place, holder, named.alias.clone()).await?;
        if is_new {
            self.link_all_of(&node).await?;
        }
        Ok(Some(Id::Node(node.id)))
    }

    /// The entity that stands for whoever said `source`, which `via` names.
    async fn speaker(&mut self, source: Source<'_>, via: Id) -> Result<Id> {
        let name = source.speaker.unwrap_or(SPEAKER).to_owned();
        let key = Class::Entity.key(&name);
        let place = match self.directory.known.iter().position(|known| known.node.key == key) {
            Some(place) => place,
            None => self.add(&Named { name, kind: EntityKind::Person, alias: Alias::default() }, source.at).await?,
        };
        let node = Id::Node(self.directory.known[place].node.id);
        self.db.link(self.scope, via, MENTIONS, node, None).await.map(|()| node)
    }

    /// Adds what `source` introduces. A relation lasts as long as the fact that states it, or else the source.
    pub async fn introduce(
        &mut self,
        source: Source<'_>,
        facts: &[Memory],
        all: &[Named],
        relations: &[Relation],
    ) -> Result<()> {
        let names = all.iter().flat_map(|named| named.alias.nicknames.iter().chain([&named.name]));
        self.look_up(names.map(String::as_str)).await?;
        let mut nodes = HashMap::new();
        for named in all {
            nodes.extend(self.introduce_one(source, facts, named).await?.map(|node| (named.name.as_str(), node)));
        }
        for (relation, &to) in
            relations.iter().filter_map(|relation| Some((relation, nodes.get(relation.to.as_str())?)))
        {
            let naming = || facts.iter().filter(|fact| has_name(&fact.text, &relation.to));
            let of_both = naming().find(|fact| relation.from.as_ref().is_some_and(|from| has_name(&fact.text, from)));
            let via = of_both.or(naming().next()).map_or(source.id, |fact| Id::Memory(fact.id));
            let from = match &relation.from {
                Some(name) => nodes.get(name.as_str()).copied(),
                None => Some(self.speaker(source, via).await?),
            };
            if let Some(from) = from.filter(|from| *from != to) {
                self.db.link(self.scope, from, &relation.label, to, Some(via)).await?;
            }
        }
        Ok(())
    }
}
