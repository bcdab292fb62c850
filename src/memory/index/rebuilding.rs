//! Giving stored passages their new terms after the rules have changed. Each keeps its old ones until then, so search
//! goes on.

use super::{Index, inner_passages, terms_of};
use crate::{
    Result,
    model::{
        ports::Millis,
        records::{
            item::Item,
            job::{JobKind, Next},
        },
        scope::ScopeId,
        sorting::sort_by_key,
    },
    store::{Db, Lock, index::Passage},
};
use language::{cues::Cues, passages::passages, terms::VERSION};

const BATCH: usize = 200;
const DONE: i64 = -1;

/// Under it is the last passage that has today's terms.
fn progress_key() -> String {
    format!("terms:{VERSION}")
}

async fn rebuild(db: Db<'_>, scope: ScopeId, ids: &[i64], now: Millis) -> Result<()> {
    // Read again under the lock: one may have been forgotten since.
    let mut stored = db.passages(&[scope], ids).await?;
    sort_by_key(&mut stored, |passage| passage.id);
    let items = db.items(&[scope], &Vec::from_iter(stored.iter().map(|passage| passage.item))).await?;
    let (mut old, mut new) = (Vec::new(), Vec::new());
    for passage in stored.into_iter().filter(|passage| !passage.terms.is_inner()) {
        let bytes = passage.first_byte..passage.end_byte;
        let item = items.iter().find(|item| item.id() == passage.item && item.text().get(bytes.clone()).is_some());
        let Some(item) = item else { continue };
        let is_first = item.memory().is_some() && passages(item.text()).first() == Some(&bytes);
        let terms = terms_of(item, bytes, is_first);
        if terms != passage.terms {
            new.push(Passage { terms, ..passage.clone() });
            old.push(passage);
        }
    }
    if !old.is_empty() {
        db.replace_terms(scope, &old, &new).await?;
    }
    for item in &items {
        complete(db, item, now).await?;
    }
    Ok(())
}

/// Gives a message the cues and the inner passages that it would get today.
async fn complete(db: Db<'_>, item: &Item, now: Millis) -> Result<()> {
    let Some(message) = item.message() else { return Ok(()) };
    let (scope, cues, mut inner) = (message.scope, Cues::of(&message.text), inner_passages(item));
    if cues.0 & !message.cues != 0 {
        db.add_cue(scope, &[message.id], cues).await?;
    }
    if inner.is_empty() || db.count_passages_of(scope, item.id()).await? > 1 {
        return Ok(());
    }
    db.index(&mut inner).await?;
    db.want_vectors(scope, &Vec::from_iter(inner.iter().map(|passage| passage.id))).await?;
    db.enqueue(scope, JobKind::Embed, now).await
}

impl Index {
    pub async fn queue_rebuild(&self) -> Result<()> {
        if self.store.read(async |db| db.state(ScopeId::NONE, &progress_key()).await).await? == Some(DONE) {
            return Ok(());
        }
        let queue = async |db: Db<'_>| match db.newest_passage().await? {
            0 => db.set_state(ScopeId::NONE, &progress_key(), DONE).await,
            _ => db.enqueue(ScopeId::NONE, JobKind::Rebuild, self.clock.now()).await,
        };
        self.store.write(Lock::None, queue).await
    }

    pub async fn rebuild_batch(&self) -> Result<Next> {
        let read = async |db: Db<'_>| match db.state(ScopeId::NONE, &progress_key()).await? {
            Some(DONE) => Ok(Vec::new()),
            last => db.passages_after(last.unwrap_or_default(), BATCH).await,
        };
        let mut batch = self.store.read(read).await?;
        let last = batch.last().map_or(DONE, |passage| passage.id);
        sort_by_key(&mut batch, |passage| passage.scope.row());
        for run in batch.chunk_by(|a, b| a.scope == b.scope) {
            let (scope, ids) = (run[0].scope, Vec::from_iter(run.iter().map(|passage| passage.id)));
            self.store.write(Lock::Scope(scope), async |db| rebuild(db, scope, &ids, self.clock.now()).await).await?;
        }
        self.store.write(Lock::None, async |db| db.set_state(ScopeId::NONE, &progress_key(), last).await).await?;
        Ok(if last == DONE { Next::Done } else { Next::At(self.clock.now()) })
    }
}
