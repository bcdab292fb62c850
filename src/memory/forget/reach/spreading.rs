//! From what is meant to its copies.

use super::{OWN_WORDS, Reach};
use crate::{
    Result,
    memory::forget::{
        copies::{self, Copy},
        gist::{Gist, Gists},
        saying::{all_words, saying},
    },
    model::{
        id::Id,
        records::{item::Item, message::Role},
    },
};
use language::passages::sentences;
use std::ops::Range;

/// The copies of only so many sentences of one text are looked for.
const SENTENCES: usize = 200;
/// If more answers than this are only inferred to tell of it, the person is asked.
const FEW_INFERRED: usize = 3;

impl Reach<'_> {
    /// Has the copies of a statement looked for.
    pub(super) fn seek(&mut self, gist: Gist) {
        if self.known.insert((gist.run.clone(), gist.person.clone())) {
            self.unsought.push(gist);
        }
    }

    /// Has the copies of the sentences in some parts of an item looked for.
    pub(in crate::memory::forget) fn seek_in(&mut self, item: &Item, parts: &[Range<usize>]) {
        let texts = parts.iter().map(|bytes| &item.text()[bytes.clone()]);
        let all = Vec::from_iter(
            texts.flat_map(|text| sentences(text).into_iter().map(|bytes| &text[bytes])).take(SENTENCES),
        );
        for gist in all.iter().map(|sentence| Gist::statement(sentence, item)) {
            if all.len() == 1 || gist.main.len() >= OWN_WORDS {
                self.seek(gist);
            }
        }
    }

    pub(super) fn seek_all_of(&mut self, item: &Item) {
        self.seek_in(item, std::slice::from_ref(&(0..item.text().len())));
    }

    async fn copy(
        &mut self,
        item: &Item,
        Copy { sentence, is_inferred, unless_known, .. }: Copy,
        gist: &Gist,
    ) -> Result<()> {
        let (text, words) = (item.text(), gist.words());
        let is_source = |id: &Id| self.spots.iter().any(|spot| id.message() == Some(spot.message));
        if let Some(word) = unless_known
            && copies::is_known(self.db, item.scope(), word, |id| self.erasure.parts.contains_key(id) || is_source(id))
                .await?
        {
            return Ok(());
        }
        let is_apart = match item {
            Item::Memory(memory) => gist.stands_apart(memory),
            Item::Message(message) if message.role == Role::User && self.read(message.id).await? => {
                let facts = self.said[&message.id].facts_in(&sentence);
                let alike = Vec::from_iter(facts.filter(|fact| words.is_subset(&all_words(&fact.text))));
                !alike.is_empty() && alike.iter().all(|fact| gist.stands_apart(fact))
            }
            // An answer's other clauses lean on what it says of the person.
            Item::Message(_) => {
                self.inferred += usize::from(is_inferred);
                self.erasure.cut(item, [sentence]);
                return Ok(());
            }
        };
        if is_apart {
            return Ok(());
        }
        let is_record = item.memory().is_some_and(|memory| memory.detail.is_some() || memory.is_value());
        self.erasure.takes_more |= is_record && sentence.len() < text.trim().len();
        let clauses = saying(text, std::slice::from_ref(&sentence), &sentence, &words);
        self.mention(item, clauses.into_iter().map(|clause| clause.bytes).collect(), &words).await
    }

    pub(super) async fn spread(&mut self, only_answers: bool) -> Result<()> {
        while !self.unsought.is_empty() {
            let gists = Gists::new(std::mem::take(&mut self.unsought));
            let found = copies::find(self.db, self.erasure.scope, &gists, |id| !self.erasure.takes_all_of(id)).await?;
            for (item, copies) in found {
                let is_answer = item.message().is_some_and(|message| message.role == Role::Assistant);
                for copy in copies.into_iter().filter(|_| is_answer || !only_answers) {
                    if item.time() <= self.until {
                        let gist = &gists.all[copy.gist];
                        self.copy(&item, copy, gist).await?;
                    }
                }
            }
            self.gists.extend(gists.all);
        }
        self.erasure.takes_more |= self.inferred > FEW_INFERRED;
        Ok(())
    }
}
