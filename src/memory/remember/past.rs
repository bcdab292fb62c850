//! Storing messages that reach us long after they were said.

use super::{Remember, Said, batches};
use crate::{
    Result,
    memory::index::inserting::Inserter,
    model::{
        id,
        records::{
            message::{Message, Role},
            session::{Session, past_key},
        },
        scope::{Access, Scope, ScopeId},
    },
    store::{Db, Lock},
};

impl Remember {
    /// Stores those of `messages` that no scope has seen, in ended sessions apart from the chat's own.
    /// `counter` is a key of the store's state that grows by their number, in the same transaction.
    pub async fn capture_past(
        &self,
        access: &Access,
        key: &str,
        messages: &[Said],
        counter: Option<&str>,
    ) -> Result<usize> {
        let Ok(scope) = self.capture_scope(access) else { return Ok(0) };
        let mut stored = 0;
        for (index, batch) in batches(messages).enumerate() {
            if index > 0 {
                self.clock.sleep(0).await;
            }
            let write = async |db: Db<'_>| {
                let stored = self.past_batch(db, access, scope, key, batch).await?;
                if let Some(counter) = counter {
                    db.add_to_state(ScopeId::NONE, counter, stored as i64).await?;
                }
                Ok(stored)
            };
            stored += self.store.write(Lock::LookedUp, write).await?;
        }
        Ok(stored)
    }

    async fn past_batch(&self, db: Db<'_>, access: &Access, scope: &Scope, key: &str, batch: &[Said]) -> Result<usize> {
        let digests: Vec<String> = batch.iter().map(|said| id::digest(key, &said.id)).collect();
        let all =
            Vec::from_iter(digests.iter().cloned().chain(batch.iter().filter_map(|said| said.former_digest(key))));
        let mut known = db.known_in_chat(db.find_scope(scope).await?, key, &all).await?;
        let is_fresh = |(said, digest): &(&Said, String)| {
            said.former_digest(key).is_none_or(|former| !known.contains(&former)) && known.insert(digest.clone())
        };
        let fresh: Vec<_> = batch.iter().zip(digests).filter(is_fresh).collect();
        if fresh.is_empty() {
            return Ok(0);
        }
        let (scope_id, key) = (db.ensure_scope(scope).await?, past_key(key));
        let (mut rows, mut stored) = (Inserter::new(&self.index, db), 0);
        for (said, digest) in fresh {
            let Ok(admitted) = self.admit(scope, &key, said) else {
                db.add_tombstone(scope_id, &digest).await?;
                continue;
            };
            let session = self.past_session(db, scope_id, &key, said).await?.id;
            let turn = db.next_turn(scope_id, session).await?;
            admitted.insert(&mut rows, Message { session, turn, digest, ..self.draft(scope_id, access, said) }).await?;
            stored += 1;
        }
        rows.flush().await.map(|()| stored)
    }

    /// A pause that would have ended a session at the time ends it here too, but an answer stays with its prompt.
    async fn past_session(&self, db: Db<'_>, scope: ScopeId, key: &str, said: &Said) -> Result<Session> {
        let pause = self.settings.pause();
        let continues = |last: &Session| {
            said.role != Role::User || (last.started_at..=last.active_at.saturating_add(pause)).contains(&said.time)
        };
        let mut session = match db.last_session(scope, key).await?.filter(continues) {
            Some(session) => session,
            None => db.open_session(scope, key, said.time).await?,
        };
        session.active_at = session.active_at.max(said.time);
        (session.ended_at, session.end_reason) = (Some(session.active_at), Some("past".to_owned()));
        db.save_session(&session).await?;
        Ok(session)
    }
}
