//! Reading memory for the people who look at it: listings, one item in full, figures. It changes nothing.
//!
//! A method that takes no `Access` reads any scope. Those are for the web page and the command line, which only the
//! owner of the store can use.

use super::{recall::Recall, shared::Shared};
use crate::{config::settings::Settings, model::ports::Clock, store::Store};
use std::rc::Rc;

pub mod conversations;
pub mod entities;
pub mod item;
pub mod listing;
pub mod pages;
pub mod person;
pub mod scopes;
pub mod search;
pub mod totals;
pub mod turns;

pub struct Browse {
    settings: Rc<Settings>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    recall: Rc<Recall>,
}

impl Browse {
    pub fn new(shared: &Shared, recall: &Rc<Recall>) -> Self {
        Self {
            settings: shared.settings.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            recall: recall.clone(),
        }
    }
}
