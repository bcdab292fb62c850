//! The way in: unwrap, screen, store, index.

mod admitted;
mod capture;
pub mod categories;
pub mod fields;
mod filtering;
pub mod imported;
pub mod notes;
mod past;
pub mod pausing;
pub mod quoting;
pub mod revision;
mod said;
pub mod sharing;
pub mod spool;
pub mod tool_use;

use super::{facts::Facts, forget::Forget, index::Index, shared::Shared};
use crate::{
    config::settings::Settings,
    model::{
        limits::CHATS,
        ports::{Clock, Files, Log},
        scope::Scope,
    },
    store::Store,
};
pub use capture::Captured;
use event_listener::Event;
use language::terms::Term;
use lru::LruCache;
pub use said::{Incoming, Said, batches};
use screen::Screen;
use spool::Spool;
use std::{cell::RefCell, collections::HashSet, rc::Rc};

/// Takes in messages and notes.
pub struct Remember {
    settings: Rc<Settings>,
    screen: Rc<Screen>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    log: Rc<dyn Log>,
    files: Rc<dyn Files>,
    wake: Rc<Event>,
    instance: u32,
    index: Rc<Index>,
    facts: Rc<Facts>,
    forget: Rc<Forget>,
    /// The terms of the last recall block of each chat.
    recalled: RefCell<LruCache<(Scope, String), HashSet<Term>>>,
    spool: Spool,
}

impl Remember {
    pub fn new(shared: &Shared, index: &Rc<Index>, facts: &Rc<Facts>, forget: &Rc<Forget>) -> Self {
        Self {
            settings: shared.settings.clone(),
            screen: shared.screen.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            log: shared.log.clone(),
            files: shared.files.clone(),
            wake: shared.wake.clone(),
            instance: shared.instance,
            index: index.clone(),
            facts: facts.clone(),
            forget: forget.clone(),
            recalled: RefCell::new(LruCache::new(CHATS)),
            spool: Spool::default(),
        }
    }
}
