//! Erasing what the ledger lists from a store that has not seen it: a backup, one that was put back, or the store
//! itself after a crash.

use super::{Forget, Reach, erasure::Part, gist::Gist, ledger::Gone};
use crate::{
    Result,
    model::{
        ports::Millis,
        records::{
            item::{Held, Item},
            job::JobKind,
            node::Node,
        },
        scope::{Scope, ScopeId},
    },
    store::{Db, Lock, tombstones::Erased},
};
use std::collections::HashMap;

const CHUNK: usize = 1 << 20;
/// More items than a sender's chat has.
const ITEMS: usize = 10_000_000;

/// What `gone` names in this store, unless it was said again after `at`.
async fn item(db: Db<'_>, scope: ScopeId, gone: &Gone, at: Millis) -> Result<Option<Item>> {
    Ok(match gone {
        Gone::Message(digest) => {
            let rows = db.message_ids(&[scope], std::slice::from_ref(digest)).await?;
            db.messages(&[scope], &rows).await?.pop().map(Item::Message)
        }
        Gone::Memory { fingerprint, row, first_seen, last_seen } => {
            let same_row =
                db.memories(&[scope], &[*row]).await?.pop().filter(|memory| memory.first_seen == *first_seen);
            let found = same_row.or(db.memory_by_fingerprint(scope, fingerprint).await?);
            found.filter(|memory| memory.last_seen <= at.max(*last_seen)).map(Item::Memory)
        }
        _ => None,
    })
}

async fn part(db: Db<'_>, scope: ScopeId, gone: &Gone, at: Millis) -> Result<Option<Part>> {
    let whole = if let Gone::Words { of, .. } = gone { of } else { gone };
    let Some(item) = item(db, scope, whole, at).await? else {
        // A message that this store has yet to be given must not come with a replay of its chat.
        if let Gone::Message(digest) = whole {
            db.add_tombstone(scope, digest).await?;
        }
        return Ok(None);
    };
    let Gone::Words { length, cuts, .. } = gone else { return Ok(Some(Part { item, cuts: None })) };
    let (text, cuts) = (item.text(), Vec::from_iter(cuts.iter().map(|&(start, end)| start..end)));
    let is_older_wording =
        matches!((whole, item.memory()), (Gone::Memory { last_seen, .. }, Some(own)) if own.last_seen < *last_seen);
    let fits = text.len() == *length && cuts.iter().all(|cut| text.get(cut.clone()).is_some());
    let is_done = text.len() + cuts.iter().map(ExactSizeIterator::len).sum::<usize>() <= *length;
    // Of any other text it cannot be told which bytes must go, so all do.
    Ok((fits || is_older_wording || !is_done).then_some(Part { item, cuts: fits.then_some(cuts) }))
}

async fn node(db: Db<'_>, scope: ScopeId, gone: &Gone) -> Result<Option<Node>> {
    let &Gone::Node { row, created_at } = gone else { return Ok(None) };
    Ok(db.nodes(scope, &[row]).await?.pop().filter(|node| node.created_at == created_at))
}

async fn erase_chat(db: Db<'_>, scope: ScopeId, digest: &str, at: Millis) -> Result<()> {
    let is_it = |key: &str| Erased::Chat(key).digest() == digest;
    for (chat, entry) in db.all_working(scope).await? {
        if is_it(&chat) && entry.set_at <= at {
            db.erase_working(scope, &chat, &entry.key).await?;
        }
    }
    for mut session in db.described_sessions(scope).await? {
        if is_it(&session.key) && session.started_at <= at {
            (session.title, session.summary, session.metadata) = (None, None, None);
            db.save_session(&session).await?;
        }
    }
    Ok(())
}

impl Forget {
    /// Says whether the store had any of it.
    async fn erase_together(
        &self,
        db: Db<'_>,
        scope: ScopeId,
        at: Millis,
        meant: &[Gone],
        also: &[Gone],
    ) -> Result<bool> {
        let (mut reach, mut listed) = (Reach::new(db, scope), Vec::new());
        reach.until = at;
        for (place, gone) in meant.iter().chain(also).enumerate() {
            match (part(db, scope, gone, at).await?, gone) {
                (Some(part), _) => {
                    match &part.cuts {
                        _ if place >= meant.len() => {}
                        Some(cuts) => reach.seek_in(&part.item, cuts),
                        None => reach.item(&part.item).await?,
                    }
                    reach.erasure.parts.insert(part.item.id(), part.clone());
                    listed.push(part);
                }
                (_, Gone::Working(digest)) => {
                    let all = db.all_working(scope).await?.into_iter().filter(|(_, entry)| entry.set_at <= at);
                    let keys = all.map(|(chat, entry)| (chat, entry.key));
                    reach
                        .erasure
                        .working_values
                        .extend(keys.filter(|(chat, key)| Erased::Working(chat, key).digest() == *digest));
                }
                (_, &Gone::Session { row, started_at }) => {
                    reach
                        .erasure
                        .sessions
                        .extend(db.session(scope, row).await?.filter(|own| own.started_at == started_at));
                }
                _ => reach.erasure.entities.extend(node(db, scope, gone).await?),
            }
        }
        let mut erasure = reach.finish().await?;
        // Later lines count on these being cut exactly so.
        erasure.parts.extend(listed.into_iter().map(|part| (part.item.id(), part)));
        self.apply(db, &erasure).await.map(|_| !erasure.is_empty())
    }

    /// For a line that names one thing. Gives the memory, if it is one.
    async fn erase_again(&self, db: Db<'_>, scope: ScopeId, gone: Gone) -> Result<Vec<Item>> {
        let mut items = Vec::from_iter(part(db, scope, &gone, Millis::MIN).await?.map(|part| part.item));
        match &gone {
            Gone::Chat(digest, at) => erase_chat(db, scope, digest, *at).await?,
            &Gone::Scope(at) if db.last_activity(scope).await? <= Some(at) => {
                // Messages come first, and memories once they are gone.
                for _ in 0..2 {
                    let left = db.items_from(scope, None, ITEMS).await?;
                    self.erase_with_turns(db, left.iter().filter(|item| item.time() <= at)).await?;
                }
                if db.count_from(scope, None).await? == Held::default() {
                    db.empty_scope(scope).await?;
                }
            }
            _ => {
                if let Some(node) = node(db, scope, &gone).await? {
                    db.erase_node(&node).await?;
                }
            }
        }
        self.erase_with_turns(db, items.iter()).await?;
        items.retain(|item| item.memory().is_some());
        Ok(items)
    }

    /// Within a write: erases what the ledger lists, if the store that `db` is open on has not seen it. Says whether
    /// the store may have had any of that.
    pub async fn catch_up(&self, db: Db<'_>) -> Result<bool> {
        let unseen = if self.settings.has_store_file() { self.unseen_from(db).await? } else { None };
        let (Some(mut offset), mut had_any) = (unseen, false) else { return Ok(false) };
        let (size, mut unread, mut gists) = (self.ledger_size()?, Vec::new(), HashMap::<ScopeId, Vec<Gist>>::new());
        while offset < size {
            let chunk = self.files.read(&self.ledger(), offset as u64, CHUNK.min((size - offset) as usize))?;
            offset += chunk.len().max(1) as i64;
            unread.extend(chunk);
            let whole = if offset < size { unread.iter().rposition(|&byte| byte == b'\n') } else { Some(unread.len()) };
            let lines = Vec::from_iter(unread.drain(..whole.unwrap_or_default()));
            for (key, gone) in lines.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()) {
                let scope = db.ensure_scope(&Scope::stored(key)).await?;
                if let Gone::Together { at, meant, also } = &gone {
                    had_any |= self.erase_together(db, scope, *at, meant, also).await?;
                    continue;
                }
                had_any = true;
                let erased = self.erase_again(db, scope, gone).await?;
                gists.entry(scope).or_default().extend(erased.iter().map(|item| Gist::statement(item.text(), item)));
            }
        }
        for (scope, gists) in gists.into_iter().filter(|(_, gists)| !gists.is_empty()) {
            let mut reach = Reach::new(db, scope);
            gists.into_iter().for_each(|gist| reach.clear_of(gist));
            self.apply(db, &reach.finish().await?).await?;
        }
        self.note_seen(db, size).await?;
        db.enqueue(ScopeId::NONE, JobKind::Backup, self.clock.now()).await.map(|()| had_any)
    }

    /// The same for our own store, which is written to only if it is behind.
    pub async fn catch_up_with_ledger(&self) -> Result<()> {
        if !self.settings.has_store_file() || self.store.read(async |db| self.unseen_from(db).await).await?.is_none() {
            return Ok(());
        }
        self.store.write(Lock::Store, async |db| self.catch_up(db).await).await.map(drop)
    }
}
