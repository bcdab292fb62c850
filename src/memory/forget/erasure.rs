//! What one forgetting takes from one scope. It is worked out first, so that it can be shown before it is done.

use super::{gist::Gists, saying::all_words};
use crate::model::{
    id::Id,
    records::{item::Item, memory::Memory, message::Message, node::Node, session::Session},
    scope::ScopeId,
};
use language::clauses::{closing_up, untied, without};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

/// An item, or some of its words.
#[derive(Clone)]
pub struct Part {
    pub item: Item,
    /// `None` if all of it goes.
    pub cuts: Option<Vec<Range<usize>>>,
}

impl Part {
    /// The words that go.
    pub fn text(&self) -> String {
        let Some(cuts) = &self.cuts else { return self.item.text().to_owned() };
        Vec::from_iter(cuts.iter().map(|cut| untied(self.item.text(), cut.clone()))).join(" … ")
    }

    /// The words that stay.
    pub fn rest(&self) -> String {
        self.cuts.as_ref().map(|cuts| without(self.item.text(), cuts)).unwrap_or_default()
    }

    /// The item as if it had only the words that go.
    pub fn shown(&self) -> Item {
        match self.item.clone() {
            Item::Message(message) => Item::Message(Message { text: message.text.reworded(self.text()), ..message }),
            Item::Memory(memory) => Item::Memory(Memory { text: memory.text.reworded(self.text()), ..memory }),
        }
    }
}

/// Whether `memory` still makes sense without `parts`, and is the same thing with less said.
pub fn can_lose(memory: &Memory, parts: &[Range<usize>]) -> bool {
    let rest = without(&memory.text, &closing_up(&memory.text, parts.to_vec()));
    let (left, all) = (all_words(&rest), all_words(&memory.text));
    let value = all_words(memory.value.as_deref().unwrap_or_default());
    let keeps_value = value.iter().all(|term| left.contains(term) || !all.contains(term));
    // The later clauses of one statement lean on the first, and its day may be that of any.
    let stands = memory.stored || (memory.event_date.is_none() && parts.iter().all(|part| part.start > 0));
    let is_prose = memory.detail.is_none() && !memory.is_value() && !memory.is_rescued();
    is_prose && stands && keeps_value && rest.contains(char::is_alphanumeric)
}

pub struct Erasure {
    pub scope: ScopeId,
    pub parts: BTreeMap<Id, Part>,
    pub entities: Vec<Node>,
    /// Each by its chat and key.
    pub working_values: BTreeSet<(String, String)>,
    /// Those that lose their title, summary and metadata.
    pub sessions: Vec<Session>,
    /// It takes something that was not named, and is no copy of what was.
    pub takes_more: bool,
    /// How many items stay that have the main words of what was named.
    pub mentions_left: usize,
    /// The parts whose copies were looked for.
    pub(super) meant: BTreeSet<Id>,
    pub(super) gists: Gists,
}

impl Erasure {
    pub(super) fn new(scope: ScopeId) -> Self {
        Self {
            scope,
            parts: BTreeMap::new(),
            entities: Vec::new(),
            working_values: BTreeSet::new(),
            sessions: Vec::new(),
            takes_more: false,
            mentions_left: 0,
            meant: BTreeSet::new(),
            gists: Gists::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty() && self.entities.is_empty() && self.working_values.is_empty() && self.sessions.is_empty()
    }

    pub fn takes_all_of(&self, id: Id) -> bool {
        self.parts.get(&id).is_some_and(|part| part.cuts.is_none())
    }

    /// Says whether that is news.
    pub fn take(&mut self, item: Item) -> bool {
        self.parts.insert(item.id(), Part { item, cuts: None }).is_none_or(|before| before.cuts.is_some())
    }

    pub(super) fn cut(&mut self, item: &Item, bytes: impl IntoIterator<Item = Range<usize>>) {
        let mut bytes = bytes.into_iter().peekable();
        if bytes.peek().is_some() {
            let part =
                self.parts.entry(item.id()).or_insert_with(|| Part { item: item.clone(), cuts: Some(Vec::new()) });
            part.cuts.iter_mut().for_each(|cuts| cuts.extend(&mut bytes));
        }
    }

    /// Puts each item's cuts in order and closes their gaps. An item of which no word is left goes.
    pub(super) fn close_up(&mut self) {
        for part in self.parts.values_mut() {
            part.cuts = part.cuts.take().map(|cuts| closing_up(part.item.text(), cuts));
            if !part.rest().contains(char::is_alphanumeric) {
                part.cuts = None;
            }
        }
    }
}
