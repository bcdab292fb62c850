//! What is ahead: tasks, appointments, deadlines and lists.

pub mod changing;
pub mod entry;
pub mod hints;
pub mod listing;
pub mod noting;
mod thread;

use super::{facts::Facts, shared::Shared};
use crate::{
    Result,
    config::settings::Settings,
    model::{ports::Millis, scope::Access, time},
    store::{Db, Lock, Store},
};
use entry::Entry;
use jiff::civil::Date;
use listing::{Asked, Listing};
use screen::Screen;
use std::rc::Rc;

/// Prefixes the keys of the state that say what a heartbeat has been told. They go on with the day and the item.
const TOLD: &str = "told:";

/// Lists and changes the agenda.
pub struct Agenda {
    settings: Rc<Settings>,
    screen: Rc<Screen>,
    store: Rc<Store>,
    facts: Rc<Facts>,
}

impl Agenda {
    pub fn new(shared: &Shared, facts: &Rc<Facts>) -> Self {
        Self {
            settings: shared.settings.clone(),
            screen: shared.screen.clone(),
            store: shared.store.clone(),
            facts: facts.clone(),
        }
    }

    pub async fn list(&self, access: &Access, asked: &Asked, now: Millis) -> Result<Listing> {
        let read = async |db: Db<'_>| {
            listing::read(db, &db.find_scopes(&access.reads()).await?, asked, now, &self.settings.zone).await
        };
        self.store.read(read).await
    }

    /// What is due within a day and has not been given here before. A recurring item comes once for each of its days.
    pub async fn newly_due(&self, access: &Access, now: Millis) -> Result<Vec<Entry>> {
        let write = async |db: Db<'_>| {
            let scopes = db.find_scopes(&Vec::from_iter(access.home())).await?;
            let Some(&scope) = scopes.first() else { return Ok(Vec::new()) };
            let (told, mut due) =
                (db.state_keys(scope, TOLD).await?, listing::due(db, &scopes, now, &self.settings.zone).await?);
            let today = time::date(now, &self.settings.zone);
            let key = |entry: &Entry, day: &Date| format!("{TOLD}{}:{}", entry.plan.last_day.unwrap_or(*day), entry.id);
            for entry in &mut due {
                entry.days = entry.days.iter().filter(|day| !told.contains(&key(entry, day))).copied().collect();
                for day in &entry.days {
                    db.set_state(scope, &key(entry, day), 1).await?;
                }
            }
            for past in told.iter().filter(|key| **key < format!("{TOLD}{today}")) {
                db.clear_state(scope, past).await?;
            }
            Ok(due.into_iter().filter(|entry| !entry.days.is_empty()).collect())
        };
        self.store.write(Lock::LookedUp, write).await
    }
}
