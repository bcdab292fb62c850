//! What is filed on purpose: notes, decisions, patterns, entities, agents, projects and working sessions.

pub mod agents;
mod asker;
pub mod decisions;
pub mod entities;
pub mod entry;
pub mod filter;
pub mod graph;
pub mod impact;
pub mod listed;
mod naming;
pub mod nodes;
pub mod notes;
pub mod patterns;
pub mod projects;
pub mod records;
pub mod sessions;
mod view;

use super::{facts::Facts, index::Index, remember::Remember, shared::Shared};
use crate::{
    Result,
    config::settings::Settings,
    model::ports::Clock,
    store::{Db, Store},
};
pub use asker::Asker;
use screen::Screen;
use std::rc::Rc;
use view::View;

/// Files and finds things for an [`Asker`]. The methods that take a `Db` run within another part's transaction.
pub struct Catalog {
    settings: Rc<Settings>,
    screen: Rc<Screen>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    index: Rc<Index>,
    facts: Rc<Facts>,
    remember: Rc<Remember>,
}

impl Catalog {
    pub fn new(shared: &Shared, index: &Rc<Index>, facts: &Rc<Facts>, remember: &Rc<Remember>) -> Self {
        Self {
            settings: shared.settings.clone(),
            screen: shared.screen.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            index: index.clone(),
            facts: facts.clone(),
            remember: remember.clone(),
        }
    }

    /// Fails unless the asker's memory can be read.
    pub async fn probe(&self, asker: &Asker<'_>) -> Result<()> {
        let read = async |db: Db<'_>| db.totals(&View::open(db, asker).await?.scopes).await.map(drop);
        self.store.read(read).await
    }
}
