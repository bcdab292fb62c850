//! From a memory to its other wordings and values, and to the words that it came from.

use super::{OWN_WORDS, Reach, Spot};
use crate::{
    Result,
    memory::forget::{
        copies,
        erasure::can_lose,
        gist::{Gist, Words, named_value, words},
        saying::{Clause, Said, all_words, saying},
    },
    model::{
        id::Id,
        records::{
            item::Item,
            memory::{Memory, Status},
            message::Role,
        },
    },
};
use language::claim::Stance;
use std::{collections::BTreeMap, ops::Range};

/// Whether `other`, from the same clause as `memory`, is that fact in other words, and not the next item of a list.
fn restates(other: &Memory, memory: &Memory, clause: &str) -> bool {
    let (own, said, clause) = (words(&other.text), words(&memory.text), all_words(clause));
    let value = Words::from_iter(copies::terms_of(&named_value(memory)));
    let adds_nothing = own.difference(&said).all(|term| !clause.contains(term));
    let has_most = 3 * said.intersection(&own).count() > 2 * said.len();
    if value.is_empty() { said.is_subset(&own) || (has_most && adds_nothing) } else { value.is_subset(&own) }
}

impl Reach<'_> {
    /// The other values of its subject that go with `memory`.
    async fn other_values(&mut self, memory: &Memory) -> Result<Vec<Memory>> {
        let Some(value) = &memory.value else { return Ok(Vec::new()) };
        let key = (memory.about.clone(), memory.subject.clone());
        if !self.values.contains_key(&key) {
            let mut by_value = BTreeMap::<String, Vec<Memory>>::new();
            for other in self.db.memories_on(memory.scope, &memory.about, &[&memory.subject]).await? {
                by_value.entry(other.value.clone().unwrap_or_default()).or_default().push(other);
            }
            self.values.insert(key.clone(), by_value);
        }
        let by_value = self.values.entry(key).or_default();
        let mut others = by_value.remove(value).unwrap_or_default();
        // Two cats are both "yes", and the end of a thing can be forgotten without the thing.
        let is_sibling =
            |other: &Memory| value == "yes" && other.stance == memory.stance && !restates(other, memory, &other.text);
        others.retain(|other| !is_sibling(other) && (self.with_history || memory.stance != Stance::Ends));
        if self.with_history && memory.status == Status::Active {
            others.extend(
                std::mem::take(by_value).into_values().flatten().filter(|other| other.status != Status::Active),
            );
        }
        Ok(others)
    }

    /// Notes where a message says `memory`, and gives the memories that the same words say again.
    fn source(&mut self, row: i64, memory: &Memory) -> Vec<Memory> {
        let (said, mut twins, mut wordings) = (&self.said[&row], Vec::new(), Vec::new());
        let own = said.facts.iter().find(|(fact, _)| fact.id == memory.id);
        let clauses = own.map(|(_, clauses)| clauses.clone()).unwrap_or_default();
        for Clause { bytes, .. } in clauses.iter().filter(|clause| clause.is_sure) {
            let text = &said.message.text[bytes.clone()];
            let others = said.facts_in(bytes).filter(|other| other.id != memory.id && !other.is_rescued());
            let (same, apart): (Vec<_>, Vec<_>) = others.partition(|other| restates(other, memory, text));
            twins.extend(same.into_iter().cloned());
            // The person's own words may have been copied too.
            if apart.is_empty() && clauses.len() == 1 && said.message.role == Role::User {
                wordings.push(Gist::statement(text, &Item::Memory(memory.clone())));
            }
        }
        wordings.into_iter().filter(|gist| gist.main.len() >= OWN_WORDS).for_each(|gist| self.seek(gist));
        self.spots.push(Spot { message: row, clauses, words: all_words(&memory.text) });
        twins
    }

    pub(super) async fn memory(&mut self, memory: Memory) -> Result<()> {
        let (scopes, mut queue) = ([self.erasure.scope], vec![memory]);
        while let Some(memory) = queue.pop() {
            let item = Item::Memory(memory.clone());
            if !self.erasure.take(item.clone()) {
                continue;
            }
            self.erasure.meant.insert(item.id());
            self.seek_all_of(&item);
            let wordings =
                Vec::from_iter(self.db.wordings_of(scopes[0], memory.id).await?.into_iter().filter_map(Id::memory));
            if !wordings.is_empty() {
                queue.extend(self.db.memories(&scopes, &wordings).await?);
            }
            queue.extend(self.other_values(&memory).await?);
            for source in self.db.sources(&scopes, &[memory.id]).await?.into_values().flatten() {
                if self.read(source.message).await? {
                    queue.extend(self.source(source.message, &memory));
                }
            }
        }
        Ok(())
    }

    /// Takes clauses out of a memory, and out of the messages that it came from. If it cannot lose them, it goes.
    pub(super) async fn part_of(&mut self, memory: &Memory, clauses: &[Range<usize>]) -> Result<()> {
        if !can_lose(memory, clauses) {
            return self.memory(memory.clone()).await;
        }
        self.erasure.cut(&Item::Memory(memory.clone()), clauses.iter().cloned());
        let words = Words::from_iter(clauses.iter().flat_map(|bytes| all_words(&memory.text[bytes.clone()])));
        for source in self.db.sources(&[memory.scope], &[memory.id]).await?.into_values().flatten() {
            if self.read(source.message).await? {
                let Said { message, sentences, .. } = &self.said[&source.message];
                let mut clauses = saying(&message.text, sentences, &(0..message.text.len()), &words);
                clauses.retain(|clause| !all_words(&message.text[clause.bytes.clone()]).is_disjoint(&words));
                self.spots.push(Spot { message: source.message, clauses, words: words.clone() });
            }
        }
        Ok(())
    }
}
