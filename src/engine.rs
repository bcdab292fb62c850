//! The part of Keepsake that runs beside the database.

use crate::{
    Code, Error, Result, backups,
    host::underway::Underway,
    maintain::{Lane, backfill},
    ports::{Clock, Embedder, Files, LanguageModel, Log, Millis, Ports, Transcripts},
    progress::Terminal,
    recall::record::Turn,
    remember::spool::Spool,
    scope::{Access, Caller, Scope},
    screen::Screen,
    settings::Settings,
    store::Store,
    sync::Remote,
    text::terms::Term,
    vectors::Vectors,
};
use event_listener::Event;
use futures_util::future::{Either, select};
use lru::LruCache;
use std::{
    cell::{Cell, RefCell},
    collections::HashSet,
    num::NonZero,
    rc::Rc,
};
use tokio::sync::Mutex;

/// How many chats we keep anything in memory for.
pub(crate) const CHATS: NonZero<usize> = NonZero::new(500).expect("not zero");

/// Answers requests (`api.rs`) and, while [`Engine::maintain`] is polled, does the background work.
pub struct Engine {
    pub(crate) settings: Settings,
    pub(crate) screen: Screen,
    pub(crate) store: Store,
    pub(crate) clock: Rc<dyn Clock>,
    pub(crate) log: Box<dyn Log>,
    pub(crate) embedder: Box<dyn Embedder>,
    pub(crate) language_model: Box<dyn LanguageModel>,
    pub(crate) transcripts: Box<dyn Transcripts>,
    pub(crate) files: Box<dyn Files>,
    pub(crate) terminal: Terminal,
    pub(crate) vectors: Vectors,
    pub(crate) remote: Remote,
    pub(crate) instance: u32,
    /// The terms of the last recall block of each chat.
    pub(crate) recalled: RefCell<LruCache<(Scope, String), HashSet<Term>>>,
    pub(crate) unwritten_turns: RefCell<Vec<Turn>>,
    pub(crate) writing_turns: Mutex<()>,
    pub(crate) spool: Spool,
    pub(crate) underway: Underway,
    /// The time when the clock was last looked at for a jump.
    pub(crate) last_look: Cell<Option<Millis>>,
    pub(crate) backfill: RefCell<Option<backfill::Run>>,
    /// For each lane, held while a job runs.
    pub(crate) working: [Mutex<()>; Lane::ALL.len()],
    /// No new job may start.
    pub(crate) retired: Cell<bool>,
    /// Signals that there may be new jobs.
    pub(crate) wake: Event,
}

impl Engine {
    /// `setup` is JSON: `{ config, host, systemZone, dir }`.
    pub async fn open(setup: &str, ports: Ports) -> Result<Self> {
        let settings = Settings::read(setup)?;
        if settings.has_store_file() {
            backups::refuse_lost_store(&settings.dir, ports.files.as_ref(), ports.clock.now())?;
        }
        let engine = Self {
            screen: Screen::new(&settings.config.auto_capture.blocklist),
            store: Store::open(ports.sql, &settings.config.storage, ports.clock.clone()).await?,
            clock: ports.clock,
            log: ports.log,
            embedder: ports.embedder,
            language_model: ports.language_model,
            transcripts: ports.transcripts,
            files: ports.files,
            terminal: Terminal::new(ports.console),
            vectors: Vectors::new(&settings),
            remote: Remote::new(&settings, ports.http),
            instance: ports.instance,
            recalled: RefCell::new(LruCache::new(CHATS)),
            unwritten_turns: RefCell::default(),
            writing_turns: Mutex::default(),
            spool: Spool::default(),
            underway: Underway::default(),
            last_look: Cell::default(),
            backfill: RefCell::default(),
            working: Default::default(),
            retired: Cell::new(false),
            wake: Event::new(),
            settings,
        };
        engine.reach_server().await?;
        engine.catch_up_with_ledger().await?;
        engine.report(engine.mind_clock().await);
        Ok(engine)
    }

    pub(crate) fn now(&self) -> Millis {
        self.clock.now()
    }

    /// Gives up on `work`, which `who` does for us, after `span`.
    pub(crate) async fn within<T>(&self, span: Millis, who: &str, work: impl Future<Output = Result<T>>) -> Result<T> {
        match select(std::pin::pin!(work), self.clock.sleep(span)).await {
            Either::Left((outcome, _)) => outcome,
            Either::Right(_) => Err(Error::new(Code::Timeout, format!("{who} gave no answer within {span} ms"))),
        }
    }

    pub(crate) fn access(&self, caller: Caller) -> Result<Access> {
        Access::of(caller, &self.settings.config)
    }
}
