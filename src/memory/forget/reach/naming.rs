//! The ways to name something: all of an item, some of its clauses, or its mentions of a subject.

use super::{Reach, Spot};
use crate::{
    Result,
    memory::forget::{
        copies,
        erasure::can_lose,
        gist::{Words, main_words, named_value},
        saying::{Clause, Said, all_words, is_fact, item_of_list, saying},
    },
    model::records::{item::Item, memory::Memory, message::Role},
};
use language::{
    clauses::{closing_up, without},
    passages::sentences,
    terms::terms,
};
use std::ops::Range;

impl Reach<'_> {
    /// Names all of an item.
    pub async fn item(&mut self, item: &Item) -> Result<()> {
        let message = match item {
            Item::Memory(memory) => return self.memory(memory.clone()).await,
            Item::Message(message) if self.read(message.id).await? => message,
            Item::Message(_) => return Ok(()),
        };
        let Said { sentences, facts, .. } = &self.said[&message.id];
        let (is_alone, facts) = (sentences.len() <= 1, Vec::from_iter(facts.iter().map(|(fact, _)| fact.clone())));
        // Whoever names a message has seldom seen all of it.
        self.erasure.takes_more |= facts.iter().filter(|fact| is_fact(fact)).count() > usize::from(is_alone);
        self.erasure.take(item.clone());
        self.erasure.meant.insert(item.id());
        self.answered.insert(item.id());
        for fact in facts {
            self.memory(fact).await?;
        }
        self.seek_all_of(item);
        Ok(())
    }

    /// Names some clauses of an item.
    pub async fn clauses(&mut self, item: &Item, clauses: &[Range<usize>]) -> Result<()> {
        let mut facts = Vec::new();
        match item {
            Item::Memory(memory) if can_lose(memory, clauses) => self.part_of(memory, clauses).await?,
            Item::Memory(memory) => {
                self.erasure.takes_more |=
                    !terms(&without(&memory.text, &closing_up(&memory.text, clauses.to_vec()))).is_empty();
                return self.memory(memory.clone()).await;
            }
            Item::Message(message) if self.read(message.id).await? => {
                for bytes in clauses {
                    let own = all_words(&message.text[bytes.clone()]);
                    let says_it = |fact: &&Memory| 2 * all_words(&fact.text).intersection(&own).count() >= own.len();
                    facts.extend(
                        self.said[&message.id].facts_in(bytes).filter(|fact| !fact.stored).filter(says_it).cloned(),
                    );
                }
            }
            _ => {}
        }
        // Two facts in one clause are more than a clause's words name.
        self.erasure.takes_more |= facts.iter().filter(|fact| is_fact(fact)).count() > clauses.len();
        self.erasure.cut(item, clauses.iter().cloned());
        self.erasure.meant.insert(item.id());
        self.answered.insert(item.id());
        for fact in facts {
            self.memory(fact).await?;
        }
        self.seek_in(item, clauses);
        Ok(())
    }

    /// Names the clauses of an item that have the words of `query`.
    pub async fn described(&mut self, item: &Item, query: &str) -> Result<()> {
        let (text, asked) = (item.text(), all_words(query));
        let sentences = sentences(text);
        let clauses = saying(text, &sentences, &(0..text.len()), &asked);
        let narrowest = |Clause { bytes, .. }: &Clause| {
            let sentence = sentences.get(sentences.partition_point(|sentence| sentence.end <= bytes.start));
            let mut lists = sentence.into_iter().chain([bytes]);
            lists.find_map(|list| item_of_list(text, list.clone(), &asked)).unwrap_or(bytes.clone())
        };
        let bytes = Vec::from_iter(clauses.iter().map(narrowest));
        self.asked = copies::terms_of(&main_words(query));
        // The words name an aside in a fact, and neither its value nor what it is about.
        let is_aside = |fact: &Memory| {
            let own =
                all_words(&format!("{} {} {}", fact.subject, fact.keys, fact.value.as_deref().unwrap_or_default()));
            !named_value(fact).is_empty() && !fact.is_value() && own.is_disjoint(&asked) && !can_lose(fact, &bytes)
        };
        self.erasure.takes_more |= clauses.iter().any(|clause| !clause.is_sure) || item.memory().is_some_and(is_aside);
        self.clauses(item, &bytes).await
    }

    /// Takes `words` out of some clauses, whose other facts stay. Their copies are not looked for.
    pub async fn mention(&mut self, item: &Item, clauses: Vec<Range<usize>>, words: &Words) -> Result<()> {
        match item {
            Item::Memory(memory) => self.part_of(memory, &clauses).await?,
            Item::Message(message) if message.role == Role::User && self.read(message.id).await? => {
                let clauses = clauses.into_iter().map(|bytes| Clause { bytes, is_sure: true }).collect();
                self.spots.push(Spot { message: message.id, clauses, words: words.clone() });
            }
            _ => self.erasure.cut(item, clauses),
        }
        Ok(())
    }

    /// Takes the words of a person's request that name what is being forgotten.
    pub fn request(&mut self, message: &Item) {
        let named =
            Words::from_iter(self.unsought.iter().chain(&self.gists).flat_map(|gist| copies::terms_of(&gist.main)));
        let text = message.text();
        self.erasure.cut(
            message,
            sentences(text).into_iter().filter(|bytes| !all_words(&text[bytes.clone()]).is_disjoint(&named)),
        );
    }
}
