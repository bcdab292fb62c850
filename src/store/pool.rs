//! The store's connections, and who uses which when.

use super::{
    Db, Lock,
    connection::{Connection, Mode, Transaction, pace::Pace, postgres::Postgres},
    migrations,
    steps::STEPS,
};
use crate::{
    Code, Error, Result,
    config::Storage,
    model::{
        ports::{Clock, Millis, Sql},
        time::SECOND,
    },
};
use futures_util::future::{Either, LocalBoxFuture, select};
use serde_json::json;
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};
use tokio::sync::{Mutex, MutexGuard};

/// How long a write waits for another process to let go of the lock.
const LONGEST_WAIT: Millis = 60 * SECOND;
/// A server that takes longer than this to fail is not asked again by any request, only by [`Store::reconnect`].
const QUICK_FAILURE: Millis = 200;
/// How long a write that can be done without waits for its turn.
const PATIENCE: Millis = 250;

struct Outage {
    cause: Error,
    slow: bool,
}

pub struct Store {
    /// Requests overlap, and their transactions must not. The first one writes.
    connections: Vec<Mutex<Connection>>,
    /// Reads use the first one too, and the second only while something is being written.
    shares_first: bool,
    /// Keeps writes in order while one waits for the lock. Reads pass it by.
    writers: Mutex<()>,
    /// Counts the durable writes that have had their turn.
    writes: Cell<u32>,
    /// A transaction has found that sync is or was on.
    has_synced: Cell<bool>,
    server: bool,
    /// A server may be away when the store is opened. Once its schema is up to date: whether it takes vectors.
    prepared: Cell<Option<bool>>,
    outage: RefCell<Option<Outage>>,
    /// Why a server that answers must not be used: a copy to it is unfinished.
    pub(super) half_copy: RefCell<Option<Error>>,
    /// Since when a write has been waiting for another process's lock.
    blocked_since: Cell<Option<Millis>>,
    clock: Rc<dyn Clock>,
}

/// A transaction's work without its types, so that the code around it is compiled once and not for each caller.
trait Work {
    fn run<'a>(&'a mut self, db: Db<'a>) -> LocalBoxFuture<'a, Result<()>>;
}

struct Typed<F, T> {
    work: F,
    value: Option<T>,
}

impl<T, F: AsyncFnMut(Db) -> Result<T>> Work for Typed<F, T> {
    fn run<'a>(&'a mut self, db: Db<'a>) -> LocalBoxFuture<'a, Result<()>> {
        Box::pin(async move { (self.work)(db).await.map(|value| self.value = Some(value)) })
    }
}

/// Waits out a lock here, not inside SQLite, which would hold up every other request.
#[derive(Default)]
struct BusyWait {
    waited: Millis,
}

impl BusyWait {
    /// Gives the error back unless it is worth another try.
    async fn wait_or_fail(&mut self, error: Error, clock: &dyn Clock) -> Result<()> {
        if error.code != Code::StoreBusy || self.waited >= LONGEST_WAIT {
            return Err(error);
        }
        let pause = (self.waited + 2).min(40);
        self.waited += pause;
        clock.sleep(pause).await;
        Ok(())
    }
}

impl Store {
    pub(super) fn over(connections: Vec<Connection>, clock: Rc<dyn Clock>) -> Self {
        let server = connections[0].server.is_some();
        Self {
            connections: connections.into_iter().map(Mutex::new).collect(),
            shares_first: true,
            writers: Mutex::new(()),
            writes: Cell::default(),
            has_synced: Cell::default(),
            server,
            prepared: Cell::new((!server).then_some(true)),
            outage: RefCell::default(),
            half_copy: RefCell::default(),
            blocked_since: Cell::default(),
            clock,
        }
    }

    /// A server is not asked anything yet.
    pub async fn open(sql: Box<dyn Sql>, storage: &Storage, clock: Rc<dyn Clock>) -> Result<Self> {
        if storage.is_server() {
            return Self::on_server(sql.as_ref(), storage, clock);
        }
        let mut store = Self::over(vec![Connection::sqlite(sql)], clock);
        migrations::prepare(&store, STEPS).await?;
        let writer = store.connections[0].get_mut();
        if let Some(reader) = writer.sql.reader() {
            reader.query("PRAGMA query_only = ON", &[]).await?;
            reader.query("PRAGMA temp_store = MEMORY", &[]).await?;
            writer.pace = Some(Pace::new(store.clock.clone()));
            store.connections.push(Mutex::new(Connection::sqlite(reader)));
        }
        Ok(store)
    }

    pub(super) fn on_server(sql: &dyn Sql, storage: &Storage, clock: Rc<dyn Clock>) -> Result<Self> {
        let options = json!({
            "target": storage.target()?,
            "connectTimeoutMs": storage.connect_timeout_ms,
            // The server's own time-out comes first, unless it has fallen silent.
            "patienceMs": storage.statement_timeout_ms + storage.connect_timeout_ms,
        });
        let connect = |_| Ok(Connection::postgres(sql.connect(&options.to_string())?, Postgres::new(storage)));
        let connections = (0..storage.pool_size.max(2)).map(connect).collect::<Result<_>>()?;
        Ok(Self { shares_first: storage.pool_size == 1, ..Self::over(connections, clock) })
    }

    /// A store on a server, beside this one.
    pub async fn beside(&self, storage: &Storage) -> Result<Self> {
        Self::on_server(self.connections[0].lock().await.sql.as_ref(), storage, self.clock.clone())
    }

    pub fn is_server(&self) -> bool {
        self.server
    }

    /// `None` until a server has answered.
    pub fn takes_vectors(&self) -> Option<bool> {
        self.prepared.get()
    }

    /// Why the server is taken to be away, if it is.
    pub fn outage(&self) -> Option<Error> {
        self.outage.borrow().as_ref().map(|outage| outage.cause.clone())
    }

    /// A number that changes with each durable write.
    pub fn writes(&self) -> u32 {
        self.writes.get()
    }

    /// For how long writes have been waiting for a lock, if they are.
    pub fn blocked_for(&self) -> Option<Millis> {
        self.blocked_since.get().filter(|_| self.writers.try_lock().is_err()).map(|since| self.clock.now() - since)
    }

    /// The default in place of a failure, while the server is away.
    pub fn unless_away<T: Default>(&self, outcome: Result<T>) -> Result<T> {
        outcome.or_else(|error| if self.outage().is_some() { Ok(T::default()) } else { Err(error) })
    }

    /// Whether a read is answered within a second.
    pub async fn answers(&self) -> bool {
        self.clock.within(SECOND, "the database", self.read(async |_| Ok(()))).await.is_ok()
    }

    pub fn note_outage(&self, cause: Error, slow: bool) {
        self.outage.replace(Some(Outage { cause, slow }));
    }

    /// Tries a server that is away, for as long as that takes.
    pub async fn reconnect(&self) -> Result<()> {
        if self.outage().is_none() && self.prepared.get().is_some() {
            return Ok(());
        }
        let began = self.clock.now();
        // The others may be waiting on a socket that is dead.
        for connection in self.connections.iter().flat_map(Mutex::try_lock) {
            connection.sql.close();
        }
        let mut busy = BusyWait::default();
        let outcome = loop {
            let Err(error) = self.prepare_server().await else { break Ok(()) };
            if let Err(error) = busy.wait_or_fail(error, self.clock.as_ref()).await {
                break Err(error);
            }
        };
        // Without a moment in between in which a write could get through.
        if let Some(cause) = self.half_copy.borrow().clone().filter(|_| outcome.is_ok()) {
            self.note_outage(cause.clone(), true);
            return Err(cause);
        }
        self.watch(began, outcome.as_ref().err());
        outcome
    }

    async fn prepare_server(&self) -> Result<()> {
        let mut transaction = Transaction::begin(self.connections[0].lock().await, Mode::Write, true).await?;
        let prepare = async |db: Db<'_>| {
            let takes_vectors = db.prepare_server().await?;
            let is_refused = self.half_copy.borrow().is_some();
            if is_refused && !db.is_half_copy().await? {
                self.half_copy.take();
            }
            Ok::<_, Error>(takes_vectors)
        };
        let outcome = prepare(transaction.db()).await;
        transaction.end(outcome.as_ref().err().map(|error| error.code)).await?;
        self.prepared.set(Some(outcome?));
        Ok(())
    }

    /// Notes what an answer, or the lack of one, says about the server.
    fn watch(&self, began: Millis, error: Option<&Error>) {
        match error {
            _ if !self.server => {}
            None => drop(self.outage.take()),
            Some(error)
                if error.code == Code::StoreUnavailable || self.prepared.get().is_none() || self.outage().is_some() =>
            {
                self.note_outage(error.clone(), self.clock.now() - began > QUICK_FAILURE);
            }
            Some(_) => {}
        }
    }

    async fn connection(&self, mode: Mode) -> Result<MutexGuard<'_, Connection>> {
        let readers = match &self.connections[..] {
            // On SQLite that one has the pages in its cache. Any other's is emptied by each write.
            all if all.len() == 1 || self.shares_first && self.writers.try_lock().is_ok() => &all[..1],
            all => &all[1..],
        };
        let usable = || match &*self.outage.borrow() {
            Some(Outage { cause, slow: true }) => Err(cause.clone()),
            _ => Ok(()),
        };
        usable()?;
        let connection = match mode {
            Mode::Read => match readers.iter().find_map(|reader| reader.try_lock().ok()) {
                Some(free) => free,
                None => readers[0].lock().await,
            },
            Mode::Aside => self.connections[self.connections.len() - 1].lock().await,
            Mode::Write | Mode::Note => self.connections[0].lock().await,
        };
        // Whoever had it may have found the server gone.
        usable().map(|()| connection)
    }

    async fn begin(&self, mode: Mode, locks: bool) -> Result<Transaction<'_>> {
        if !self.server {
            return Transaction::begin(self.connection(mode).await?, mode, locks).await;
        }
        if self.prepared.get().is_none() {
            drop(self.connection(mode).await?);
            Box::pin(self.reconnect()).await?;
        }
        let (connection, began) = (self.connection(mode).await?, self.clock.now());
        let mut begun = Transaction::begin(connection, mode, locks).await;
        // The server may have restarted since this connection was last used, or allow us only one.
        if begun.is_err() && self.clock.now() - began <= QUICK_FAILURE {
            let connection = self.connection(if self.shares_first { Mode::Write } else { mode }).await?;
            begun = Transaction::begin(connection, mode, locks).await;
        }
        match &begun {
            Ok(_) => self.watch(began, None),
            Err(error) => self.note_outage(error.clone(), self.clock.now() - began > QUICK_FAILURE),
        }
        begun
    }

    async fn end(&self, mut transaction: Transaction<'_>, began: Millis, failure: Option<&Error>) -> Result<()> {
        let ended = transaction.end(failure.map(|error| error.code)).await;
        if let Some(error) = failure.or(ended.as_ref().err()) {
            self.watch(began, Some(error));
        }
        ended
    }

    async fn attempts(&self, mode: Mode, lock: Lock, work: &mut dyn Work) -> Result<()> {
        let is_in_line = matches!(mode, Mode::Write | Mode::Note);
        let _turn = if is_in_line { Some(self.writers.lock().await) } else { None };
        self.writes.update(|count| count.wrapping_add((mode == Mode::Write).into()));
        let mut busy = BusyWait::default();
        loop {
            let error = match self.begin(mode, lock != Lock::None).await {
                Ok(transaction) => {
                    if is_in_line {
                        self.blocked_since.set(None);
                    }
                    let (began, db) = (self.clock.now(), transaction.db());
                    let outcome = match db.lock(lock).await {
                        Ok(()) => work.run(db).await,
                        failure => failure,
                    };
                    self.has_synced.update(|before| before || db.0.known.borrow().has_synced == Some(true));
                    match self.end(transaction, began, outcome.as_ref().err()).await.and(outcome) {
                        Ok(()) => return Ok(()),
                        Err(error) => error,
                    }
                }
                Err(error) => error,
            };
            if error.code == Code::StoreBusy && is_in_line {
                self.blocked_since.set(self.blocked_since.get().or(Some(self.clock.now())));
            }
            busy.wait_or_fail(error, self.clock.as_ref()).await?;
        }
    }

    /// Not inlined, so that each caller awaits the same small future.
    #[inline(never)]
    fn boxed<'a>(&'a self, mode: Mode, lock: Lock, work: &'a mut dyn Work) -> LocalBoxFuture<'a, Result<()>> {
        Box::pin(self.attempts(mode, lock, work))
    }

    async fn transaction<T>(&self, mode: Mode, lock: Lock, work: impl AsyncFnMut(Db) -> Result<T>) -> Result<T> {
        let mut work = Typed { work, value: None };
        self.boxed(mode, lock, &mut work).await?;
        Ok(work.value.expect("work that succeeds leaves its value"))
    }

    /// Runs `work` on one snapshot. It must await nothing but the database.
    pub fn read<T>(&self, work: impl AsyncFnMut(Db) -> Result<T>) -> impl Future<Output = Result<T>> {
        self.transaction(Mode::Read, Lock::None, work)
    }

    /// As [`Self::read`], for work that may take long. On SQLite only a write pauses for other requests, so it is one.
    pub fn read_at_length<T>(&self, work: impl AsyncFnMut(Db) -> Result<T>) -> impl Future<Output = Result<T>> {
        self.transaction(if self.server { Mode::Read } else { Mode::Note }, Lock::None, work)
    }

    /// Runs `work` as a whole or not at all; on success it is on disk. It must await nothing but the
    /// database, and may be run again.
    pub fn write<T>(&self, lock: Lock, work: impl AsyncFnMut(Db) -> Result<T>) -> impl Future<Output = Result<T>> {
        self.transaction(Mode::Write, lock, work)
    }

    /// As [`Self::write`], for bookkeeping that a power cut may undo without harm. It spares the disk a sync.
    pub fn note<T>(&self, lock: Lock, work: impl AsyncFnMut(Db) -> Result<T>) -> impl Future<Output = Result<T>> {
        self.transaction(Mode::Note, lock, work)
    }

    /// As [`Self::note`], for background work that need not keep its place among the other writes. On a server with a
    /// connection to spare it runs beside them; but not with sync, whose lock would have the two wait for each other.
    pub fn note_aside<T>(&self, lock: Lock, work: impl AsyncFnMut(Db) -> Result<T>) -> impl Future<Output = Result<T>> {
        let has_room = self.connections.len() > 2 && !self.has_synced.get();
        self.transaction(if has_room { Mode::Aside } else { Mode::Note }, lock, work)
    }

    /// As [`Self::note`], for a caller who must not wait for another write. `None` if its turn did not come soon.
    pub async fn note_if_free<T>(&self, lock: Lock, mut work: impl AsyncFnMut(Db) -> Result<T>) -> Result<Option<T>> {
        let has_begun = Cell::new(false);
        let write = std::pin::pin!(self.note(lock, async |db| {
            db.await_locks().await?;
            has_begun.set(true);
            work(db).await
        }));
        match select(write, self.clock.sleep(PATIENCE)).await {
            Either::Left((outcome, _)) => outcome.map(Some),
            Either::Right(((), write)) if has_begun.get() => write.await.map(Some),
            Either::Right(_) => Ok(None),
        }
    }

    /// Runs `work` on SQLite, outside a transaction.
    pub(super) async fn outside_transaction<T>(&self, mut work: impl AsyncFnMut(Db) -> Result<T>) -> Result<T> {
        let mut busy = BusyWait::default();
        loop {
            let outcome = work(Db(&*self.connections[0].lock().await)).await;
            match outcome {
                Err(error) => busy.wait_or_fail(error, self.clock.as_ref()).await?,
                outcome => return outcome,
            }
        }
    }

    /// Empties SQLite's write-ahead log, whose old pages may still hold erased text. A server's is out of our reach.
    pub async fn scrub(&self) -> Result<()> {
        if self.server {
            return Ok(());
        }
        self.outside_transaction(async |db| match db.one("PRAGMA wal_checkpoint(TRUNCATE)", &[]).await? {
            true => Err(Error::new(Code::StoreBusy, "another process is still reading the store")),
            false => Ok(()),
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{ports::Cell as Param, scope::Scope};
    use futures_executor::block_on;

    /// A server on which the only scope has the id 7, and that notes the locks it is asked for.
    #[derive(Clone, Default)]
    struct Server(Rc<RefCell<Vec<Param>>>);

    impl Sql for Server {
        fn query<'a>(&'a self, _: &'a str, _: &'a [Param]) -> LocalBoxFuture<'a, Result<Vec<Vec<Param>>>> {
            Box::pin(async { Ok(vec![vec![Param::Int(7)]]) })
        }

        fn send(&self, sql: &str, params: &[Param]) -> Result<()> {
            self.0.borrow_mut().extend(sql.contains("pg_advisory_xact_lock").then(|| params[1].clone()));
            Ok(())
        }
    }

    #[test]
    fn a_write_takes_its_own_lock_first_and_then_once_that_of_a_scope_it_looks_up() {
        let server = Server::default();
        let connection = Connection::postgres(Box::new(server.clone()), Postgres::new(&Storage::default()));
        let store = Store::over(vec![connection], Rc::new(super::super::samples::Still));
        store.prepared.set(Some(true));
        let owner = Scope::owner("main");
        let look_up_twice = async |db: Db<'_>| db.find_scope(&owner).await.and(db.ensure_scope(&owner).await);
        let scope = block_on(store.read(look_up_twice)).unwrap();
        assert_eq!(server.0.take(), []);
        for (lock, expected) in [
            (Lock::None, &[][..]),
            (Lock::LookedUp, &[7]),
            (Lock::Scope(scope), &[7]),
            (Lock::Store, &[0, 7]),
            (Lock::Sync, &[-1, 7]),
        ] {
            block_on(store.write(lock, look_up_twice)).unwrap();
            assert_eq!(server.0.take(), Vec::from_iter(expected.iter().copied().map(Param::Int)), "{lock:?}");
        }
    }
}
