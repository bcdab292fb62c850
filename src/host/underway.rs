//! Keeping the requests of one turn in order. On SQLite each runs to its end before the next is read;
//! on a server they overlap, on a connection each.

use crate::{Engine, ports::Millis, time::SECOND};
use std::cell::RefCell;

/// A request that hangs must not hold up those after it.
const PATIENCE: Millis = 6 * SECOND;

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Recall,
    /// The turn's own write, which clears what recall reads, and stores the prompt that tools look for.
    Beginning,
}

#[derive(Default)]
pub struct Underway(RefCell<Vec<(Phase, String)>>);

impl Engine {
    pub(crate) async fn during<T>(&self, phase: Phase, chat: &str, work: impl Future<Output = T>) -> T {
        self.underway.0.borrow_mut().push((phase, chat.to_owned()));
        let outcome = work.await;
        let mut all = self.underway.0.borrow_mut();
        all.iter().position(|(own, key)| (*own, key.as_str()) == (phase, chat)).map(|place| all.swap_remove(place));
        outcome
    }

    pub(crate) async fn after(&self, phase: Phase, chat: &str) {
        let busy = || self.underway.0.borrow().iter().any(|(own, key)| (*own, key.as_str()) == (phase, chat));
        let deadline = self.now() + PATIENCE;
        while self.store.is_server() && busy() && self.now() < deadline {
            self.clock.sleep(2).await;
        }
    }
}
