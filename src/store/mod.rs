//! All SQL. Each submodule adds the queries of one table to [`Db`].

pub mod browsing;
pub mod chats;
mod checks;
mod copies;
pub mod copying;
pub mod db;
pub mod edges;
pub mod entries;
mod figures;
pub mod index;
pub mod injections;
pub mod items;
pub mod jobs;
pub mod latency;
pub mod links;
pub mod memories;
pub mod messages;
mod migrations;
pub mod nodes;
pub mod outbox;
pub mod past;
pub mod relay_cache;
pub mod scopes;
pub mod selection;
mod senders;
pub mod sessions;
pub mod state;
pub mod ties;
pub mod transfer;
mod upkeep;
mod values;
pub mod vectors;
pub mod working;

use crate::{
    Code, Error, Result,
    ports::{Clock, Millis, Sql},
    time::SECOND,
};
pub use db::Db;
use futures_util::lock::Mutex;
use std::rc::Rc;

/// How long a write waits for another process to let go of the lock.
const PATIENCE: Millis = 60 * SECOND;

pub struct Store {
    /// Requests overlap, and their transactions must not.
    connection: Mutex<Box<dyn Sql>>,
    /// Keeps writes in order while one waits for the lock. Reads pass it by.
    writers: Mutex<()>,
    clock: Rc<dyn Clock>,
}

impl Store {
    pub async fn open(sql: Box<dyn Sql>, clock: Rc<dyn Clock>) -> Result<Self> {
        let store = Self { connection: Mutex::new(sql), writers: Mutex::new(()), clock };
        migrations::prepare(&store, migrations::STEPS).await?;
        Ok(store)
    }

    /// Runs `work` outside a transaction. While the database is locked it waits here, not inside
    /// SQLite, which would hold up every other request.
    async fn patiently<T>(&self, mut work: impl AsyncFnMut(Db) -> Result<T>) -> Result<T> {
        let (mut waited, mut pause) = (0, 2);
        loop {
            let outcome = work(Db(self.connection.lock().await.as_ref())).await;
            match outcome {
                Err(Error { code: Code::StoreBusy, .. }) if waited < PATIENCE => self.clock.sleep(pause).await,
                outcome => return outcome,
            }
            waited += pause;
            pause = (pause * 2).min(40);
        }
    }

    async fn transaction<T>(&self, begin: &str, mut work: impl AsyncFnMut(Db) -> Result<T>) -> Result<T> {
        self.patiently(async |db| {
            db.run(begin, &[]).await?;
            let outcome = match work(db).await {
                Ok(value) => db.run("COMMIT", &[]).await.map(|()| value),
                failure => failure,
            };
            if outcome.is_err() {
                // After some errors SQLite has rolled back already, and refuses to do it again.
                db.run("ROLLBACK", &[]).await.ok();
            }
            outcome
        })
        .await
    }

    /// Runs `work` on one snapshot. It must await nothing but the database.
    pub async fn read<T>(&self, work: impl AsyncFnMut(Db) -> Result<T>) -> Result<T> {
        self.transaction("BEGIN", work).await
    }

    /// Runs `work` as a whole or not at all; on success it is on disk. It must await nothing but the database.
    pub async fn write<T>(&self, work: impl AsyncFnMut(Db) -> Result<T>) -> Result<T> {
        let _turn = self.writers.lock().await;
        self.transaction("BEGIN IMMEDIATE", work).await
    }

    /// As [`Self::write`], for bookkeeping that a power cut may undo without harm. It spares the disk a sync.
    pub async fn note<T>(&self, work: impl AsyncFnMut(Db) -> Result<T>) -> Result<T> {
        let _turn = self.writers.lock().await;
        self.patiently(async |db| db.run("PRAGMA synchronous = NORMAL", &[]).await).await?;
        let outcome = self.transaction("BEGIN IMMEDIATE", work).await;
        self.patiently(async |db| db.run("PRAGMA synchronous = FULL", &[]).await).await?;
        outcome
    }

    /// Empties the write-ahead log, whose old pages may still hold erased text.
    pub async fn scrub(&self) -> Result<()> {
        self.patiently(async |db| match db.one("PRAGMA wal_checkpoint(TRUNCATE)", &[]).await? {
            true => Err(Error::new(Code::StoreBusy, "another process is still reading the store")),
            false => Ok(()),
        })
        .await
    }
}
