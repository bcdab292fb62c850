//! Erasing for good. The host's own transcript is not ours to erase.
//!
//! A [`Reach`] works out an [`Erasure`] from what a person names, and [`Forget::carry_out`] makes it so.

pub mod copies;
mod erasing;
mod erasure;
mod following;
pub mod gist;
pub mod late;
mod lately;
pub mod ledger;
mod leftovers;
mod reach;
mod replay;
pub mod saying;
pub mod senders;
mod shortening;
pub mod turns;

use super::{facts::Facts, index::Index, shared::Shared};
use crate::{
    config::settings::Settings,
    model::ports::{Clock, Files},
    store::Store,
};
pub use erasing::drop_mentions;
pub use erasure::{Erasure, Part};
pub use late::was_forgotten;
use lately::Lately;
pub use reach::Reach;
use std::{cell::RefCell, rc::Rc};

/// Under this key the store keeps when a forgotten fact was last said. Only a later saying brings it back.
fn tombstone(fingerprint: &str) -> String {
    format!("forgot:{}", fingerprint.get(..24).unwrap_or(fingerprint))
}

/// Erases items and sentences, from the store and from its copies.
pub struct Forget {
    settings: Rc<Settings>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    files: Rc<dyn Files>,
    index: Rc<Index>,
    facts: Rc<Facts>,
    lately: RefCell<Lately>,
}

impl Forget {
    pub fn new(shared: &Shared, index: &Rc<Index>, facts: &Rc<Facts>) -> Self {
        Self {
            settings: shared.settings.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            files: shared.files.clone(),
            index: index.clone(),
            facts: facts.clone(),
            lately: RefCell::default(),
        }
    }
}
