//! While a database server is away, captured turns wait in the store's folder, screened, a file to a batch.
//! A message is known by its id, so one that is delivered twice is stored once.

use super::{Incoming, Remember, Said, tool_use::ToolUse};
use crate::{
    Code, Error, Result,
    model::{
        limits,
        ports::{Level, Millis},
        scope::{Access, Caller, ScopeId},
        time::SECOND,
    },
    store::{Db, Lock},
};
use futures_util::future::{Either, select};
use language::text;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use tokio::sync::Mutex;

const PREFIX: &str = "waiting-";
const SUFFIX: &str = ".json";
/// A write that takes longer goes to disk instead.
const LONGEST_WAIT: Millis = 5 * SECOND;

#[derive(Default)]
pub struct Spool {
    /// How many files wait, as far as this engine knows.
    waiting: Cell<usize>,
    /// The last file's number, which never falls.
    latest: Cell<i64>,
    delivering: Mutex<()>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Entry {
    Messages { caller: Caller, session: String, messages: Vec<(Said, Option<ToolUse>)> },
    NeverStore(Vec<String>),
}

async fn add_tombstones(db: Db<'_>, digests: &[String]) -> Result<()> {
    for digest in digests {
        db.add_tombstone(ScopeId::NONE, digest).await?;
    }
    Ok(())
}

impl Remember {
    /// Tries a server for the first time. Only one that is away is waited for, and in a host any: its turns go on.
    pub async fn reach_server(&self) -> Result<()> {
        self.spooled()?;
        let Err(error) = self.store.reconnect().await else {
            let unfinished = self.store.refuse_half_copy().await?;
            return unfinished.filter(|_| self.settings.command_line.is_some()).map_or(Ok(()), Err);
        };
        let waits = error.code == Code::StoreUnavailable || self.settings.host.is_some();
        if waits && self.settings.command_line.is_none() { Ok(()) } else { Err(self.with_backlog(error)) }
    }

    /// `None` if what `write` would store has to wait on disk: for the server, or behind what waits already.
    pub async fn unless_spooling<T>(&self, write: impl Future<Output = Result<T>>) -> Result<Option<T>> {
        if !self.store.is_server() {
            return write.await.map(Some);
        }
        if self.spool.waiting.get() > 0 {
            return Ok(None);
        }
        match select(Box::pin(write), self.clock.sleep(LONGEST_WAIT)).await {
            Either::Left((Err(error), _)) if error.code == Code::Timeout || self.store.outage().is_some() => {
                return Ok(None);
            }
            Either::Left((outcome, _)) => return outcome.map(Some),
            Either::Right(_) => {}
        }
        // It may only have been behind another write, which is no reason for recall to stop.
        if !self.store.answers().await {
            self.store.note_outage(Error::new(Code::StoreUnavailable, "the database does not answer"), true);
        }
        Ok(None)
    }

    fn put(&self, entry: &Entry) -> Result<()> {
        limits::SPOOL.check(self.spool.waiting.get() + 1)?;
        let number = (self.spool.latest.get() + 1).max(self.clock.now() * 1_000);
        let path = format!("{}/{PREFIX}{number:018}-{:08x}", self.settings.dir, self.instance);
        let (part, bytes) = (format!("{path}.part"), serde_json::to_vec(entry).map_err(Error::internal)?);
        self.files.append(&part, &bytes, true).inspect_err(|_| drop(self.files.remove(&part)))?;
        self.files.rename(&part, &format!("{path}{SUFFIX}"))?;
        self.spool.latest.set(number);
        self.spool.waiting.set(self.spool.waiting.get() + 1);
        Ok(())
    }

    /// Gives their number, once they are on disk.
    pub fn spool_messages(&self, access: &Access, session: &str, messages: &[impl Incoming]) -> Result<usize> {
        let screened = |message: &dyn Incoming| {
            let (said, screen) = (message.said(), |text: &str| self.screen.text(text).into_owned());
            let said = Said { text: screen(&said.text), speaker: said.speaker.as_deref().map(screen), ..said.clone() };
            (said, message.tool_use().map(|tool_use| tool_use.screened(&self.screen)))
        };
        let fitting = messages.iter().filter(|message| limits::MESSAGE.check(message.said().text.len()).is_ok());
        let messages: Vec<_> = fitting.map(|message| screened(message)).collect();
        let count = messages.len();
        self.put(&Entry::Messages { caller: access.caller.clone(), session: session.to_owned(), messages })
            .map(|()| count)
    }

    /// Makes sure that the messages with these digests are stored in no scope.
    pub async fn never_store(&self, digests: Vec<String>) -> Result<()> {
        match self.unless_spooling(self.store.write(Lock::None, async |db| add_tombstones(db, &digests).await)).await? {
            None if !digests.is_empty() => self.put(&Entry::NeverStore(digests)),
            _ => Ok(()),
        }
    }

    /// The files that wait, oldest first.
    fn spooled(&self) -> Result<Vec<String>> {
        let dir = &self.settings.dir;
        let mut names = if self.files.stat(dir)?.is_some() { self.files.list(dir)? } else { Vec::new() };
        names.retain(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        names.sort();
        self.spool.waiting.set(names.len());
        Ok(names.into_iter().map(|name| format!("{dir}/{name}")).collect())
    }

    pub fn backlog(&self) -> Option<String> {
        let waiting = Some(self.spool.waiting.get()).filter(|waiting| *waiting > 0)?;
        Some(format!("{} on disk", text::count(waiting, "captured batch waits", "captured batches wait")))
    }

    pub fn with_backlog(&self, error: Error) -> Error {
        match self.backlog().filter(|_| self.store.outage().is_some()) {
            Some(backlog) => Error::new(error.code, format!("{error}; {backlog}")),
            None => error,
        }
    }

    async fn deliver(&self, path: &str) -> Result<()> {
        // Another process may have delivered it.
        let Some(file) = self.files.stat(path)? else { return Ok(()) };
        let entry = serde_json::from_slice(&self.files.read(path, 0, file.size as usize)?);
        let write = async |db: Db<'_>| match entry.as_ref().map_err(Error::internal)? {
            Entry::NeverStore(digests) => add_tombstones(db, digests).await,
            Entry::Messages { caller, session, messages } => {
                let access = self.settings.access(caller.clone())?;
                let Ok(scope) = access.captures() else { return Ok(()) };
                self.capture_batch(db, &access, scope, session, messages).await.map(drop)
            }
        };
        match self.store.write(Lock::LookedUp, write).await {
            Ok(()) => self.files.remove(path),
            // One that can never be stored must not hold up the rest.
            Err(error) if matches!(error.code, Code::Internal | Code::TooLarge) && self.store.outage().is_none() => {
                self.log.write(Level::Warn, &format!("{path} could not be stored, and is set aside: {error}"));
                self.files.rename(path, &format!("{path}.refused"))
            }
            failure => failure,
        }
    }

    pub async fn deliver_spool(&self) -> Result<()> {
        let _alone = self.spool.delivering.lock().await;
        let returning = self.store.outage().is_some();
        self.store.reconnect().await?;
        if returning {
            self.store.refuse_half_copy().await?;
            self.store.outage().map_or(Ok(()), Err)?;
        }
        while let paths @ [_, ..] = &self.spooled()?[..] {
            for path in paths {
                self.deliver(path).await?;
            }
            self.wake.notify(usize::MAX);
        }
        Ok(())
    }
}
