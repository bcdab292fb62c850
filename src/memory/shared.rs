//! What most parts need. Each takes from it only what it uses.

use crate::{
    config::settings::Settings,
    model::{
        ports::{Clock, Files, Log},
        terminal::Terminal,
    },
    store::Store,
};
use event_listener::Event;
use screen::Screen;
use std::rc::Rc;

pub struct Shared {
    pub settings: Rc<Settings>,
    pub screen: Rc<Screen>,
    pub store: Rc<Store>,
    pub clock: Rc<dyn Clock>,
    pub log: Rc<dyn Log>,
    pub files: Rc<dyn Files>,
    pub terminal: Rc<Terminal>,
    /// Signals that there may be new jobs.
    pub wake: Rc<Event>,
    /// Tells this engine's leases and files from those of other processes.
    pub instance: u32,
}
