//! Syncing with MemoryRelay. A leased job makes one request at a time: it decides on the request and
//! notes it in one transaction, sends it, and notes the outcome in another. It can die between any two.

mod config;
mod incoming;
mod job;
mod outgoing;
mod pace;
mod pull;
mod push;
mod records;
pub mod report;
mod search;
mod service;
mod ties;
mod wire;

use crate::{
    ports::{Http, Millis},
    settings::Settings,
};
pub use config::Config;
pub use pace::Progress;
use service::Service;
use std::cell::{Cell, RefCell};
pub use wire::Agreed;

/// The service, and what this process knows of it. A restart tries again at once.
pub struct Remote {
    http: Box<dyn Http>,
    /// `None` without a key. The error says why the config cannot be used.
    service: Option<Result<Service, String>>,
    /// It has been checked that the store's pairs are those of this key and address.
    introduced: Cell<bool>,
    /// Until then nothing is sent, after a failure or a refused key.
    resting: Cell<Millis>,
    /// Writes and listings take turns.
    wrote_last: Cell<bool>,
    /// A pair, and the metadata keys that the service kept although an update left them out.
    leftovers: RefCell<Option<(i64, Vec<String>)>>,
    /// How long the last answer took.
    latency: Cell<Millis>,
    draws: Cell<u64>,
}

impl Remote {
    pub fn new(settings: &Settings, http: Box<dyn Http>) -> Self {
        Self {
            http,
            service: settings.config.api_key.as_deref().map(|key| Service::new(key, settings)),
            introduced: Cell::new(false),
            resting: Cell::new(0),
            wrote_last: Cell::new(false),
            leftovers: RefCell::default(),
            latency: Cell::new(0),
            draws: Cell::new(0),
        }
    }

    fn service(&self) -> Option<&Service> {
        self.service.as_ref()?.as_ref().ok()
    }

    pub fn is_on(&self) -> bool {
        self.service().is_some()
    }
}
