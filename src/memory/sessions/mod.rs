//! Short-term memory: a chat's own messages, to carry on from.

mod deletion;
mod window;

use super::{facts::Facts, forget::Forget, shared::Shared};
use crate::{
    Code, Error, Result,
    model::{
        limits,
        ports::{Clock, Millis},
        records::{message::Message, session::Summary},
        scope::{Access, ScopeId},
    },
    store::{Db, Lock, Store},
};
use std::rc::Rc;

/// How far back a window looks, whatever its budget.
const MOST_MESSAGES: usize = 50_000;

pub fn check_name(session: &str) -> Result<()> {
    limits::NAME.check(session.len()).map_err(|error| error.at("`session`"))
}

fn check_window(session: &str, max_tokens: usize) -> Result<()> {
    check_name(session)?;
    limits::WINDOW.check(max_tokens).map_err(|error| error.at("`maxTokens`"))
}

async fn read_window(
    db: Db<'_>,
    scope: ScopeId,
    key: &str,
    max_tokens: usize,
    now: Option<Millis>,
) -> Result<Vec<Message>> {
    let sessions = db.sessions_since_reset(scope, key).await?;
    let mut rows = window::candidates(db.outlines(scope, &sessions, MOST_MESSAGES).await?, max_tokens, now);
    rows.extend(db.system_messages(scope, &sessions).await?);
    window::fit(db.messages(&[scope], &rows).await?, max_tokens)
}

/// Lists, reads, resumes and deletes chats.
pub struct Sessions {
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    facts: Rc<Facts>,
    forget: Rc<Forget>,
}

impl Sessions {
    pub fn new(shared: &Shared, facts: &Rc<Facts>, forget: &Rc<Forget>) -> Self {
        Self { store: shared.store.clone(), clock: shared.clock.clone(), facts: facts.clone(), forget: forget.clone() }
    }

    pub async fn list(&self, access: &Access, limit: usize) -> Result<Vec<Summary>> {
        self.store.read_home(access, async |db, scope| db.chats(scope, limit).await).await
    }

    /// The end of a chat, within `max_tokens`.
    pub async fn recent(
        &self,
        access: &Access,
        key: &str,
        max_tokens: usize,
        now: Option<Millis>,
    ) -> Result<Vec<Message>> {
        check_window(key, max_tokens)?;
        self.store.read_home(access, async |db, scope| read_window(db, scope, key, max_tokens, now).await).await
    }

    /// Opens a chat again where its last message left it, and gives its window.
    pub async fn resume(&self, access: &Access, key: &str, max_tokens: usize) -> Result<Vec<Message>> {
        check_window(key, max_tokens)?;
        let home = access.writes()?;
        let unknown = || Error::new(Code::NotFound, "there is no such session");
        let write = async |db: Db<'_>| {
            let scope = db.find_scope(home).await?.ok_or_else(unknown)?;
            db.undo_resets(&db.last_session(scope, key).await?.ok_or_else(unknown)?).await?;
            db.open_session(scope, key, self.clock.now()).await?;
            read_window(db, scope, key, max_tokens, None).await
        };
        self.store.write(Lock::LookedUp, write).await
    }
}
