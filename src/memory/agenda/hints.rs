//! The agenda without a language model: the plans that messages give, each with the later word on it.

use super::{
    entry::Entry,
    thread::{Thread, day, from, read},
};
use crate::{
    Result,
    model::{
        id::Id,
        records::{
            item::Item,
            message::Message,
            plan::{Hint, Plan, Repeats},
        },
        scope::ScopeId,
    },
    store::Db,
};
use jiff::civil::Date;
use language::text;

impl Thread {
    /// The hints that a reader needs: the first, the one that gives the plan now, and the last word.
    fn shown(&self) -> Vec<&Hint> {
        let mut places = vec![0, self.current, self.hints.len() - 1];
        places.dedup();
        places.into_iter().map(|place| &self.hints[place]).collect()
    }

    /// `messages` has those of [`Self::shown`].
    fn entry(&self, messages: &[Message]) -> Option<Entry> {
        let said = |hint: &Hint| messages.iter().find(|message| message.id == hint.message);
        let words = |hint: &&Hint| Some(text::one_line(said(hint)?.text.get(hint.first_byte..hint.end_byte)?));
        let (shown, current) = (self.shown(), &self.hints[self.current]);
        let item = Item::Message(said(current)?.clone());
        Some(Entry {
            id: format!("{}-{}", item.id(), current.first_byte),
            mark: format!("{}-{}", &said(shown[0])?.digest[..8], shown[0].first_byte),
            text: Vec::from_iter(shown.iter().filter_map(words)).join(" … later: "),
            day: self.day,
            plan: self.plan.clone(),
            until: day(&current.until).filter(|_| self.plan.repeats == Some(Repeats::Weekly)),
            skipped: self.skipped.clone(),
            was: self.was,
            days: Vec::new(),
            sources: shown.into_iter().filter_map(|hint| Some(said(hint)?.source.clone())).collect(),
            item,
        })
    }
}

async fn entries_of(db: Db<'_>, scope: ScopeId, threads: &[Thread]) -> Result<Vec<Entry>> {
    let rows = Vec::from_iter(threads.iter().flat_map(Thread::shown).map(|hint| hint.message));
    let messages = if rows.is_empty() { Vec::new() } else { db.messages(&[scope], &rows).await? };
    Ok(threads.iter().filter_map(|thread| thread.entry(&messages)).collect())
}

/// The items from `since` on that no memory stands for, open or not. `wanted` is given the days that one is or was on.
pub async fn entries(
    db: Db<'_>,
    scope: ScopeId,
    since: Date,
    most: usize,
    wanted: impl Fn(&Plan, [Option<Date>; 2]) -> bool,
) -> Result<Vec<Entry>> {
    let mut threads = from(db, scope, since, most).await?;
    threads.retain(|thread| !thread.is_taken && wanted(&thread.plan, [thread.day, thread.was]));
    entries_of(db, scope, &threads).await
}

/// The item with the id of a message's words, and the hint that gives it.
pub async fn find(db: Db<'_>, scope: ScopeId, id: &str) -> Result<Option<(Entry, Hint)>> {
    let named = id.split_once('-').and_then(|(id, byte)| Some((Id::parse(id)?.message()?, byte.parse().ok()?)));
    let Some((message, byte)) = named else { return Ok(None) };
    let threads = read(db, scope, db.thread_at(scope, message, byte).await?.as_slice()).await?;
    let hint = threads.first().filter(|thread| !thread.is_taken).map(|thread| thread.hints[thread.current].clone());
    Ok(entries_of(db, scope, &threads).await?.pop().zip(hint))
}
