//! From what was named to all that says it: its other wordings, its sources, and its copies.

mod memories;
mod naming;
mod spreading;

use super::{
    copies,
    erasure::{Erasure, Part},
    following,
    gist::{Gist, Gists, Words},
    saying::{Clause, Said, all_words, is_fact, narrowed},
};
use crate::{
    Result,
    model::{
        id::Id,
        ports::Millis,
        records::{item::Item, memory::Memory},
        scope::ScopeId,
    },
    store::Db,
};
use language::terms::Term;
use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet, btree_map::Entry},
    ops::Range,
};

/// One sentence of a longer text must have so many words, or its copies are mere turns of phrase.
const OWN_WORDS: usize = 3;

/// Clauses of a person's message, and the words that are to go from them.
struct Spot {
    message: i64,
    clauses: Vec<Clause>,
    words: Words,
}

/// Works out an [`Erasure`]. Name things to it, and then [`Self::finish`].
pub struct Reach<'a> {
    db: Db<'a>,
    pub erasure: Erasure,
    /// A current value takes the values before it along.
    pub with_history: bool,
    /// What was said after this is no copy, but a new saying.
    pub(super) until: Millis,
    said: BTreeMap<i64, Said>,
    spots: Vec<Spot>,
    /// The messages whose answers may repeat what they lose.
    answered: BTreeSet<Id>,
    /// The values of each person's subject that have yet to be taken.
    values: HashMap<(String, String), BTreeMap<String, Vec<Memory>>>,
    unsought: Vec<Gist>,
    gists: Vec<Gist>,
    known: HashSet<(Vec<Term>, Option<String>)>,
    inferred: usize,
    /// The words that it was named by, if it was.
    asked: Vec<Term>,
}

impl<'a> Reach<'a> {
    pub fn new(db: Db<'a>, scope: ScopeId) -> Self {
        Self {
            db,
            erasure: Erasure::new(scope),
            with_history: false,
            until: Millis::MAX,
            said: BTreeMap::new(),
            spots: Vec::new(),
            answered: BTreeSet::new(),
            values: HashMap::new(),
            unsought: Vec::new(),
            gists: Vec::new(),
            known: HashSet::new(),
            inferred: 0,
            asked: Vec::new(),
        }
    }

    /// Has summaries, keys and values cleared of a name or a topic.
    pub fn clear_of(&mut self, gist: Gist) {
        self.gists.push(gist);
    }

    /// Reads a message into `said`, and says whether there is one.
    async fn read(&mut self, row: i64) -> Result<bool> {
        if let Entry::Vacant(free) = self.said.entry(row) {
            let Some(message) = self.db.messages(&[self.erasure.scope], &[row]).await?.pop() else { return Ok(false) };
            free.insert(Said::read(self.db, message).await?);
        }
        Ok(true)
    }

    /// Only now is it known which facts stay, and so which words must.
    fn cut_spots(&mut self) {
        self.erasure.close_up();
        let mut cuts = BTreeMap::<i64, Vec<Range<usize>>>::new();
        for Spot { message, clauses, words } in std::mem::take(&mut self.spots) {
            let (said, mut own) = (&self.said[&message], Vec::new());
            if self.erasure.takes_all_of(Id::Message(message)) {
                continue;
            }
            for Clause { bytes, is_sure } in &clauses {
                let left = |fact: &Memory| {
                    self.erasure.parts.get(&Id::Memory(fact.id)).map_or_else(|| fact.text.to_string(), Part::rest)
                };
                let staying =
                    said.facts_in(bytes).filter(|fact| is_fact(fact)).flat_map(|fact| all_words(&left(fact))).collect();
                let narrow = narrowed(&said.message.text, bytes.clone(), &words, &staying);
                self.erasure.takes_more |= !is_sure && !narrow.is_empty();
                own.extend(narrow);
            }
            // It was said in other words than it has.
            if own.is_empty() {
                own.extend(clauses.into_iter().filter(|clause| clause.is_sure).map(|clause| clause.bytes));
            }
            cuts.entry(message).or_default().extend(own);
        }
        for (row, cuts) in cuts {
            self.erasure.cut(&Item::Message(self.said[&row].message.clone()), cuts);
            self.answered.insert(Id::Message(row));
        }
    }

    pub async fn finish(mut self) -> Result<Erasure> {
        let core = self.unsought.first().map(|gist| copies::terms_of(gist.core())).unwrap_or_default();
        let named = if self.asked.is_empty() { core } else { self.asked.clone() };
        self.spread(false).await?;
        self.cut_spots();
        self.erasure.close_up();
        for fact in following::orphans(self.db, &self.erasure, &self.said).await? {
            self.erasure.takes_more |= is_fact(&fact);
            let item = Item::Memory(fact);
            if item.memory().is_some_and(is_fact) {
                self.seek_all_of(&item);
            }
            self.erasure.take(item);
        }
        // A person may well have said the same at another time, which they did not name.
        self.spread(true).await?;
        let Self { db, mut erasure, gists, answered, until, .. } = self;
        erasure.gists = Gists::new(gists);
        following::add_answers(db, &mut erasure, &answered).await?;
        erasure.close_up();
        following::add_leftovers(db, &mut erasure, until).await?;
        let holders = copies::holding(db, erasure.scope, &named, copies::PAGE).await?;
        erasure.mentions_left = holders.iter().filter(|id| !erasure.parts.contains_key(id)).count();
        Ok(erasure)
    }
}
