//! What follows from words going: the facts that rested on them, the answers to them, and what was copied from them.

use super::{
    copies::is_known,
    erasure::{Erasure, Part},
    gist::{Voice, Words, main_words},
    saying::{Said, all_words},
};
use crate::{
    Result,
    model::{
        id::Id,
        ports::Millis,
        records::{
            item::Item,
            memory::Memory,
            message::{Role, ToolCall},
        },
    },
    store::Db,
};
use language::{classes, clauses, passages::sentences, terms::Term};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

/// How many messages after a person's may be its answers and tool calls.
const TURN: i64 = 20;

/// The rows of the memories that a message no longer says.
async fn unsaid(db: Db<'_>, Part { item, cuts }: &Part, said: &BTreeMap<i64, Said>) -> Result<Vec<i64>> {
    let Some(message) = item.message() else { return Ok(Vec::new()) };
    let Some(cuts) = cuts else {
        let derived = db.derived_from(message.scope, message.id).await?;
        return Ok(derived.into_iter().filter_map(|derived| derived.memory.memory()).collect());
    };
    let is_cut = |word: Range<usize>| {
        cuts.get(cuts.partition_point(|cut| cut.end < word.end)).is_some_and(|cut| cut.start <= word.start)
    };
    let of = |said: &Said| {
        let is_gone = |bytes: &Range<usize>| clauses::words(&message.text, bytes.clone()).all(is_cut);
        let gone = said.facts.iter().filter(|(_, own)| own.iter().filter(|it| it.is_sure).all(|it| is_gone(&it.bytes)));
        gone.map(|(fact, _)| fact.id).collect()
    };
    Ok(match said.get(&message.id) {
        Some(said) => of(said),
        None => of(&Said::read(db, message.clone()).await?),
    })
}

/// The memories that nothing would say any more.
pub async fn orphans(db: Db<'_>, erasure: &Erasure, said: &BTreeMap<i64, Said>) -> Result<Vec<Memory>> {
    let (scopes, mut lost) = ([erasure.scope], BTreeMap::<i64, BTreeSet<Id>>::new());
    for (&id, part) in &erasure.parts {
        for row in unsaid(db, part, said).await?.into_iter().filter(|&row| !erasure.takes_all_of(Id::Memory(row))) {
            lost.entry(row).or_default().insert(id);
        }
    }
    let rows = Vec::from_iter(lost.keys().copied());
    let (sources, mut orphans) = (db.sources(&scopes, &rows).await?, Vec::new());
    for memory in db.memories(&scopes, &rows).await? {
        let (lost, mut sources) = (&lost[&memory.id], sources.get(&Id::Memory(memory.id)).into_iter().flatten());
        // It may have been stored on purpose besides, or corrected.
        let is_own = memory.stored && memory.mentions.0.len() > lost.len();
        if !is_own && sources.all(|source| lost.contains(&Id::Message(source.message))) {
            orphans.push(memory);
        }
    }
    Ok(orphans)
}

/// The words that `part` loses altogether, and that are more than a manner of speaking.
fn lost_words(part: &Part) -> Words {
    let (rest, usual) =
        (all_words(&part.rest()), [&classes::FILLER, &classes::QUESTION_FRAMING, &classes::VALUE_FRAMING]);
    let lost = main_words(&part.text()).into_iter().map(|word| word.term);
    lost.filter(|term| !rest.contains(term) && !usual.iter().any(|class| class.contains(*term))).collect()
}

/// The sentences of an answer that have the core of a gist, or a word that was said only in what is `lost`.
async fn echoes(
    db: Db<'_>,
    erasure: &Erasure,
    answer: &str,
    lost: &Words,
    known: &mut BTreeMap<Term, bool>,
) -> Result<Vec<Range<usize>>> {
    let mut found = Vec::new();
    for bytes in sentences(answer) {
        let (sentence, own) = (&answer[bytes.clone()], all_words(&answer[bytes.clone()]));
        let mut is_echo =
            !own.is_disjoint(lost) && erasure.gists.touched_by(sentence).any(|(_, gist)| gist.has_core_in(&own));
        for &word in own.intersection(lost) {
            if !is_echo && !known.contains_key(&word) {
                known.insert(word, is_known(db, erasure.scope, word, |id| erasure.parts.contains_key(id)).await?);
            }
            is_echo = is_echo || !known[&word];
        }
        found.extend(is_echo.then_some(bytes));
    }
    Ok(found)
}

/// Adds the sentences that take up the lost words of the `answered` messages, and the calls that pass them on.
pub async fn add_answers(db: Db<'_>, erasure: &mut Erasure, answered: &BTreeSet<Id>) -> Result<()> {
    let mut known = BTreeMap::new();
    for id in answered {
        let Some(part @ Part { item: Item::Message(message), .. }) = erasure.parts.get(id) else { continue };
        let (lost, mut is_answer) = (lost_words(part), message.role == Role::User);
        for later in db.turns(message.scope, message.session, message.turn..message.turn + 1 + TURN).await? {
            is_answer &= later.role != Role::User || Id::Message(later.id) == *id;
            let passes_on = |call: &ToolCall| erasure.gists.are_told_in(&call.arguments.to_string(), Voice::Data);
            if later.calls().iter().any(passes_on) {
                erasure.take(Item::Message(later));
            } else if is_answer && later.role == Role::Assistant {
                let echoes = echoes(db, erasure, &later.text, &lost, &mut known).await?;
                erasure.cut(&Item::Message(later), echoes);
            }
        }
    }
    Ok(())
}

/// Adds the rescued copies of the answers that change, and the working values set by `until` that tell a gist.
pub async fn add_leftovers(db: Db<'_>, erasure: &mut Erasure, until: Millis) -> Result<()> {
    let mut derived = Vec::new();
    for answer in
        erasure.parts.values().filter_map(|part| part.item.message()).filter(|said| said.role == Role::Assistant)
    {
        derived.extend(db.derived_from(answer.scope, answer.id).await?.into_iter().map(|derived| derived.memory));
    }
    for copy in db.items(&[erasure.scope], &derived).await?.into_iter().filter(Item::is_rescued) {
        erasure.take(copy);
    }
    for (chat, entry) in db.all_working(erasure.scope).await? {
        if entry.set_at <= until && erasure.gists.are_told_in(&format!("{} {}", entry.key, entry.value.0), Voice::Data)
        {
            erasure.working_values.insert((chat, entry.key));
        }
    }
    Ok(())
}
