//! The only way out to a prompt: match, rank, weigh, budget, escape.

pub mod agenda;
mod answer;
pub mod block;
mod candidates;
pub mod chance;
mod compose;
mod corrections;
mod digging;
mod entities;
mod episodes;
mod fixes;
mod hit;
mod intent;
mod later;
mod linked;
mod matter;
mod origin;
mod outdated;
pub mod profile;
mod project;
mod prompting;
mod query;
mod quoting;
mod rank;
mod readings;
mod reasons;
mod reminder;
mod repeats;
mod replies;
mod requested;
mod score;
mod searching;
mod signals;
mod situations;
mod size;
mod sources;
pub mod trying;
mod tuning;
pub mod turns;
mod winners;
mod worth;

use super::{catalog::Catalog, facts::Facts, index::vectors::Vectors, remember::Remember, shared::Shared};
use crate::{
    config::settings::Settings,
    model::ports::{Clock, Log},
    store::Store,
};
pub use digging::{Narrowing, Sort, period};
pub use hit::Hit;
pub use query::Query;
pub use searching::drop_shared_copies;
use std::{cell::RefCell, rc::Rc};
use tokio::sync::Mutex;
use turns::Turn;

/// Searches, and writes the block for a prompt.
pub struct Recall {
    settings: Rc<Settings>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    log: Rc<dyn Log>,
    vectors: Rc<Vectors>,
    facts: Rc<Facts>,
    remember: Rc<Remember>,
    catalog: Rc<Catalog>,
    unwritten_turns: RefCell<Vec<Turn>>,
    writing_turns: Mutex<()>,
}

impl Recall {
    pub fn new(
        shared: &Shared,
        vectors: &Rc<Vectors>,
        facts: &Rc<Facts>,
        remember: &Rc<Remember>,
        catalog: &Rc<Catalog>,
    ) -> Self {
        Self {
            settings: shared.settings.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            log: shared.log.clone(),
            vectors: vectors.clone(),
            facts: facts.clone(),
            remember: remember.clone(),
            catalog: catalog.clone(),
            unwritten_turns: RefCell::default(),
            writing_turns: Mutex::default(),
        }
    }
}
