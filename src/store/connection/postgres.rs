//! A connection to PostgreSQL. Within one scope its writers take turns, as on SQLite; across scopes they run at once.

use super::{Mode, dialect::Statement};
use crate::{
    Code, Error, Result,
    config::Storage,
    model::ports::{Cell, Sql},
};
use lru::LruCache;
use std::{cell::RefCell, collections::BTreeSet, num::NonZero, rc::Rc};

/// More than the core has.
const STATEMENTS: NonZero<usize> = NonZero::new(1_000).expect("not zero");
/// How many statements are sent before an answer is waited for.
const UNANSWERED: usize = 32;

/// What a connection to a server needs besides its port.
pub struct Postgres {
    /// For each transaction, so that a pooler between us and the server does no harm.
    settings: String,
    pub schema: String,
    /// Keeps our advisory locks apart from those of other schemas and programs.
    lock_space: i32,
    statements: RefCell<LruCache<String, Rc<Statement>>>,
    /// The locks of the transaction under way. `None` if it takes none.
    held: RefCell<Option<BTreeSet<i64>>>,
    unanswered: std::cell::Cell<usize>,
}

impl Postgres {
    pub fn new(storage: &Storage) -> Self {
        let Storage { schema, statement_timeout_ms: timeout, .. } = storage;
        // Every statement has an index made for it, which tables without statistics would be planned without.
        let settings = format!(
            "SET LOCAL search_path = \"{schema}\", public, extensions; SET LOCAL statement_timeout = {timeout};
             SET LOCAL idle_in_transaction_session_timeout = {}; SET LOCAL enable_seqscan = off; SET LOCAL jit = off;
             SET LOCAL bytea_output = hex",
            (*timeout).max(30_000)
        );
        let lock_space = i32::from_str_radix(&crate::model::id::fingerprint(&[schema])[..7], 16).unwrap_or_default();
        let statements = RefCell::new(LruCache::new(STATEMENTS));
        Self {
            settings,
            schema: schema.clone(),
            lock_space,
            statements,
            held: RefCell::default(),
            unanswered: Default::default(),
        }
    }

    pub async fn begin(&self, sql: &dyn Sql, mode: Mode, locks: bool) -> Result<()> {
        self.held.replace(locks.then(BTreeSet::new));
        self.unanswered.set(0);
        let begin = match mode {
            Mode::Read => "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY",
            Mode::Write => "BEGIN ISOLATION LEVEL READ COMMITTED",
            // Planning their statements anew each time would take longer than running them.
            Mode::Note | Mode::Aside => {
                "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL synchronous_commit = off;
                 SET LOCAL plan_cache_mode = force_generic_plan"
            }
        };
        sql.query(&format!("{begin}; {}", self.settings), &[]).await.map(drop)
    }

    /// Within a write, has the statements that follow wait until no other has these locks.
    pub fn lock(&self, sql: &dyn Sql, mut numbers: Vec<i64>) -> Result<()> {
        numbers.sort_unstable();
        numbers.retain(|&number| self.held.borrow_mut().as_mut().is_some_and(|held| held.insert(number)));
        let lock = "SELECT 1 FROM pg_advisory_xact_lock($1::int, $2::int)";
        numbers
            .into_iter()
            .try_for_each(|number| sql.send(lock, &[Cell::Int(self.lock_space.into()), Cell::Int(number)]))
    }

    fn statement(&self, text: &str) -> Rc<Statement> {
        self.statements.borrow_mut().get_or_insert_ref(text, || Rc::new(Statement::of(text))).clone()
    }

    /// Whether one more statement may be sent without waiting.
    pub fn has_room(&self) -> bool {
        self.unanswered.get() < UNANSWERED
    }

    pub fn send(&self, sql: &dyn Sql, text: &str, params: &[Cell]) -> Result<()> {
        let statement = self.statement(text);
        self.unanswered.update(|count| count + 1);
        sql.send(&statement.text, &statement.parameters(params))
    }

    pub async fn query(&self, sql: &dyn Sql, text: &str, params: &[Cell]) -> Result<Vec<Vec<Cell>>> {
        let statement = self.statement(text);
        self.unanswered.set(0);
        sql.query(&statement.text, &statement.parameters(params)).await
    }
}

impl Error {
    /// Classifies a failure of the server by its SQLSTATE, which a failure of the connection lacks.
    pub fn postgres(state: &str, message: &str) -> Self {
        let code = match (state.get(..2).unwrap_or_default(), state) {
            // A deadlock, or a row that another writer added first: the transaction is run again.
            ("40", _) | (_, "23505" | "55P03") => Code::StoreBusy,
            // A pooler has mixed up prepared statements, which the connection now does without.
            (_, "26000" | "42P05") => Code::StoreBusy,
            (_, "57014") => Code::Timeout,
            ("28" | "3D", _) | (_, "42501") => Code::InvalidConfig,
            ("" | "08" | "53" | "57" | "58", _) | (_, "25006" | "25P03") => Code::StoreUnavailable,
            ("54", _) => Code::TooLarge,
            _ => Code::Internal,
        };
        Self::new(code, format!("the database failed: {message}"))
    }
}
