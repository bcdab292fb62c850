//! Finding the sentences, anywhere in a scope, that give away what is being forgotten.

use super::{
    gist::{Gist, Gists, Voice, Words, main_words},
    saying::all_words,
};
use crate::{
    Result,
    model::{
        id::Id,
        records::{
            item::Item,
            memory::Status,
            message::{Message, Role},
        },
        scope::ScopeId,
    },
    store::{Db, postings::Shelf},
};
use language::{
    passages::sentences,
    terms::{Term, Token},
};
use std::{collections::BTreeSet, ops::Range};

/// So many of the newest items are read that have all the words of a gist, its core, and one word of it.
const WITH_ALL: usize = 10_000;
const WITH_CORE: usize = 2_000;
const WITH_ONE: usize = 200;
/// Single words are looked for only if a gist has at most so many, and there are at most so many gists.
const ASKABLE: usize = 12;
const FEW_GISTS: usize = 50;
/// So many of the newest items with a word are looked through for a person's own.
const HOLDERS: usize = 50;
const MOST_TERMS: usize = 64;
/// How many turns before an answer may have brought its subject up.
const CONTEXT: usize = 10;
/// How many items are read at once. Other requests get their turn in between.
pub const PAGE: usize = 200;

/// A sentence that tells a gist.
pub struct Copy {
    pub sentence: Range<usize>,
    /// The place of the gist that it tells.
    pub gist: usize,
    /// It has only a word of it, which the assistant can have had from nowhere else.
    pub is_inferred: bool,
    /// That word, if it is so only where no person has said it elsewhere.
    pub unless_known: Option<Term>,
}

/// The newest items that have all of `terms`.
pub async fn holding(db: Db<'_>, scope: ScopeId, terms: &[Term], limit: usize) -> Result<BTreeSet<Id>> {
    holding_on(db, scope, &Shelf::BOTH, terms, limit).await
}

pub async fn holding_on(
    db: Db<'_>,
    scope: ScopeId,
    shelves: &[Shelf],
    terms: &[Term],
    limit: usize,
) -> Result<BTreeSet<Id>> {
    let mut passages = Vec::new();
    for &shelf in shelves.iter().filter(|_| !terms.is_empty()) {
        passages.extend(db.postings(scope, shelf, &terms[..terms.len().min(MOST_TERMS)], limit).await?);
    }
    let passages = if passages.is_empty() { Vec::new() } else { db.passages(&[scope], &passages).await? };
    Ok(passages.into_iter().map(|passage| passage.item).collect())
}

/// Whether a person has said `word` in something that is not `going`. It then gives nothing away.
pub async fn is_known(db: Db<'_>, scope: ScopeId, word: Term, going: impl Fn(&Id) -> bool) -> Result<bool> {
    let others = Vec::from_iter(holding(db, scope, &[word], HOLDERS).await?.into_iter().filter(|id| !going(id)));
    let is_own = |item: &Item| {
        item.message().is_none_or(|message| message.role == Role::User) && all_words(item.text()).contains(&word)
    };
    Ok(db.items(&[scope], &others).await?.iter().any(is_own))
}

/// The items that search does not index: earlier wordings, and system messages.
pub async fn unindexed(db: Db<'_>, scope: ScopeId) -> Result<Vec<Id>> {
    let wordings = db.memories_with_status(&[scope], Status::Revised, WITH_ALL).await?;
    let system = db.newest_system_messages(scope, WITH_ALL).await?;
    Ok(wordings.iter().map(|memory| Id::Memory(memory.id)).chain(system.into_iter().map(Id::Message)).collect())
}

pub fn terms_of<'a>(words: impl IntoIterator<Item = &'a Token>) -> Vec<Term> {
    words.into_iter().map(|word| word.term).collect()
}

async fn candidates(db: Db<'_>, scope: ScopeId, gists: &[Gist]) -> Result<Vec<Id>> {
    let mut searches = BTreeSet::new();
    for gist in gists {
        searches.insert((terms_of(&gist.main), WITH_ALL));
        searches.extend((gist.core().len() < gist.main.len()).then(|| (terms_of(gist.core()), WITH_CORE)));
        if (2..=ASKABLE).contains(&gist.main.len()) && gists.len() <= FEW_GISTS {
            searches.extend(gist.core().into_iter().map(|word| (vec![word.term], WITH_ONE)));
        }
    }
    let mut ids = BTreeSet::from_iter(unindexed(db, scope).await?);
    for (terms, limit) in searches {
        ids.extend(holding(db, scope, &terms, limit).await?);
    }
    Ok(ids.into_iter().collect())
}

pub fn voice(role: Role) -> Voice {
    match role {
        Role::User => Voice::Person,
        Role::Assistant => Voice::Assistant,
        Role::System | Role::Tool => Voice::Output,
    }
}

/// Whether an answer gives a memory away together with its question: "What is my locker word?", "Quillfeather."
fn completes(gist: &Gist, question: &Message, answer: &Words) -> bool {
    let (said, asked) =
        (Words::from_iter(terms_of(&gist.main)), Words::from_iter(terms_of(&main_words(&question.text))));
    // Most of the question must be about the memory, or a shared word is chance.
    let is_on_it = 2 * asked.intersection(&said).count() > asked.len();
    is_on_it && !said.is_subset(&asked) && said.difference(&asked).all(|term| answer.contains(term))
}

/// Whether an answer brings up an unmistakable word that nobody had said to it.
fn is_from_memory(gist: &Gist, answer: &Message, asked: &[Message], own: &Words) -> bool {
    let was_known = gist.is_unmistakable() && gist.fact.as_ref().is_some_and(|fact| fact.first_seen <= answer.said_at);
    let is_prompted = || asked.iter().any(|said| gist.has_core_in(&all_words(&said.text)));
    was_known && gist.has_core_in(own) && !asked.is_empty() && !is_prompted()
}

async fn copies_in(db: Db<'_>, item: &Item, gists: &Gists) -> Result<Vec<Copy>> {
    let voice = match item {
        Item::Message(message) => voice(message.role),
        Item::Memory(memory) if memory.stored => Voice::Note,
        Item::Memory(_) => Voice::Person,
    };
    let (answer, mut asked, mut found) = (item.message().filter(|_| voice == Voice::Assistant), None, Vec::new());
    for sentence in sentences(item.text()) {
        let text = &item.text()[sentence.clone()];
        for (place, gist) in gists.touched_by(text) {
            // In a group, somebody else's "I am allergic to nuts" is about them.
            if answer.is_none() && item.person().zip(gist.person.as_deref()).is_some_and(|(a, b)| a != b) {
                continue;
            }
            let (mut is_told, mut is_inferred) = (gist.is_told_in(text, voice), false);
            if let Some(answer) = answer.filter(|_| !is_told && gist.fact.is_some()) {
                if asked.is_none() {
                    let before = db.said_before(answer, CONTEXT).await?.into_iter();
                    asked = Some(Vec::from_iter(before.filter(|said| said.role == Role::User)));
                }
                let (asked, own) = (asked.as_deref().unwrap_or_default(), all_words(text));
                is_told = asked.first().is_some_and(|question| completes(gist, question, &own));
                is_inferred = !is_told && is_from_memory(gist, answer, asked, &own);
            }
            let unless_known = answer.filter(|_| !is_told && !is_inferred).and_then(|_| gist.word_said_of_reader(text));
            is_inferred |= unless_known.is_some();
            if is_told || is_inferred {
                found.push(Copy { sentence: sentence.clone(), gist: place, is_inferred, unless_known });
            }
        }
    }
    Ok(found)
}

/// Those of the `wanted` items that have copies.
pub async fn find(
    db: Db<'_>,
    scope: ScopeId,
    gists: &Gists,
    wanted: impl Fn(Id) -> bool,
) -> Result<Vec<(Item, Vec<Copy>)>> {
    let (mut ids, mut found) = (candidates(db, scope, &gists.all).await?, Vec::new());
    ids.retain(|&id| wanted(id));
    for page in ids.chunks(PAGE) {
        for item in db.items(&[scope], page).await? {
            let copies = copies_in(db, &item, gists).await?;
            found.extend((!copies.is_empty()).then_some((item, copies)));
        }
    }
    Ok(found)
}
