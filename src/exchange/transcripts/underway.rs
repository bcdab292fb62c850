//! Keeping the requests of one turn in order. They overlap, on a connection each.

use super::Transcripts;
use crate::model::{ports::Millis, time::SECOND};
use std::cell::RefCell;

/// A request that hangs must not hold up those after it.
const LONGEST_WAIT: Millis = 6 * SECOND;

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Recall,
    /// The turn's own write, which clears what recall reads, and stores the prompt that tools look for.
    Beginning,
}

#[derive(Default)]
pub struct Underway(RefCell<Vec<(Phase, String)>>);

impl Transcripts {
    /// Runs `work`, for which `after` waits meanwhile.
    pub async fn during<T>(&self, phase: Phase, chat: &str, work: impl Future<Output = T>) -> T {
        self.underway.0.borrow_mut().push((phase, chat.to_owned()));
        let outcome = work.await;
        let mut all = self.underway.0.borrow_mut();
        all.iter().position(|(own, key)| (*own, key.as_str()) == (phase, chat)).map(|place| all.swap_remove(place));
        outcome
    }

    /// Waits until this phase of the chat is over.
    pub async fn after(&self, phase: Phase, chat: &str) {
        let busy = || self.underway.0.borrow().iter().any(|(own, key)| (*own, key.as_str()) == (phase, chat));
        let deadline = self.clock.now() + LONGEST_WAIT;
        // On SQLite, recall has read what it needs before the next request is heard. Another process's lock holds up no read.
        let must_wait = || self.store.is_server() || phase == Phase::Beginning && self.store.blocked_for().is_none();
        while must_wait() && busy() && self.clock.now() < deadline {
            self.clock.sleep(2).await;
        }
    }
}
