//! One connection to either kind of database, and its transactions.

pub mod dialect;
pub mod postgres;

use super::Db;
use crate::{
    Code, Result,
    model::ports::{Cell, Sql},
};
use postgres::Postgres;
use tokio::sync::MutexGuard;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Read,
    Write,
    /// A write that a power cut may undo.
    Note,
}

pub struct Connection {
    pub sql: Box<dyn Sql>,
    /// `None` for SQLite.
    pub server: Option<Postgres>,
}

impl Connection {
    pub fn sqlite(sql: Box<dyn Sql>) -> Self {
        Self { sql, server: None }
    }

    pub async fn query(&self, text: &str, params: &[Cell]) -> Result<Vec<Vec<Cell>>> {
        match &self.server {
            Some(server) => Box::pin(server.query(self.sql.as_ref(), text, params)).await,
            None => self.sql.query(text, params).await,
        }
    }

    async fn run(&self, text: &str) -> Result<()> {
        self.sql.query(text, &[]).await.map(drop)
    }
}

pub struct Transaction<'a> {
    connection: MutexGuard<'a, Connection>,
    mode: Mode,
    open: bool,
}

impl<'a> Transaction<'a> {
    /// Unless it `locks`, a write on a server asks for no lock.
    pub async fn begin(connection: MutexGuard<'a, Connection>, mode: Mode, locks: bool) -> Result<Self> {
        let mut transaction = Self { connection, mode, open: true };
        let connection = &*transaction.connection;
        let begun = match (&connection.server, mode) {
            (Some(server), _) => server.begin(connection.sql.as_ref(), mode, locks).await,
            (None, Mode::Read) => connection.run("BEGIN").await,
            (None, Mode::Write) => connection.run("BEGIN IMMEDIATE").await,
            (None, Mode::Note) => {
                connection.run("PRAGMA synchronous = NORMAL").await.and(connection.run("BEGIN IMMEDIATE").await)
            }
        };
        match begun {
            Ok(()) => Ok(transaction),
            Err(error) => transaction.end(Some(error.code)).await.and(Err(error)),
        }
    }

    pub fn db(&self) -> Db<'_> {
        Db(&self.connection)
    }

    /// Commits, unless the work `failed`.
    pub async fn end(&mut self, failed: Option<Code>) -> Result<()> {
        let (connection, server) = (&*self.connection, self.connection.server.is_some());
        // A server would answer the commit of a transaction that has failed with a silent rollback.
        let commit = if server { "SELECT 1; COMMIT" } else { "COMMIT" };
        let committed = if failed.is_none() { connection.run(commit).await } else { Ok(()) };
        let mut sound = true;
        if let Some(code) = failed.or(committed.as_ref().err().map(|error| error.code)) {
            let lost = server && matches!(code, Code::StoreUnavailable | Code::InvalidConfig);
            // After some errors SQLite has rolled back already, and refuses to do it again.
            sound = !lost && (connection.run("ROLLBACK").await.is_ok() || !server);
        }
        if self.mode == Mode::Note && !server {
            connection.run("PRAGMA synchronous = FULL").await?;
        }
        self.open = !sound;
        committed
    }
}

impl Drop for Transaction<'_> {
    /// Work that was given up half way must not be committed with the next. SQLite answers at once, so
    /// none is given up there.
    fn drop(&mut self) {
        if self.open && self.connection.server.is_some() {
            self.connection.sql.close();
        }
    }
}
