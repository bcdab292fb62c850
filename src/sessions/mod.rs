//! Short-term memory: a chat's own messages, to carry on from.

mod deletion;
mod window;

use crate::{
    Code, Engine, Error, Result, limits,
    ports::Millis,
    scope::Access,
    store::{Db, messages::Message, scopes::ScopeId},
};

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

impl Engine {
    /// Reads from the caller's own scope. A caller who has none, or nothing in it, gets the empty answer.
    pub(crate) async fn read_home<T: Default>(
        &self,
        access: &Access,
        work: impl AsyncFn(Db, ScopeId) -> Result<T>,
    ) -> Result<T> {
        let Some(home) = access.home() else { return Ok(T::default()) };
        let read = async |db: Db<'_>| match db.find_scope(home).await? {
            Some(scope) => work(db, scope).await,
            None => Ok(T::default()),
        };
        self.store.read(read).await
    }

    pub(crate) async fn recent(
        &self,
        access: &Access,
        key: &str,
        max_tokens: usize,
        now: Option<Millis>,
    ) -> Result<Vec<Message>> {
        check_window(key, max_tokens)?;
        self.read_home(access, async |db, scope| read_window(db, scope, key, max_tokens, now).await).await
    }

    /// Opens a chat again where its last message left it, and gives its window.
    pub(crate) async fn resume_session(&self, access: &Access, key: &str, max_tokens: usize) -> Result<Vec<Message>> {
        check_window(key, max_tokens)?;
        let home = access.writes()?;
        let unknown = || Error::new(Code::NotFound, "there is no such session");
        let write = async |db: Db<'_>| {
            let scope = db.find_scope(home).await?.ok_or_else(unknown)?;
            db.undo_resets(&db.last_session(scope, key).await?.ok_or_else(unknown)?).await?;
            db.open_session(scope, key, self.now()).await?;
            read_window(db, scope, key, max_tokens, None).await
        };
        self.store.write(write).await
    }
}
