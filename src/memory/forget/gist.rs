//! Telling a text that gives a forgotten thing away from one that only shares words with it.

use crate::model::records::{item::Item, memory::Memory};
use language::{
    claim::Kind,
    classes,
    clauses::clauses,
    forgetting::said_of_reader,
    names::Haystack,
    statement::{is_negated, qualifiers},
    terms::{Grain, Term, Token, keywords, telling, terms, tokens},
    text::{folded, weight},
};
use std::collections::{BTreeSet, HashMap};

pub type Words = BTreeSet<Term>;

/// Fewer terms than this stand in a row by chance.
const DISTINCTIVE: usize = 3;
/// A word of so many letters is seldom a turn of phrase.
const LONG_WORD: usize = 6;
/// A word that more gists than this have is not worth finding them by.
const COMMON: usize = 32;

/// The terms of `text` without those of a leading "remember that".
fn run(text: &str) -> Vec<Term> {
    terms(text).into_iter().skip_while(|term| classes::REMEMBER_FRAMING.contains(*term)).collect()
}

pub fn words(text: &str) -> Words {
    run(text).into_iter().collect()
}

/// The words of `text` that carry its meaning. Of a script without spaces, the pairs of characters.
pub fn main_words(text: &str) -> Vec<Token> {
    let (own, pairs, all) = (words(text), telling(text), keywords(text));
    let tells = |word: &&Token| word.grain == Grain::Word || pairs.iter().any(|pair| pair.term == word.term);
    // In some languages a verb is the word for "I".
    let is_own = |word: &&Token| own.contains(&word.term) && !classes::FIRST_PERSON.contains(word.term);
    let main = Vec::from_iter(all.iter().filter(is_own).filter(tells).cloned());
    if main.is_empty() { all } else { main }
}

/// Whether `run` stands in `text`. Searching strings is linear, where comparing windows is not if the text repeats itself.
fn has_run(text: &[Term], run: &[Term]) -> bool {
    let spelled = |terms: &[Term]| terms.iter().map(|term| format!(" {:08x}", term.0)).collect::<String>();
    run.len() <= text.len() && spelled(text).contains(&spelled(run))
}

/// The same word, or one that differs only in an ending that the stemmer leaves.
fn is_alike(a: &Token, b: &Token) -> bool {
    let letters = |token: &Token| Vec::from_iter(token.word.chars().flat_map(char::to_lowercase));
    let is_near = |a: Vec<char>, b: Vec<char>| {
        let shared = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
        shared >= 5 && shared + 2 >= a.len().max(b.len()) && a.iter().chain(&b).all(|c| c.is_alphabetic())
    };
    a.term == b.term || is_near(letters(a), letters(b))
}

/// The words of a memory's value, if they are what it says and not just how: "Graz" for a home, but not "allergic"
/// for a nut allergy, whose subject follows.
pub fn named_value(memory: &Memory) -> Vec<Token> {
    let (value, said, subject) =
        (main_words(memory.value.as_deref().unwrap_or_default()), terms(&memory.text), words(&memory.subject));
    let is_named = |word: &Token| said.contains(&word.term) && !classes::VALUE_FRAMING.contains(word.term);
    let is_value = |term: &Term| value.iter().any(|word| word.term == *term);
    let mut after = said.iter().skip_while(|term| !is_value(term)).filter(|term| !is_value(term));
    if value.iter().all(is_named) && !after.any(|term| subject.contains(term)) { value } else { Vec::new() }
}

fn digits(word: &Token) -> usize {
    word.word.chars().filter(char::is_ascii_digit).count()
}

fn is_amount(word: &Token) -> bool {
    digits(word) >= 3
}

/// Whose words a text is, which decides how like a statement it must be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Voice {
    Person,
    /// It was stored on purpose, often in other words than were said.
    Note,
    Assistant,
    /// A tool's output, or a system message.
    Output,
    /// What has no sentences of its own to go by: a value, a summary, the arguments of a call.
    Data,
}

#[derive(Clone, Copy, PartialEq)]
enum Breadth {
    Statement,
    /// Any text with its words.
    Topic,
    Name,
}

/// One thing that is being forgotten.
#[derive(Clone)]
pub struct Gist {
    text: String,
    breadth: Breadth,
    pub run: Vec<Term>,
    pub main: Vec<Token>,
    /// The words of its value, if it names one.
    value: Vec<Token>,
    pub fact: Option<Memory>,
    /// Who said it, where that is known.
    pub person: Option<String>,
}

impl Gist {
    fn new(text: &str, breadth: Breadth) -> Self {
        let text = text.trim_matches(|c: char| !c.is_alphanumeric()).to_owned();
        let (run, main) = (run(&text), main_words(&text));
        Self { text, breadth, run, main, value: Vec::new(), fact: None, person: None }
    }

    pub fn topic(text: &str) -> Self {
        Self::new(text, Breadth::Topic)
    }

    pub fn name(name: &str) -> Self {
        Self::new(name, Breadth::Name)
    }

    /// `text` is a sentence of `item`, or another wording of it.
    pub fn statement(text: &str, item: &Item) -> Self {
        let (gist, mut value) =
            (Self::new(text, Breadth::Statement), item.memory().map(named_value).unwrap_or_default());
        // An amount gives itself away without its unit.
        let has_amount = value.iter().any(is_amount);
        value.retain(|word| gist.run.contains(&word.term) && (!has_amount || is_amount(word)));
        Self { value, fact: item.memory().cloned(), person: item.person().map(str::to_owned), ..gist }
    }

    pub fn words(&self) -> Words {
        self.run.iter().copied().collect()
    }

    /// The words without which it cannot be told.
    pub fn core(&self) -> Vec<&Token> {
        let own = Vec::from_iter(self.main.iter().filter(|word| !classes::VALUE_FRAMING.contains(word.term)));
        match () {
            () if !self.value.is_empty() => self.value.iter().collect(),
            () if own.is_empty() || self.breadth != Breadth::Statement => self.main.iter().collect(),
            () => own,
        }
    }

    pub fn has_core_in(&self, text: &Words) -> bool {
        !self.main.is_empty() && self.core().iter().all(|word| text.contains(&word.term))
    }

    /// Whether the assistant is told it in every session, and so may bring it up at any time.
    fn is_standing(&self) -> bool {
        self.fact.as_ref().is_some_and(|fact| fact.standing || fact.pinned)
    }

    /// Whether it is more than a lone word that somebody stored, which any text may have by chance.
    pub fn is_distinct(&self) -> bool {
        self.breadth != Breadth::Statement || self.run.len() > 1 || self.is_phrase()
    }

    /// Whether its core would hardly come up in an answer by chance: it is in the profile, or a number longer than a year.
    pub fn is_unmistakable(&self) -> bool {
        self.is_standing() || self.value.iter().any(|word| digits(word) > 4)
    }

    /// A long word of a statement without a value, which `sentence` says of its reader: "your asthma".
    pub fn word_said_of_reader(&self, sentence: &str) -> Option<Term> {
        let is_own = |word: &Token| {
            word.word.chars().count() >= LONG_WORD && self.core().iter().any(|own| own.term == word.term)
        };
        let may_have = self.value.is_empty() && self.is_distinct();
        may_have.then(|| said_of_reader(sentence)).into_iter().flatten().find(is_own).map(|word| word.term)
    }

    pub fn is_negated(&self) -> bool {
        is_negated(&self.text)
    }

    /// More than a word or two, which anybody might write.
    fn is_phrase(&self) -> bool {
        self.text.split_whitespace().count() >= DISTINCTIVE || weight(&self.text) >= 4 * self.text.chars().count()
    }

    fn is_quoted_in(&self, text: &str) -> bool {
        self.is_phrase() && Haystack::new(text).has(&folded(&self.text))
    }

    /// How many of `wanted` stand among `own`. A value must be the very same.
    fn count_in<'a>(&self, wanted: impl IntoIterator<Item = &'a Token>, own: &[Token]) -> usize {
        let is_value = |word: &Token| self.value.iter().any(|value| value.term == word.term);
        let has = |word: &&Token| own.iter().any(|it| it.term == word.term || (!is_value(word) && is_alike(it, word)));
        wanted.into_iter().filter(has).count()
    }

    fn has_all_in(&self, text: &str) -> bool {
        self.count_in(&self.main, &tokens(text)) == self.main.len()
    }

    /// Whether a person's `clause` says it again.
    fn is_repeated_in(&self, clause: &str, may_be_reworded: bool) -> bool {
        let own = run(clause);
        if self.run.len() >= DISTINCTIVE {
            return has_run(&own, &self.run)
                || (may_be_reworded && own.len() <= 2 * self.run.len() && self.has_all_in(clause));
        }
        // A word or two in a longer text are a topic, and the little words decide whom they are about.
        let is_same = own == self.run || (may_be_reworded && own.len() == self.run.len() && self.has_all_in(clause));
        let leans = |text: &str| (is_negated(text), qualifiers(text));
        let is_alike = is_same && !clause.ends_with(['?', '？']) && leans(clause) == leans(&self.text);
        is_alike || (own.ends_with(&self.run) && self.is_quoted_in(clause))
    }

    /// Whether the assistant's `sentence` says it of the person whom it answers.
    fn is_said_of_reader(&self, sentence: &str) -> bool {
        let (own, core) = (tokens(sentence), self.core());
        let (of_core, of_all) = (self.count_in(core.iter().copied(), &own), self.count_in(&self.main, &own));
        let said_of_reader = |words: &[Token]| {
            // In a script without spaces, what follows is one character, and our words are pairs.
            let opens =
                |next: &Token| next.grain == Grain::Piece && words.iter().any(|word| word.word.starts_with(&next.word));
            let next = said_of_reader(sentence);
            self.count_in(words, &next) > 0 || next.iter().any(opens)
        };
        // "Your blue car" says nothing of a favourite colour.
        let is_enough = self.value.iter().all(is_amount) || self.is_standing() || of_all > of_core;
        if of_core == core.len() {
            return is_enough && self.is_distinct() && said_of_reader(&self.main);
        }
        // People drop what only qualifies a noun, and that comes first.
        let named = core.iter().filter(|word| !word.word.starts_with(char::is_numeric)).count();
        self.is_standing() && 2 * of_core >= named && said_of_reader(&self.main[self.main.len() - 1..])
    }

    pub fn is_told_in(&self, sentence: &str, voice: Voice) -> bool {
        let is_long = self.run.len() >= DISTINCTIVE;
        match (self.breadth, voice) {
            (Breadth::Name, _) => Haystack::new(sentence).has(&self.text),
            _ if self.main.is_empty() || self.run.is_empty() => false,
            (Breadth::Topic, _) => self.has_core_in(&terms(sentence).into_iter().collect()),
            (_, Voice::Person | Voice::Note) => {
                let reworded = voice == Voice::Note || self.fact.as_ref().is_some_and(|fact| fact.stored);
                let repeats = |text: &str| self.is_repeated_in(text, reworded);
                if is_long {
                    repeats(sentence)
                } else {
                    clauses(sentence, 0..sentence.len()).into_iter().any(|bytes| repeats(&sentence[bytes]))
                }
            }
            (_, Voice::Output) => self.is_quoted_in(sentence) || (is_long && has_run(&terms(sentence), &self.run)),
            (_, Voice::Data) => self.is_distinct() && self.has_all_in(sentence),
            (_, Voice::Assistant) => {
                let own = terms(sentence);
                let is_close = is_long || own.len() <= self.run.len() + 2 || has_run(&own, &self.run);
                let has_all = self.main.len() > 1 && is_close && self.main.iter().all(|word| own.contains(&word.term));
                has_all || self.is_quoted_in(sentence) || self.is_said_of_reader(sentence)
            }
        }
    }

    /// Whether `other`, which has its words, is a matter of its own: the same said of somebody else, or another value.
    pub fn stands_apart(&self, other: &Memory) -> bool {
        let Some(meant) = &self.fact else { return !other.stored && run(&other.text).len() > self.run.len() };
        let of_another = other.subject.strip_suffix(&meant.subject).is_some_and(|owner| owner.ends_with(' '));
        let values = other.value.as_ref().zip(meant.value.as_ref());
        let is_rival = other.subject == meant.subject && values.is_some_and(|(a, b)| a != b);
        // Its fields say that a decision or a pattern is a thing of its own, however like another.
        let are_records = other.detail.is_some() && meant.detail.is_some();
        are_records || (of_another && meant.kind != Kind::Note) || (is_rival && run(&other.text) != self.run)
    }
}

/// Gists that can be looked up by a text's words, since one forgetting may have thousands.
#[derive(Default)]
pub struct Gists {
    pub all: Vec<Gist>,
    places: HashMap<Term, Vec<usize>>,
}

impl Gists {
    pub fn new(all: Vec<Gist>) -> Self {
        let (mut counts, mut places) = (HashMap::<Term, usize>::new(), HashMap::<Term, Vec<usize>>::new());
        all.iter().flat_map(Gist::core).for_each(|word| *counts.entry(word.term).or_default() += 1);
        for (place, gist) in all.iter().enumerate() {
            let core = Vec::from_iter(gist.core().into_iter().map(|word| word.term));
            let most = core.iter().map(|term| counts[term]).min().unwrap_or_default().max(COMMON);
            for term in core.into_iter().filter(|term| counts[term] <= most) {
                places.entry(term).or_default().push(place);
            }
        }
        Self { all, places }
    }

    /// Those that `text` may tell, each with its place.
    pub fn touched_by(&self, text: &str) -> impl Iterator<Item = (usize, &Gist)> + use<'_> {
        let places: BTreeSet<usize> =
            terms(text).iter().filter_map(|term| self.places.get(term)).flatten().copied().collect();
        places.into_iter().map(|place| (place, &self.all[place]))
    }

    pub fn are_told_in(&self, text: &str, voice: Voice) -> bool {
        self.touched_by(text).any(|(_, gist)| gist.is_told_in(text, voice))
    }
}

#[cfg(test)]
mod tests {
    use super::{Voice::*, *};
    use crate::model::records::samples;

    fn fact(text: &str, value: Option<&str>, standing: bool) -> Gist {
        let memory =
            Memory { value: value.map(str::to_owned), subject: String::new(), standing, ..samples::memory(1, text, 0) };
        Gist::statement(text, &Item::Memory(memory))
    }

    #[test]
    fn a_statement_is_told_by_its_copies_and_not_by_its_topic() {
        let asthma = fact("I have asthma", Some("yes"), true);
        let severe = fact("The user has severe asthma", None, true);
        let allergy = Memory {
            subject: "sesame allergy".to_owned(),
            value: Some("allergic".to_owned()),
            standing: true,
            ..samples::memory(1, "I am allergic to sesame", 0)
        };
        let allergy = Gist::statement(&allergy.text, &Item::Memory(allergy.clone()));
        let colour = fact("My favourite colour is teal", Some("teal"), false);
        let rent = fact("My rent is 1,250 pounds", Some("1,250 pounds"), false);
        let word = fact("kiln", None, false);
        for (gist, voice, text, told) in [
            (&asthma, Assistant, "As you have asthma, run indoors", true),
            (&asthma, Assistant, "Mind your asthma up there", true),
            (&asthma, Assistant, "Asthma is common in children", false),
            (&asthma, Assistant, "You can read about asthma here", false),
            (&asthma, Person, "I keep bees and I have asthma.", true),
            (&asthma, Person, "Did I say that I have asthma?", true),
            (&asthma, Person, "What is asthma?", false),
            (&asthma, Person, "He has asthma", false),
            (&asthma, Person, "I don't have asthma", false),
            (&asthma, Note, "The user has asthma", true),
            (&asthma, Output, r#"{"text":"I have asthma","score":1}"#, true),
            (&asthma, Data, "Talked about asthma inhalers", true),
            (&severe, Assistant, "Given your asthma, stay in", true),
            (&allergy, Assistant, "With your sesame allergy, skip the hummus", true),
            (&allergy, Assistant, "You are allergic to latex", false),
            (&allergy, Note, "User has a sesame allergy", true),
            (&colour, Assistant, "Your teal van is due for a wash", false),
            (&colour, Assistant, "Your colour, teal, is in stock", true),
            (&colour, Assistant, "Your favourite colour is red", false),
            (&rent, Assistant, "Your rent of 1,250 is fair", true),
            (&word, Assistant, "Let your kiln cool first", false),
            (&word, Data, "kiln: 1200 degrees", false),
            (&fact("我有哮喘", None, true), Assistant, "因为你有哮喘，最好别跑步", true),
            (&fact("我有哮喘", None, true), Assistant, "哮喘在儿童中很常见，你不用担心", false),
            (&Gist::name("Bill"), Data, "pay the bill for Ivo", false),
            (&Gist::topic("kiln shelf"), Person, "A shelf broke in the kiln", true),
        ] {
            assert_eq!(Gists::new(vec![gist.clone()]).are_told_in(text, voice), told, "{} | {text}", gist.text);
        }
    }
}
