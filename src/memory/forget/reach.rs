//! From what was named to all that says it: its other wordings, its sources, and its copies.

use super::{
    copies::{self, Copy},
    erasure::{Erasure, Part, can_lose},
    following,
    gist::{Gist, Gists, Words, main_words, named_value, words},
    saying::{Clause, Said, all_words, is_fact, item_of_list, narrowed, saying},
};
use crate::{
    Result,
    model::{
        id::Id,
        ports::Millis,
        records::{
            item::Item,
            memory::{Memory, Status},
            message::Role,
        },
        scope::ScopeId,
    },
    store::Db,
};
use language::{
    claim::Stance,
    clauses::{closing_up, without},
    passages::sentences,
    terms::{Term, terms},
};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet, btree_map::Entry},
    ops::Range,
};

/// The copies of only so many sentences of one text are looked for.
const SENTENCES: usize = 200;
/// One sentence of a longer text must have so many words, or its copies are mere turns of phrase.
const OWN_WORDS: usize = 3;
/// If more answers than this are only inferred to tell of it, the person is asked.
const FEW_INFERRED: usize = 3;

/// Clauses of a person's message, and the words that are to go from them.
struct Spot {
    message: i64,
    clauses: Vec<Clause>,
    words: Words,
}

/// Whether `other`, from the same clause as `memory`, is that fact in other words, and not the next item of a list.
fn restates(other: &Memory, memory: &Memory, clause: &str) -> bool {
    let (own, said, clause) = (words(&other.text), words(&memory.text), all_words(clause));
    let value = Words::from_iter(copies::terms_of(&named_value(memory)));
    let adds_nothing = own.difference(&said).all(|term| !clause.contains(term));
    let has_most = 3 * said.intersection(&own).count() > 2 * said.len();
    if value.is_empty() { said.is_subset(&own) || (has_most && adds_nothing) } else { value.is_subset(&own) }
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

    /// Has the copies of a statement looked for.
    fn seek(&mut self, gist: Gist) {
        if self.known.insert((gist.run.clone(), gist.person.clone())) {
            self.unsought.push(gist);
        }
    }

    /// Has summaries, keys and values cleared of a name or a topic.
    pub fn clear_of(&mut self, gist: Gist) {
        self.gists.push(gist);
    }

    /// Has the copies of the sentences in some parts of an item looked for.
    pub(super) fn seek_in(&mut self, item: &Item, parts: &[Range<usize>]) {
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

    fn seek_all_of(&mut self, item: &Item) {
        self.seek_in(item, std::slice::from_ref(&(0..item.text().len())));
    }

    /// Reads a message into `said`, and says whether there is one.
    async fn read(&mut self, row: i64) -> Result<bool> {
        if let Entry::Vacant(free) = self.said.entry(row) {
            let Some(message) = self.db.messages(&[self.erasure.scope], &[row]).await?.pop() else { return Ok(false) };
            free.insert(Said::read(self.db, message).await?);
        }
        Ok(true)
    }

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

    async fn memory(&mut self, memory: Memory) -> Result<()> {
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

    /// Takes clauses out of a memory, and out of the messages that it came from. If it cannot lose them, it goes.
    async fn part_of(&mut self, memory: &Memory, clauses: &[Range<usize>]) -> Result<()> {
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
        let clauses = saying(text, &sentences(text), &(0..text.len()), &asked);
        let narrowest =
            |Clause { bytes, .. }: &Clause| item_of_list(text, bytes.clone(), &asked).unwrap_or(bytes.clone());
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

    async fn copy(&mut self, item: &Item, Copy { sentence, is_inferred, .. }: Copy, gist: &Gist) -> Result<()> {
        let (text, words) = (item.text(), gist.words());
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

    async fn spread(&mut self, only_answers: bool) -> Result<()> {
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
