//! Telling what repeats a forgotten item from what only shares words with it.

use crate::{
    Result,
    model::records::{item::Item, memory::Memory, message::Role},
    store::{Db, postings::Shelf},
};
use language::{
    claim::Kind,
    classes,
    terms::{Term, terms},
};
use std::collections::BTreeSet;

/// Fewer terms than this turn up together by chance.
const DISTINCTIVE: usize = 2;
const MOST_COPIES: usize = 10_000;
/// Answers are looked for to a memory of at most so many terms, among the newest holders of each.
const ASKABLE: usize = 12;
const MOST_ANSWERS: usize = 200;

/// The terms of `text` without those of a leading "remember that".
fn gist(text: &str) -> Vec<Term> {
    terms(text).into_iter().skip_while(|term| classes::REMEMBER_FRAMING.contains(*term)).collect()
}

fn words(text: &str) -> BTreeSet<Term> {
    gist(text).into_iter().collect()
}

/// Whether `text` has any of the words of `other`.
pub fn touches(text: &str, other: &str) -> bool {
    !words(text).is_disjoint(&words(other))
}

/// Tells whether some data, which search does not index, holds all the words of `text`.
pub fn spelling_out(text: &str) -> impl Fn(&str) -> bool + use<> {
    let said = words(text);
    move |data| said.len() >= DISTINCTIVE && said.is_subset(&terms(data).into_iter().collect())
}

/// Whether `run` stands in `text`. Searching strings is linear, where comparing windows is not if the text repeats itself.
fn has_run(text: &[Term], run: &[Term]) -> bool {
    let spelled = |terms: &[Term]| terms.iter().map(|term| format!(" {:08x}", term.0)).collect::<String>();
    run.len() <= text.len() && spelled(text).contains(&spelled(run))
}

/// Whether `other`, from the same words of a message as `memory`, gives it away.
pub fn restates(other: &Memory, memory: &Memory) -> bool {
    let (own, said) = (words(&other.text), words(&memory.text));
    let value = memory.value.as_deref().map(words).filter(|value| !value.is_empty() && value.is_subset(&said));
    value.map_or_else(|| 3 * said.intersection(&own).count() > 2 * said.len(), |value| value.is_subset(&own))
}

/// The memories that came from a message.
pub async fn derived(db: Db<'_>, item: &Item) -> Result<Vec<Item>> {
    let Some(message) = item.message() else { return Ok(Vec::new()) };
    let ids: Vec<_> =
        db.derived_from(message.scope, message.id).await?.into_iter().map(|derived| derived.memory).collect();
    db.items(&[message.scope], &ids).await
}

async fn holding(db: Db<'_>, item: &Item, shelf: Shelf, terms: &[Term], limit: usize) -> Result<Vec<Item>> {
    let scopes = [item.scope()];
    let passages = db.passages(&scopes, &db.postings(item.scope(), shelf, terms, limit).await?).await?;
    db.items(&scopes, &passages.iter().map(|passage| passage.item).collect::<Vec<_>>()).await
}

fn is_answer(item: &Item) -> bool {
    item.message().is_some_and(|message| message.role == Role::Assistant)
}

fn repeats(holder: &Item, item: &Item, gist: &[Term]) -> bool {
    let (own, answer) = (self::gist(holder.text()), is_answer(holder));
    let verbatim = has_run(&own, gist);
    // A note has no link to the message that it puts in other words.
    let reworded = item.memory().is_some_and(|memory| memory.stored) && own.len() <= 2 * gist.len();
    match gist.len() {
        // In a group, somebody else's "I am allergic to nuts" is about them.
        _ if !answer && holder.person().zip(item.person()).is_some_and(|(a, b)| a != b) => false,
        // Two words in somebody's longer text are a topic, not a copy.
        DISTINCTIVE => {
            own == gist || (answer && (own.len() <= DISTINCTIVE + 2 || (verbatim && item.memory().is_some())))
        }
        _ => answer || verbatim || reworded,
    }
}

/// Whether `fact` is a matter of its own: the same said of somebody else, or another value of the subject.
fn stands_apart(fact: &Memory, meant: &Memory) -> bool {
    let of_another = fact.subject.strip_suffix(&meant.subject).is_some_and(|owner| owner.ends_with(' '));
    let rival =
        fact.subject == meant.subject && fact.value.as_ref().zip(meant.value.as_ref()).is_some_and(|(a, b)| a != b);
    (of_another && meant.kind != Kind::Note) || (rival && gist(&fact.text) != gist(&meant.text))
}

/// Items that say what `item` says: anything that has it word for word, and answers that have all its words.
/// `meant` are the memories that are being forgotten.
pub async fn copies(db: Db<'_>, item: &Item, meant: &[&Memory]) -> Result<Vec<Item>> {
    let (gist, all) = (gist(item.text()), words(item.text()));
    let distinct: Vec<Term> = all.iter().copied().take(64).collect();
    let mut copies = Vec::new();
    for shelf in Shelf::BOTH.into_iter().filter(|_| distinct.len() >= DISTINCTIVE) {
        for holder in holding(db, item, shelf, &distinct, MOST_COPIES).await? {
            if !repeats(&holder, item, &gist) {
                continue;
            }
            let derived = derived(db, &holder).await?;
            let facts = derived.iter().chain([&holder]).filter_map(Item::memory);
            let alike: Vec<&Memory> = facts.filter(|fact| all.is_subset(&words(&fact.text))).collect();
            if alike.is_empty() || !alike.iter().all(|fact| meant.iter().any(|meant| stands_apart(fact, meant))) {
                copies.push(holder);
            }
        }
    }
    Ok(copies)
}

/// Answers that give a memory away together with their question: "What is my locker word?", "Quillfeather."
pub async fn answers(db: Db<'_>, item: &Item) -> Result<Vec<Item>> {
    let said = words(item.text());
    let mut answers = Vec::new();
    for &term in said.iter().filter(|_| item.memory().is_some() && (DISTINCTIVE..=ASKABLE).contains(&said.len())) {
        for holder in holding(db, item, Shelf::Messages, &[term], MOST_ANSWERS).await? {
            let Some(answer) = holder.message().filter(|_| is_answer(&holder)) else { continue };
            let Some(question) = db.turns(answer.scope, answer.session, answer.turn - 1..answer.turn).await?.pop()
            else {
                continue;
            };
            let (asked, own) = (words(&question.text), words(&answer.text));
            let withheld: BTreeSet<Term> = said.difference(&asked).copied().collect();
            // Most of the question must be about the memory, or a shared word is chance.
            let on_it = 2 * asked.intersection(&said).count() > asked.len();
            if on_it && withheld.contains(&term) && withheld.is_subset(&own) {
                answers.push(holder);
            }
        }
    }
    Ok(answers)
}
