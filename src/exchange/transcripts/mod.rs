//! Reading the transcripts of OpenClaw and Claude Code into each speaker's memory.

use crate::{
    config::settings::Settings,
    memory::{facts::Facts, remember::Remember, shared::Shared},
    model::ports::{self, Clock, Log},
    store::Store,
};
use screen::Screen;
use std::{cell::RefCell, rc::Rc};
use underway::Underway;

mod archive;
pub mod backfill;
pub mod claude_code;
pub mod history;
pub mod identity;
pub mod live;
pub mod message;
mod turn;
pub mod underway;

/// Stores what the host's chats hold.
pub struct Transcripts {
    settings: Rc<Settings>,
    screen: Rc<Screen>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    log: Rc<dyn Log>,
    facts: Rc<Facts>,
    remember: Rc<Remember>,
    host: Box<dyn ports::Transcripts>,
    underway: Underway,
    backfill: RefCell<Option<backfill::Run>>,
}

impl Transcripts {
    pub fn new(shared: &Shared, facts: &Rc<Facts>, remember: &Rc<Remember>, host: Box<dyn ports::Transcripts>) -> Self {
        Self {
            settings: shared.settings.clone(),
            screen: shared.screen.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            log: shared.log.clone(),
            facts: facts.clone(),
            remember: remember.clone(),
            host,
            underway: Underway::default(),
            backfill: RefCell::default(),
        }
    }
}
