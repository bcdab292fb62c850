//! What is worked out from every message, with or without a language model: its episode, whom it names, its plans, and
//! whether it reports on some advice.

use super::Extract;
use crate::{
    Result,
    memory::{
        agenda::noting,
        attempts,
        entities::{
            introducing::{Named, by_rules},
            linking::Linker,
        },
        episodes,
    },
    model::{
        records::{item::Item, job::JobKind, memory::Memory, message::Message, node::Class},
        scope::ScopeId,
    },
    store::{Db, tombstones::Erased},
};
use futures_util::future::try_join;
use language::{claim::Relation, cues::Cues, reports};
use std::collections::HashMap;

/// The last passage whose memory has been linked to its entities. A memory that is reworded gets new passages.
pub const LINKED: &str = "linked-until";
const MEMORIES: usize = 200;

/// What the rules have found in a message, whose entities have yet to be linked.
#[derive(Default)]
pub struct Findings {
    pub facts: Vec<Memory>,
    pub named: Vec<Named>,
    pub relations: Vec<Relation>,
}

/// For a message whose facts were taken elsewhere, or earlier. An entity that has been forgotten since stays so.
async fn introductions(db: Db<'_>, message: &Message) -> Result<Findings> {
    let mut named = Vec::new();
    for one in by_rules(&message.text, Vec::new()) {
        if !db.was_erased(message.scope, &[Erased::Node(&Class::Entity.key(&one.name))]).await? {
            named.push(one);
        }
    }
    Ok(Findings { named, ..Findings::default() })
}

impl Extract {
    /// `messages` come in the order of arrival, each with whether it waits for the language model. `found` has, by
    /// their rows, those that the rules have just read.
    pub(super) async fn outline(
        &self,
        db: Db<'_>,
        messages: Vec<(Message, bool)>,
        mut found: HashMap<i64, Findings>,
    ) -> Result<()> {
        let Some(scope) = messages.first().map(|(message, _)| message.scope) else { return Ok(()) };
        let own = Vec::from_iter(messages.iter().map(|(message, _)| message).filter(|message| message.is_in_earnest()));
        let mut linker = Linker::open(db, scope).await?;
        linker.look_up(own.iter().map(|message| &*message.text)).await?;
        for (message, _) in &messages {
            let Findings { facts, named, relations } = match found.remove(&message.id) {
                None if message.is_in_earnest() => introductions(db, message).await?,
                found => found.unwrap_or_default(),
            };
            linker.introduce(message.into(), &facts, &named, &relations).await?;
        }
        linker.link(&Vec::from_iter(own.iter().map(|&message| Item::Message(message.clone())))).await?;
        noting::note(db, &own, &self.settings.zone).await?;
        for (message, report) in own.iter().filter_map(|message| Some((message, reports::find(&message.text)?))) {
            attempts::note(db, message, &report.about, report.worked).await?;
        }
        let for_model = |(message, waits): (Message, bool)| {
            let is_read = waits || Cues(message.cues).has(Cues::READ);
            (message, is_read)
        };
        episodes::extend(db, &Vec::from_iter(messages.into_iter().map(for_model)), self.settings.pause()).await?;
        // The conversation before this one may have ended.
        if self.uses_language_model() { db.enqueue(scope, JobKind::Summarise, self.clock.now()).await } else { Ok(()) }
    }

    /// Links some of the memories that are new or reworded to their entities. Says whether there may be more.
    pub(super) async fn link_memories(&self, db: Db<'_>, scope: ScopeId, linked: i64) -> Result<bool> {
        let (newest, next) = try_join(db.newest_passage(), db.memories_indexed_after(scope, linked, MEMORIES)).await?;
        let reached = next.get(MEMORIES - 1).map(|(passage, _)| *passage);
        db.set_state(scope, LINKED, reached.unwrap_or(newest)).await?;
        if !next.is_empty() {
            let items = db.items(&[scope], &Vec::from_iter(next.into_iter().map(|(_, item)| item))).await?;
            Linker::open(db, scope).await?.link(&items).await?;
        }
        Ok(reached.is_some())
    }
}
