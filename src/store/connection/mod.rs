//! One connection to either kind of database, and its transactions.

pub mod dialect;
pub mod pace;
pub mod postgres;

use super::Db;
use crate::{
    Code, Result,
    model::{
        ports::{Cell, Sql},
        scope::{Scope, ScopeId},
    },
};
use futures_util::FutureExt;
use pace::Pace;
use postgres::Postgres;
use std::cell::RefCell;
use tokio::sync::MutexGuard;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Read,
    Write,
    /// A write that a power cut may undo.
    Note,
    /// The same on a server's last connection, beside the other writes.
    Aside,
}

/// What the transaction under way has looked up, and would otherwise ask for again and again.
#[derive(Default)]
pub struct Known {
    pub scopes: Vec<(Scope, Option<ScopeId>)>,
    pub last_named: Option<(ScopeId, Scope)>,
    pub has_synced: Option<bool>,
}

pub struct Connection {
    pub sql: Box<dyn Sql>,
    /// `None` for SQLite.
    pub server: Option<Postgres>,
    /// Set if its writes give way to other requests.
    pub pace: Option<Pace>,
    pub known: RefCell<Known>,
}

impl Connection {
    pub fn sqlite(sql: Box<dyn Sql>) -> Self {
        Self { sql, server: None, pace: None, known: RefCell::default() }
    }

    pub fn postgres(sql: Box<dyn Sql>, server: Postgres) -> Self {
        Self { server: Some(server), ..Self::sqlite(sql) }
    }

    pub async fn query(&self, text: &str, params: &[Cell]) -> Result<Vec<Vec<Cell>>> {
        if let Some(pace) = &self.pace {
            pace.give_way().await;
        }
        match &self.server {
            Some(server) => Box::pin(server.query(self.sql.as_ref(), text, params)).await,
            None => self.sql.query(text, params).await,
        }
    }

    /// A server's answer is not waited for, so its failure may show only at the next query, or at the commit.
    pub async fn send(&self, text: &str, params: &[Cell]) -> Result<()> {
        match &self.server {
            // A text without parameters may be several statements, which go alone.
            Some(server) if server.has_room() && !params.is_empty() => server.send(self.sql.as_ref(), text, params),
            _ => self.query(text, params).await.map(drop),
        }
    }

    async fn commit(&self) -> Result<()> {
        // A server would answer the commit of a transaction that has failed with a silent rollback.
        if self.server.is_some() {
            self.sql.send("SELECT 1", &[])?;
        }
        self.run("COMMIT").await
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
        connection.known.take();
        connection.pace.as_ref().filter(|_| mode != Mode::Read).inspect(|pace| pace.begin());
        let begun = match (&connection.server, mode) {
            (Some(server), _) => server.begin(connection.sql.as_ref(), mode, locks).await,
            (None, Mode::Read) => connection.run("BEGIN").await,
            (None, Mode::Write) => connection.run("BEGIN IMMEDIATE").await,
            (None, Mode::Note | Mode::Aside) => {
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
        let committed = if failed.is_none() { connection.commit().await } else { Ok(()) };
        let mut sound = true;
        if let Some(code) = failed.or(committed.as_ref().err().map(|error| error.code)) {
            let lost = server && matches!(code, Code::StoreUnavailable | Code::InvalidConfig);
            // After some errors SQLite has rolled back already, and refuses to do it again.
            sound = !lost && (connection.run("ROLLBACK").await.is_ok() || !server);
        }
        connection.pace.as_ref().filter(|_| self.mode != Mode::Read).inspect(|pace| pace.end());
        if self.mode == Mode::Note && !server {
            connection.run("PRAGMA synchronous = FULL").await?;
        }
        self.open = !sound;
        committed
    }
}

impl Drop for Transaction<'_> {
    /// Work that was given up half way must not be committed with the next.
    fn drop(&mut self) {
        match self.connection.server {
            _ if !self.open => {}
            Some(_) => self.connection.sql.close(),
            // SQLite answers at once, and closing it would lose its pragmas.
            None => drop(self.end(Some(Code::Timeout)).now_or_never()),
        }
    }
}
