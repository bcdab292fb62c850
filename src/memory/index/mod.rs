//! Making stored items findable.

pub mod inserting;
mod rebuilding;
pub mod vectors;

use super::shared::Shared;
use crate::{
    Result,
    model::{
        authorship,
        id::Id,
        ports::Clock,
        records::{
            item::Item,
            job::JobKind,
            memory::Memory,
            message::{Message, Role},
        },
        scope::ScopeId,
    },
    store::{
        Db, Lock, Store,
        index::{Passage, Terms},
    },
};
use language::{
    detection::is_english,
    passages::{matters, passages},
    terms::{Grain, roots, terms, tokens},
};
use std::{collections::BTreeSet, ops::Range, rc::Rc};

/// Whether the passage at `place` among `count` gets a vector. A person's own words stand at the
/// start and the end of a long message; the middle is pasted material, which keywords cover.
fn wants_vector(item: &Item, place: usize, count: usize) -> bool {
    match item.message().map(|message| message.role) {
        Some(Role::Assistant) => place == 0,
        Some(Role::Tool | Role::System) => false,
        Some(Role::User) => place < 3 || place + 2 >= count,
        None => place < 16,
    }
}

fn keys_of(item: &Item) -> Option<String> {
    match item {
        Item::Memory(memory) => Some(format!("{} {}", memory.subject, memory.keys)),
        Item::Message(message) if message.is_foreign() => Some(authorship::heading(&message.text)?.1.to_owned()),
        Item::Message(_) => None,
    }
}

/// An item's keys go with its first passage.
fn terms_of(item: &Item, bytes: Range<usize>, is_first: bool) -> Terms {
    let keys = if is_first { keys_of(item) } else { None };
    let (text, keys) = (&item.text()[bytes], keys.unwrap_or_default());
    let mut words = terms(text);
    let new = Vec::from_iter(tokens(&keys).into_iter().map(|key| key.term).filter(|key| !words.contains(key)));
    words.extend(new);
    Terms::new(words, roots(text, &keys))
}

/// The multilingual model gives a message with several matters the vector of only one. So each sentence of a person's
/// message in another language than English gets a vector too.
fn inner_passages(item: &Item) -> Vec<Passage> {
    let is_own = item.message().is_some_and(Message::is_own);
    let parts = if is_own && is_english(item.text()) == Some(false) { matters(item.text()) } else { Vec::new() };
    parts.into_iter().map(|bytes| passage(item, bytes, Terms::of_inner())).collect()
}

fn passage(item: &Item, bytes: Range<usize>, terms: Terms) -> Passage {
    Passage { id: 0, scope: item.scope(), item: item.id(), first_byte: bytes.start, end_byte: bytes.end, terms }
}

/// Keeps the keyword index in step with messages and memories.
pub struct Index {
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
}

impl Index {
    pub fn new(shared: &Shared) -> Self {
        Self { store: shared.store.clone(), clock: shared.clock.clone() }
    }

    pub async fn reindex(&self, db: Db<'_>, memory: &Memory) -> Result<()> {
        db.unindex(memory.scope, Id::Memory(memory.id)).await?;
        self.add(db, memory.scope, &[Item::Memory(memory.clone())]).await
    }

    pub async fn reindex_message(&self, db: Db<'_>, message: Message) -> Result<()> {
        db.unindex(message.scope, Id::Message(message.id)).await?;
        self.add(db, message.scope, &[Item::Message(message)]).await
    }

    /// Indexes what search cannot find, and writes the postings anew if they are unsound.
    pub async fn repair_index(&self) -> Result<()> {
        const BATCH: usize = 500;
        let rebuild = async |db: Db<'_>| {
            if db.postings_are_sound().await.unwrap_or(false) {
                return Ok(());
            }
            db.clear_postings().await?;
            let mut done = 0;
            while let batch @ [.., last] = &db.passages_after(done, BATCH).await?[..] {
                db.post(batch).await?;
                done = last.id;
            }
            Ok(())
        };
        self.store.write(Lock::LookedUp, rebuild).await?;
        let fill = async |db: Db<'_>| {
            let (missing, before) = (db.unindexed(BATCH).await?, db.newest_passage().await?);
            for &(scope, id) in &missing {
                db.lock(Lock::Scope(scope)).await?;
                self.add(db, scope, &db.items(&[scope], &[id]).await?).await?;
            }
            Ok(db.newest_passage().await? > before)
        };
        while self.store.write(Lock::LookedUp, fill).await? {}
        Ok(())
    }

    async fn add(&self, db: Db<'_>, scope: ScopeId, items: &[Item]) -> Result<()> {
        let (mut entries, mut wanted) = (Vec::new(), Vec::new());
        for item in items.iter().filter(|item| item.message().is_none_or(|message| message.role != Role::System)) {
            let ranges = passages(item.text());
            for (place, range) in ranges.iter().enumerate() {
                let terms = terms_of(item, range.clone(), place == 0);
                wanted.push(!terms.words().is_empty() && wants_vector(item, place, ranges.len()));
                entries.push(passage(item, range.clone(), terms));
            }
            entries.extend(inner_passages(item));
            wanted.resize(entries.len(), true);
        }
        db.index(&mut entries).await?;
        let ids: Vec<i64> =
            entries.iter().zip(wanted).filter_map(|(passage, wanted)| wanted.then_some(passage.id)).collect();
        db.want_vectors(scope, &ids).await?;
        db.enqueue_each(scope, &[JobKind::Embed, JobKind::Extract], self.clock.now()).await?;

        let names: BTreeSet<&str> = items.iter().filter_map(|item| item.message()?.speaker.as_deref()).collect();
        let words = names.into_iter().flat_map(tokens).filter(|token| token.grain != Grain::Piece);
        db.note_speaker(scope, &words.map(|token| token.term).collect::<Vec<_>>()).await
    }
}
