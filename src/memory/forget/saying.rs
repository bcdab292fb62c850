//! Which words of a text say one thing, and which of them can go while the other things stay.

use super::gist::Words;
use crate::{
    Result,
    model::records::{
        memory::{Memory, Status},
        message::Message,
    },
    store::Db,
};
use language::{
    clauses::{self, clauses},
    passages::sentences,
    terms::terms,
};
use std::{cmp::Reverse, ops::Range};

/// An item of a list has at most so many words.
const ITEM_WORDS: usize = 3;

#[derive(Clone, Debug)]
pub struct Clause {
    pub bytes: Range<usize>,
    /// It says nothing else, as far as its words show.
    pub is_sure: bool,
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

pub fn all_words(text: &str) -> Words {
    terms(text).into_iter().collect()
}

/// The clauses of `text` that say `said`, among those that touch `within`. A language model may cite a whole message.
pub fn saying(text: &str, sentences: &[Range<usize>], within: &Range<usize>, said: &Words) -> Vec<Clause> {
    let near = sentences[sentences.partition_point(|sentence| sentence.end <= within.start)..].iter();
    let mut all = Vec::new();
    for sentence in near.take_while(|sentence| sentence.start < within.end) {
        let own = clauses(text, sentence.clone()).into_iter().filter(|bytes| overlap(bytes, within));
        all.extend(own.map(|bytes| (sentence, all_words(&text[bytes.clone()]), bytes)));
    }
    let shared = |own: &Words| own.intersection(said).count();
    all.sort_by_cached_key(|(_, own, _)| (Reverse(shared(own)), own.len()));
    let Some((home, best, _)) = all.first().cloned() else { return Vec::new() };
    let (mut missing, mut found) = (said.clone(), Vec::new());
    for (sentence, own, bytes) in all {
        if own == best || !own.is_disjoint(&missing) || shared(&best) == 0 {
            let is_sure = sentence == home || own == best || 2 * shared(&own) >= own.len().max(1);
            found.push(Clause { bytes, is_sure });
            missing.retain(|term| !own.contains(term));
        }
    }
    found
}

/// The bytes of `clause` that tell of `gone` and not of `staying`: one item of a list, or else all of it.
pub fn narrowed(text: &str, clause: Range<usize>, gone: &Words, staying: &Words) -> Vec<Range<usize>> {
    let words = Vec::from_iter(clauses::words(text, clause.clone()).map(|bytes| (terms(&text[bytes.clone()]), bytes)));
    let stays = |own: &[_]| !own.is_empty() && own.iter().all(|term| staying.contains(term));
    if !words.iter().any(|(own, _)| stays(own) && !own.iter().all(|term| gone.contains(term))) {
        return vec![clause];
    }
    let runs = words
        .split(|(own, _)| stays(own))
        .filter(|run| run.iter().flat_map(|(own, _)| own).any(|term| gone.contains(term)));
    let bytes = |run: &[(Vec<_>, Range<usize>)]| {
        // Between two things that stay, the little words belong to those.
        let (first, last) =
            (run.iter().find(|(own, _)| !own.is_empty())?, run.iter().rfind(|(own, _)| !own.is_empty())?);
        let (opens, closes) = (run.first() == words.first(), run.last() == words.last());
        let start = if opens {
            clause.start
        } else if closes {
            run[0].1.start
        } else {
            first.1.start
        };
        Some(start..if closes { clause.end } else { last.1.end })
    };
    runs.filter_map(bytes).collect()
}

/// The item of a list in `clause` that is `asked` and no more: "figs" of "I like figs and dates".
pub fn item_of_list(text: &str, clause: Range<usize>, asked: &Words) -> Option<Range<usize>> {
    let pieces = clauses::pieces(text, clause);
    let word_count = |bytes: &Range<usize>| clauses::words(text, bytes.clone()).count();
    let is_item = |bytes: &Range<usize>| {
        word_count(bytes) <= ITEM_WORDS && terms(&text[bytes.clone()]).len() == word_count(bytes)
    };
    let [(_, first), later @ ..] = &pieces[..] else { return None };
    // After one mere comma there may be an aside.
    let is_list = later.len() > 1 || later.iter().any(|(gap, _)| gap.contains(char::is_alphabetic));
    if !is_list || !later.iter().all(|(_, bytes)| is_item(bytes)) {
        return None;
    }
    let last_words = clauses::words(text, first.clone()).rev().take(asked.len()).last()?.start..first.end;
    later
        .iter()
        .map(|(_, bytes)| bytes.clone())
        .chain([last_words])
        .find(|bytes| all_words(&text[bytes.clone()]) == *asked)
}

/// Whether it is something that is, or was, taken to be true, and no leftover of finding that.
pub fn is_fact(memory: &Memory) -> bool {
    !memory.is_rescued() && !matches!(memory.status, Status::Merged | Status::Rejected | Status::Revised)
}

/// A message, with the memories that came from it and the clauses that say each.
pub struct Said {
    pub message: Message,
    pub sentences: Vec<Range<usize>>,
    pub facts: Vec<(Memory, Vec<Clause>)>,
}

impl Said {
    pub async fn read(db: Db<'_>, message: Message) -> Result<Self> {
        let (derived, sentences) = (db.derived_from(message.scope, message.id).await?, sentences(&message.text));
        let rows = Vec::from_iter(derived.iter().filter_map(|derived| derived.memory.memory()));
        let mut facts = Vec::new();
        for memory in if rows.is_empty() { Vec::new() } else { db.memories(&[message.scope], &rows).await? } {
            let cited = derived.iter().filter(|derived| derived.memory.memory() == Some(memory.id));
            // A link without bytes stands for all of them.
            let cited = cited
                .map(|derived| if derived.bytes.is_empty() { 0..message.text.len() } else { derived.bytes.clone() });
            let said = all_words(&memory.text);
            let clauses = cited.flat_map(|bytes| saying(&message.text, &sentences, &bytes, &said)).collect();
            facts.push((memory, clauses));
        }
        Ok(Self { message, sentences, facts })
    }

    pub fn facts_in<'a>(&'a self, bytes: &'a Range<usize>) -> impl Iterator<Item = &'a Memory> {
        let here = self.facts.iter().filter(|(_, clauses)| clauses.iter().any(|clause| overlap(&clause.bytes, bytes)));
        here.map(|(memory, _)| memory)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use language::clauses::{closing_up, without};

    #[test]
    fn an_item_of_a_list_can_be_named_alone() {
        for (text, asked, item) in [
            ("I like tea, figs and green olives.", "figs", Some("figs")),
            ("I like tea, figs and green olives.", "green olives", Some("green olives.")),
            ("I have asthma and eczema", "asthma", Some("asthma")),
            ("I have asthma, sadly", "asthma", None),
            ("I have asthma and it hurts", "asthma", None),
            ("I like tea, figs and green olives.", "like tea and figs", None),
        ] {
            assert_eq!(item_of_list(text, 0..text.len(), &all_words(asked)).map(|bytes| &text[bytes]), item, "{text}");
        }
    }

    #[test]
    fn only_the_words_of_what_is_forgotten_go() {
        for (text, gone, staying, left, is_sure) in [
            (
                "I keep bees. I row in Graz. My aunt rows in Graz.",
                "I row in Graz",
                "",
                "I keep bees. My aunt rows in Graz.",
                true,
            ),
            ("I keep bees and I row.", "The user keeps bees", "", "I row.", true),
            ("I row red boats. I keep bees. I row red boats!", "red", "", "I keep bees.", true),
            (
                "I am allergic to figs and latex.",
                "allergic to figs",
                "allergic to latex",
                "I am allergic to latex.",
                true,
            ),
            (
                "I am allergic to figs and latex.",
                "allergic to latex",
                "allergic to figs",
                "I am allergic to figs.",
                true,
            ),
            ("I live in Graz with my dog Bo", "My dog is Bo", "I live in Graz", "I live in Graz", true),
            ("Una is a nurse. She moved to Graz.", "Una moved to Graz", "Una is a nurse", "Una is a nurse.", true),
            ("We plan a wake. It is at the quay by the old red mill.", "The wake is at the quay", "", "", false),
        ] {
            let (gone, staying) = (all_words(gone), all_words(staying));
            let clauses = saying(text, &sentences(text), &(0..text.len()), &gone);
            let cuts = clauses.iter().flat_map(|clause| narrowed(text, clause.bytes.clone(), &gone, &staying));
            let found = without(text, &closing_up(text, cuts.collect()));
            assert_eq!((found.as_str(), clauses.iter().all(|clause| clause.is_sure)), (left, is_sure), "{text}");
        }
    }
}
