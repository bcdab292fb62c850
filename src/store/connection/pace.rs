//! SQLite answers on the store's own thread, so a long write must pause for any other request to be heard.

use crate::model::ports::{Clock, Millis};
use std::{cell::Cell, rc::Rc};

/// How long writing may go on without a pause.
const SLICE: Millis = 5;

pub struct Pace {
    clock: Rc<dyn Clock>,
    slice_began: Cell<Millis>,
    /// When the last write ended. `None` while one is under way.
    ended: Cell<Option<Millis>>,
}

impl Pace {
    pub fn new(clock: Rc<dyn Clock>) -> Self {
        Self { clock, slice_began: Cell::new(0), ended: Cell::new(Some(0)) }
    }

    /// Writes that follow each other at once share a slice.
    pub fn begin(&self) {
        let now = self.clock.now();
        if self.ended.take().is_some_and(|ended| now - ended > 1) {
            self.slice_began.set(now);
        }
    }

    pub fn end(&self) {
        self.ended.set(Some(self.clock.now()));
    }

    /// A read never pauses, so none is open while the log is emptied, and none sees older rows than the one before.
    pub async fn give_way(&self) {
        if self.ended.get().is_none() && !(0..SLICE).contains(&(self.clock.now() - self.slice_began.get())) {
            self.clock.sleep(0).await;
            self.slice_began.set(self.clock.now());
        }
    }
}
