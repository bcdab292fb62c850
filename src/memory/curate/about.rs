//! Forgetting all that was said about somebody, or about a topic.

use super::{parts, stretch};
use crate::{
    Result,
    memory::{
        entities::directory::{Directory, Known, SPEAKER},
        forget::{
            Reach,
            copies::{holding, unindexed},
            gist::{Gist, Words},
            saying::all_words,
        },
    },
    model::{
        id::Id,
        limits,
        records::{message::Role, node::Node},
        scope::ScopeId,
    },
    store::{Db, stretches::Stretch},
};
use language::{
    claim::EntityKind, classes, clauses::clauses, cues::is_first_person, forgetting::speaks_of_another,
    passages::sentences, terms::terms, text::folded,
};
use std::{collections::BTreeSet, ops::Range};

pub struct Subject {
    scope: ScopeId,
    directory: Directory,
    /// The entities that are meant. Without any, it is a topic.
    nodes: Vec<Node>,
    names: Vec<String>,
    words: Words,
}

impl Subject {
    fn of(scope: ScopeId, directory: Directory, nodes: Vec<Node>) -> Self {
        let is_meant = |known: &&Known| known.node.name != SPEAKER && nodes.iter().any(|node| node.id == known.node.id);
        let names = Vec::from_iter(directory.known.iter().filter(is_meant).flat_map(Known::all_names));
        Self { scope, directory, nodes, words: all_words(&names.join(" ")), names }
    }

    pub async fn of_node(db: Db<'_>, node: Node) -> Result<Self> {
        Ok(Self::of(node.scope, Directory::load(db, node.scope).await?, vec![node]))
    }

    /// `text` is a name, a nickname, a role such as "my sister", or any other words. `None` if they say nothing.
    pub async fn named(db: Db<'_>, scope: ScopeId, text: &str) -> Result<Option<Self>> {
        let (directory, all) = (Directory::load(db, scope).await?, parts::asked_words(text));
        let own = Words::from_iter(all.iter().copied().filter(|term| !classes::QUESTION_FRAMING.contains(*term)));
        let words = if own.is_empty() { all } else { own };
        let nodes = Vec::from_iter(directory.maybe_named_in(text).into_iter().map(|known| known.node.clone()));
        let entity = Self::of(scope, directory, nodes);
        match () {
            // "Una's illness" is less than Una.
            () if !entity.nodes.is_empty() && words.is_subset(&entity.words) => Ok(Some(entity)),
            () if words.is_empty() => Ok(None),
            () => Ok(Some(Self { nodes: Vec::new(), names: vec![text.to_owned()], words, ..entity })),
        }
    }

    pub fn is_person(&self) -> bool {
        self.nodes.iter().any(|node| node.kind == EntityKind::Person)
    }

    /// Whether `text` names it, and whether it names any other person.
    fn names_in(&self, text: &str) -> (bool, bool) {
        let is_meant = |known: &Known| self.nodes.iter().any(|node| node.id == known.node.id);
        let named = self.directory.maybe_named_in(text);
        (
            named.iter().any(|known| is_meant(known)),
            named.iter().any(|known| !is_meant(known) && known.node.kind == EntityKind::Person),
        )
    }

    /// The clauses of `text` that are about it. After a person's name, "she" or "he" is that person until another is named.
    fn clauses_in(&self, text: &str, is_linked: bool) -> Vec<Range<usize>> {
        if self.nodes.is_empty() {
            return parts::having(text, &self.words);
        }
        let (is_person, mut found) = (self.is_person(), Vec::new());
        let mut is_subject = is_linked && !self.names_in(text).0;
        for sentence in sentences(text) {
            // A name in a clause of its own might be taken for a namesake's.
            let is_named = self.names_in(&text[sentence.clone()]).0;
            if !is_named && !is_subject {
                continue;
            }
            for (place, bytes) in clauses(text, sentence).into_iter().enumerate() {
                let clause = &text[bytes.clone()];
                let (names_it, names_other) = self.names_in(clause);
                let goes_on = || speaks_of_another(clause) || (place > 0 && !is_first_person(&folded(clause)));
                is_subject = (is_named && names_it) || (is_subject && is_person && !names_other && goes_on());
                found.extend(is_subject.then_some(bytes));
            }
        }
        found
    }

    /// The items that have its words, and those of them that are linked to it.
    async fn candidates(&self, db: Db<'_>) -> Result<(BTreeSet<Id>, BTreeSet<Id>)> {
        let (most, mut linked) = (limits::FORGETTING.most + 1, BTreeSet::new());
        for node in &self.nodes {
            linked.extend([db.naming(node, true, most).await?, db.naming(node, false, most).await?].concat());
        }
        let mut all = BTreeSet::from_iter(unindexed(db, self.scope).await?.into_iter().chain(linked.clone()));
        let searches = if self.nodes.is_empty() {
            vec![Vec::from_iter(self.words.clone())]
        } else {
            self.names.iter().map(|name| terms(name)).collect()
        };
        for words in searches.into_iter().filter(|_| !self.names.is_empty()) {
            all.extend(holding(db, self.scope, &words, most).await?);
        }
        Ok((all, linked))
    }

    pub async fn take(&self, db: Db<'_>, reach: &mut Reach<'_>, within: Option<&Stretch>) -> Result<()> {
        let (most, (mut ids, linked)) = (limits::FORGETTING.most + 1, self.candidates(db).await?);
        // Where several people talk, what somebody said is about them too.
        let has_spoken = !db.speakers_among(&[self.scope], self.words.iter().copied()).await?.is_empty();
        let own = BTreeSet::from_iter(if has_spoken {
            db.items_by(self.scope, &self.names, most).await?
        } else {
            Vec::new()
        });
        ids.extend(&own);
        if let Some(within) = within {
            ids = &ids & &BTreeSet::from_iter(db.items_within(self.scope, within, most).await?);
        }
        for item in stretch::items(db, self.scope, ids.into_iter().collect()).await? {
            let (text, is_linked) = (item.text(), linked.contains(&item.id()));
            let mut clauses = self.clauses_in(text, is_linked);
            // The language model's keys say what a fact is about, in whatever words it is.
            let has_key = self.nodes.is_empty()
                && item
                    .memory()
                    .is_some_and(|memory| memory.refined && !parts::having(&memory.keys, &self.words).is_empty());
            if own.contains(&item.id()) || (clauses.is_empty() && item.memory().is_some() && (is_linked || has_key)) {
                clauses = sentences(text);
            } else if item.message().is_some_and(|message| message.role != Role::User) {
                clauses = sentences(text)
                    .into_iter()
                    .filter(|own| clauses.iter().any(|bytes| own.contains(&bytes.start)))
                    .collect();
            }
            if !clauses.is_empty() {
                reach.mention(&item, clauses, &self.words).await?;
            }
        }
        if within.is_none() {
            reach.erasure.entities.extend(self.nodes.iter().cloned());
            let full = self.nodes.iter().filter(|_| !self.names.is_empty()).map(|node| Gist::name(&node.name));
            let topic = self.names.iter().filter(|_| self.nodes.is_empty()).map(|text| Gist::topic(text));
            full.chain(topic).for_each(|gist| reach.clear_of(gist));
        }
        Ok(())
    }
}
