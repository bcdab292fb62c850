//! Search by meaning. All of it is optional: without a model, or with a late one, recall goes on by keyword.

pub mod choice;
mod habits;
mod job;
pub mod known;
pub mod matrix;
pub mod model;
mod search;
mod spec;

use crate::{
    config::{Provider, settings::Settings},
    memory::shared::Shared,
    model::{
        ports::{Clock, Embedder, Log},
        scope::ScopeId,
    },
    store::{Store, vectors::Space},
};
use event_listener::Event;
use lru::LruCache;
use matrix::Matrix;
use model::{Loaded, Model};
use screen::Screen;
pub use search::Probe;
use std::{cell::RefCell, num::NonZero, rc::Rc};

pub struct Vectors {
    settings: Rc<Settings>,
    screen: Rc<Screen>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    log: Rc<dyn Log>,
    wake: Rc<Event>,
    embedder: Box<dyn Embedder>,
    model: RefCell<Model>,
    next: RefCell<choice::Next>,
    move_wanted: Event,
    /// The English model, while passages have yet to be moved from it.
    former: RefCell<Option<Loaded>>,
    degraded: RefCell<Option<String>>,
    matrices: RefCell<LruCache<(ScopeId, Space), Matrix>>,
    /// The latest queries, by digest: a tool often asks what recall just did.
    probes: RefCell<LruCache<String, Probe>>,
}

impl Vectors {
    pub fn new(shared: &Shared, embedder: Box<dyn Embedder>) -> Self {
        let settings = &shared.settings;
        let off = settings.config.embeddings.provider == Provider::Off || settings.command_line.is_some();
        Self {
            settings: shared.settings.clone(),
            screen: shared.screen.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            log: shared.log.clone(),
            wake: shared.wake.clone(),
            embedder,
            model: RefCell::new(if off { Model::Off } else { Model::Loading }),
            next: RefCell::new(choice::Next::Unwanted),
            move_wanted: Event::new(),
            former: RefCell::default(),
            degraded: RefCell::default(),
            matrices: RefCell::new(LruCache::unbounded()),
            probes: RefCell::new(LruCache::new(NonZero::new(8).expect("not zero"))),
        }
    }

    pub fn model(&self) -> Model {
        self.model.borrow().clone()
    }

    /// Why the last query went without its vector, if it did.
    pub fn degraded(&self) -> Option<String> {
        self.degraded.borrow().clone()
    }

    /// The models that a query goes to, the one in use first.
    fn asked(&self) -> Vec<Loaded> {
        self.model.borrow().loaded().into_iter().chain(&*self.former.borrow()).cloned().collect()
    }

    /// After a change of models.
    fn drop_unused(&self) {
        let (asked, mut matrices) = (self.asked(), self.matrices.borrow_mut());
        let keys = Vec::from_iter(matrices.iter().map(|(key, _)| *key));
        for key in keys.iter().filter(|(_, space)| asked.iter().all(|model| model.space() != *space)) {
            matrices.pop(key);
        }
        self.probes.borrow_mut().clear();
    }
}
