//! Moving memory in and out as files.

mod own;
mod paths;
mod read;
mod report;
mod run;
mod write;

use crate::{
    config::settings::Settings,
    memory::{extract::Extract, facts::Facts, forget::Forget, remember::Remember, shared::Shared},
    model::{
        ports::{Clock, Files},
        terminal::Terminal,
    },
    store::Store,
};
pub use read::options::Import;
use screen::Screen;
use std::rc::Rc;
pub use write::options::{Export, Target};

/// Imports and exports.
pub struct Transfer {
    settings: Rc<Settings>,
    screen: Rc<Screen>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    files: Rc<dyn Files>,
    terminal: Rc<Terminal>,
    remember: Rc<Remember>,
    facts: Rc<Facts>,
    forget: Rc<Forget>,
    extract: Rc<Extract>,
}

impl Transfer {
    pub fn new(
        shared: &Shared,
        remember: &Rc<Remember>,
        facts: &Rc<Facts>,
        forget: &Rc<Forget>,
        extract: &Rc<Extract>,
    ) -> Self {
        Self {
            settings: shared.settings.clone(),
            screen: shared.screen.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            files: shared.files.clone(),
            terminal: shared.terminal.clone(),
            remember: remember.clone(),
            facts: facts.clone(),
            forget: forget.clone(),
            extract: extract.clone(),
        }
    }
}
