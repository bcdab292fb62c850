//! Syncing with MemoryRelay. A leased job makes one request at a time: it decides on the request and
//! notes it in one transaction, sends it, and notes the outcome in another. It can die between any two.

mod incoming;
mod job;
mod mapping;
mod outgoing;
mod pace;
mod progress;
mod pull;
mod push;
mod records;
pub mod report;
mod search;
mod service;
mod wire;

use crate::{
    config::settings::Settings,
    memory::{catalog::Catalog, facts::Facts, forget::Forget, recall::Recall, remember::Remember, shared::Shared},
    model::ports::{Clock, Http, Log, Millis},
    store::Store,
};
use mapping::Leftovers;
use screen::Screen;
use service::Service;
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

/// Keeps the store in step with the service. What its cells hold is lost in a restart, which so tries again at once.
pub struct Relay {
    settings: Rc<Settings>,
    screen: Rc<Screen>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    log: Rc<dyn Log>,
    instance: u32,
    facts: Rc<Facts>,
    forget: Rc<Forget>,
    remember: Rc<Remember>,
    catalog: Rc<Catalog>,
    recall: Rc<Recall>,
    http: Box<dyn Http>,
    /// `None` without a key. The error says why the config cannot be used.
    service: Option<Result<Service, String>>,
    /// The store's mappings are known to be those of this key and address.
    account_checked: Cell<bool>,
    /// Set after a failure or a refused key.
    paused_until: Cell<Millis>,
    /// Writes and listings take turns.
    wrote_last: Cell<bool>,
    leftovers: RefCell<Option<Leftovers>>,
    /// How long the last answer took.
    latency: Cell<Millis>,
    nonces: Cell<u64>,
}

impl Relay {
    pub fn new(
        shared: &Shared,
        facts: &Rc<Facts>,
        forget: &Rc<Forget>,
        remember: &Rc<Remember>,
        catalog: &Rc<Catalog>,
        recall: &Rc<Recall>,
        http: Box<dyn Http>,
    ) -> Self {
        Self {
            settings: shared.settings.clone(),
            screen: shared.screen.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            log: shared.log.clone(),
            instance: shared.instance,
            facts: facts.clone(),
            forget: forget.clone(),
            remember: remember.clone(),
            catalog: catalog.clone(),
            recall: recall.clone(),
            http,
            service: shared.settings.config.api_key.as_deref().map(|key| Service::new(key, &shared.settings)),
            account_checked: Cell::new(false),
            paused_until: Cell::new(0),
            wrote_last: Cell::new(false),
            leftovers: RefCell::default(),
            latency: Cell::new(0),
            nonces: Cell::new(0),
        }
    }

    fn service(&self) -> Option<&Service> {
        self.service.as_ref()?.as_ref().ok()
    }

    pub fn is_on(&self) -> bool {
        self.service().is_some()
    }
}
