//! What goes when an item is forgotten: its history, its sources, and whatever repeats it.

use super::copies::{answers, copies, derived, restates, spelling_out, touches};
use crate::{
    Result,
    model::{
        id::Id,
        records::{
            item::Item,
            link::Derived,
            memory::{Memory, Status},
            message::{Role, ToolCall},
        },
    },
    store::Db,
};
use std::collections::BTreeMap;

/// The answer to a person's message, if it takes up its words.
pub async fn echo(db: Db<'_>, item: &Item) -> Result<Option<Item>> {
    let Some(message) = item.message().filter(|message| message.role == Role::User) else { return Ok(None) };
    let next = db.turns(message.scope, message.session, message.turn + 1..message.turn + 2).await?.pop();
    Ok(next.filter(|next| next.role == Role::Assistant && touches(&next.text, &message.text)).map(Item::Message))
}

/// How many messages after a request may be its tool calls.
const CALLS: i64 = 20;

/// The tool calls after a message that pass on what one of the `meant` items says.
async fn calls(db: Db<'_>, item: &Item, meant: &[impl Fn(&str) -> bool]) -> Result<Vec<Item>> {
    let Some(message) = item.message() else { return Ok(Vec::new()) };
    let later = db.turns(message.scope, message.session, message.turn + 1..message.turn + 1 + CALLS).await?;
    let passes_on = |call: &ToolCall| meant.iter().any(|spells_out| spells_out(&call.arguments.to_string()));
    Ok(later.into_iter().filter(|later| later.calls().iter().any(passes_on)).map(Item::Message).collect())
}

/// A memory with its duplicates and, if it holds now, with the values before it, which would otherwise hold again.
async fn with_history(db: Db<'_>, memory: &Memory) -> Result<Vec<Item>> {
    let mut items = db.items(&[memory.scope], &db.wordings_of(memory.scope, memory.id).await?).await?;
    items.push(Item::Memory(memory.clone()));
    for memory in items.clone().iter().filter_map(Item::memory).filter(|memory| memory.value.is_some()) {
        let others = db.memories_on(memory.scope, &memory.about, &[&memory.subject]).await?.into_iter();
        items.extend(
            others.filter(|other| memory.status == Status::Active || other.value == memory.value).map(Item::Memory),
        );
    }
    Ok(items)
}

/// The memories that were taken from the same words as `memory`, and say it too: the rules' and the model's.
async fn twins(db: Db<'_>, memory: &Memory) -> Result<Vec<Memory>> {
    let (id, scopes, mut rows) = (Id::Memory(memory.id), [memory.scope], Vec::new());
    for source in db.sources(&scopes, &[memory.id]).await?.into_values().flatten() {
        let derived = db.derived_from(memory.scope, source.message).await?;
        for Derived { bytes: own, .. } in derived.iter().filter(|other| other.memory == id) {
            let overlapping =
                derived.iter().filter(|Derived { bytes, .. }| bytes.start < own.end && own.start < bytes.end);
            rows.extend(overlapping.filter_map(|other| other.memory.memory()));
        }
    }
    Ok(db.memories(&scopes, &rows).await?.into_iter().filter(|other| restates(other, memory)).collect())
}

/// All that goes when `target` is forgotten. Other facts from the same messages stay, without their source.
pub async fn reach(db: Db<'_>, target: &Item) -> Result<BTreeMap<Id, Item>> {
    let scopes = [target.scope()];
    let keyed = |items: Vec<Item>| items.into_iter().map(|item| (item.id(), item));
    let mut meant = BTreeMap::from([(target.id(), target.clone())]);
    for memory in derived(db, target).await?.iter().chain([target]).filter_map(Item::memory) {
        for twin in twins(db, memory).await?.iter().chain([memory]) {
            meant.extend(keyed(with_history(db, twin).await?));
        }
    }
    let facts: Vec<&Memory> = meant.values().filter_map(Item::memory).collect();
    let mut found = meant.clone();
    for item in meant.values() {
        // Its fields say that a decision or a pattern is a thing of its own, however like another.
        let own_record = |copy: &Item| copy.memory().is_some_and(|memory| memory.detail.is_some());
        let of_record = own_record(item);
        found.extend(keyed(answers(db, item).await?));
        for copy in copies(db, item, &facts).await?.into_iter().filter(|copy| !(of_record && own_record(copy))) {
            found.extend(keyed(match copy.memory() {
                Some(memory) => with_history(db, memory).await?,
                None => vec![copy],
            }));
        }
    }
    let memories: Vec<i64> = found.keys().filter_map(|id| id.memory()).collect();
    let sources =
        db.sources(&scopes, &memories).await?.into_values().flatten().map(|source| Id::Message(source.message));
    found.extend(keyed(db.items(&scopes, &sources.collect::<Vec<_>>()).await?));
    let spellings: Vec<_> = meant.values().map(|item| spelling_out(item.text())).collect();
    for item in found.clone().values() {
        found.extend(keyed(echo(db, item).await?.into_iter().collect()));
        found.extend(keyed(calls(db, item, &spellings).await?));
    }
    for item in found.clone().values() {
        found.extend(keyed(derived(db, item).await?).filter(|(_, item)| item.is_rescued()));
    }
    Ok(found)
}
