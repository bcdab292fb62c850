//! Assembles the parts that run beside the database, and hands them to the front.

use crate::{
    Result,
    config::settings::Settings,
    exchange::{files::Transfer, relay::Relay, transcripts::Transcripts},
    memory::{
        agenda::Agenda,
        browse::Browse,
        catalog::Catalog,
        curate::Curate,
        extract::Extract,
        facts::Facts,
        forget::Forget,
        index::{Index, vectors::Vectors},
        recall::Recall,
        remember::Remember,
        sessions::Sessions,
        shared::Shared,
        values::Values,
    },
    model::{
        ports::{Clock, Files, Millis, Ports},
        scope::{Access, Caller},
        terminal::Terminal,
    },
    store::Store,
    upkeep::{
        Parts, Upkeep,
        backups::{self, Backups},
        cleanup::Cleanup,
        clock::ClockWatch,
        dream::Dream,
    },
};
use screen::Screen;
use std::rc::Rc;

/// Declares the engine's fields, and a getter for each.
macro_rules! engine {
    ($($part:ident: $type:ty),* $(,)?) => {
        pub struct Engine { $($part: Rc<$type>),* }

        impl Engine {
            $(pub(crate) fn $part(&self) -> &$type { self.$part.as_ref() })*
        }
    };
}

engine! {
    settings: Settings,
    screen: Screen,
    store: Store,
    clock: dyn Clock,
    files: dyn Files,
    terminal: Terminal,
    index: Index,
    vectors: Vectors,
    facts: Facts,
    forget: Forget,
    remember: Remember,
    sessions: Sessions,
    catalog: Catalog,
    agenda: Agenda,
    extract: Extract,
    values: Values,
    recall: Recall,
    curate: Curate,
    browse: Browse,
    transcripts: Transcripts,
    transfer: Transfer,
    relay: Relay,
    backups: Backups,
    clock_watch: ClockWatch,
    dream: Dream,
    upkeep: Upkeep,
}

impl Engine {
    pub async fn open(settings: Settings, ports: Ports) -> Result<Self> {
        if settings.has_store_file() {
            backups::refuse_lost_store(&settings.dir, ports.files.as_ref(), ports.clock.now())?;
        }
        let shared = Shared {
            screen: Rc::new(Screen::new(&settings.config.auto_capture.blocklist)),
            store: Rc::new(Store::open(ports.sql, &settings.config.storage, ports.clock.clone()).await?),
            settings: Rc::new(settings),
            clock: ports.clock,
            log: ports.log.into(),
            files: ports.files.into(),
            terminal: Rc::new(Terminal::new(ports.console)),
            wake: Rc::default(),
            instance: ports.instance,
        };
        let index = Rc::new(Index::new(&shared));
        let vectors = Rc::new(Vectors::new(&shared, ports.embedder));
        let facts = Rc::new(Facts::new(&shared, &index));
        let forget = Rc::new(Forget::new(&shared, &index, &facts));
        let remember = Rc::new(Remember::new(&shared, &index, &facts, &forget));
        let sessions = Rc::new(Sessions::new(&shared, &facts, &forget));
        let catalog = Rc::new(Catalog::new(&shared, &index, &facts, &remember));
        let agenda = Rc::new(Agenda::new(&shared, &facts));
        let extract = Rc::new(Extract::new(&shared, &vectors, &facts, &forget, ports.language_model));
        let values = Rc::new(Values::new(&shared, &facts, &forget));
        let recall = Rc::new(Recall::new(&shared, &vectors, &facts, &remember, &catalog));
        let curate = Rc::new(Curate::new(&shared, &facts, &remember, &recall, &forget));
        let browse = Rc::new(Browse::new(&shared, &recall));
        let transcripts = Rc::new(Transcripts::new(&shared, &facts, &remember, ports.transcripts));
        let transfer = Rc::new(Transfer::new(&shared, &remember, &facts, &forget, &extract));
        let relay = Rc::new(Relay::new(&shared, &facts, &forget, &remember, &catalog, &recall, ports.http));
        let backups = Rc::new(Backups::new(&shared, &forget));
        let clock_watch = Rc::new(ClockWatch::new(&shared, &facts));
        let cleanup = Rc::new(Cleanup::new(&shared, &extract, &backups, &clock_watch));
        let dream = Rc::new(Dream::new(&shared, &facts));
        let upkeep = Rc::new(Upkeep::new(
            &shared,
            Parts {
                index: &index,
                vectors: &vectors,
                facts: &facts,
                remember: &remember,
                extract: &extract,
                recall: &recall,
                transcripts: &transcripts,
                relay: &relay,
                backups: &backups,
                clock_watch: &clock_watch,
                cleanup: &cleanup,
                dream: &dream,
            },
        ));

        remember.reach_server().await?;
        forget.catch_up_with_ledger().await?;
        upkeep.report(clock_watch.mind_clock().await);
        upkeep.report(facts.expire_if_free().await);
        let Shared { settings, screen, store, clock, files, terminal, .. } = shared;
        Ok(Self {
            settings,
            screen,
            store,
            clock,
            files,
            terminal,
            index,
            vectors,
            facts,
            forget,
            remember,
            sessions,
            catalog,
            agenda,
            extract,
            values,
            recall,
            curate,
            browse,
            transcripts,
            transfer,
            relay,
            backups,
            clock_watch,
            dream,
            upkeep,
        })
    }

    pub(crate) fn now(&self) -> Millis {
        self.clock.now()
    }

    pub(crate) fn access(&self, caller: Caller) -> Result<Access> {
        self.settings.access(caller)
    }

    /// Does the background work for as long as the future is polled.
    pub async fn maintain(&self) {
        self.upkeep.maintain().await;
    }
}
