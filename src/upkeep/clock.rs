//! Guards against a wrong clock. After a leap ahead, retention pauses. Once the clock is set back, so are the
//! dates from the meantime, which would otherwise outrank all that is said later.

use crate::{
    Result,
    memory::{facts::Facts, shared::Shared},
    model::{
        ports::{Clock, Level, Log, Millis},
        scope::ScopeId,
        time::DAY,
    },
    store::{Db, Lock, Store},
};
use std::rc::Rc;

/// A smaller change is time passing, or a clock being put right.
const LEAP: Millis = 30 * DAY;
/// After a leap, retention waits this long for the clock to be corrected.
const GRACE: Millis = 7 * DAY;

/// Keys of the store's state: the times before and after the last leap ahead.
const FROM: &str = "clock:leapt-from";
const TO: &str = "clock:leapt-to";
const STORE: ScopeId = ScopeId::NONE;

/// Notices when the clock jumps.
pub struct ClockWatch {
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    log: Rc<dyn Log>,
    facts: Rc<Facts>,
    /// The time when the clock was last looked at for a jump.
    last_look: std::cell::Cell<Option<Millis>>,
}

impl ClockWatch {
    pub fn new(shared: &Shared, facts: &Rc<Facts>) -> Self {
        Self {
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            log: shared.log.clone(),
            facts: facts.clone(),
            last_look: Default::default(),
        }
    }

    /// Whether the clock may still be corrected, so that nothing should be erased by it yet.
    pub(super) async fn leapt_recently(&self, db: Db<'_>) -> Result<bool> {
        Ok(db.state(STORE, TO).await?.is_some_and(|leapt| (0..GRACE).contains(&(self.clock.now() - leapt))))
    }

    /// Moves the dates from `leapt_to` to `latest` back, in order, so that they end now. Says how many rows had one.
    async fn move_back(&self, db: Db<'_>, leapt_to: Millis, latest: Millis) -> Result<usize> {
        let (wrong, now) = (leapt_to - DAY..latest + DAY, self.clock.now());
        let offset = latest - now + 1;
        let moved = |time: Millis| if wrong.contains(&time) { time - offset } else { time };
        let mut count = 0;
        for scope in db.every_scope().await? {
            count += db.move_dates(scope, &wrong, offset).await?;
            let mut memories = db.memories_dated(scope, &wrong).await?;
            for memory in &mut memories {
                memory.mentions.0.iter_mut().for_each(|mention| mention.at = moved(mention.at));
                memory.mentions.0.sort_unstable();
                (memory.first_seen, memory.last_seen) = (moved(memory.first_seen), moved(memory.last_seen));
                *memory = memory.clone().at(now);
                memory.retired_at = memory.retired_at.filter(|_| memory.is_outdated()).map(moved);
                db.save_memory(memory).await?;
            }
            for memory in &memories {
                self.facts.settle_subject(db, memory).await?;
            }
            count += memories.len();
        }
        db.move_dates(STORE, &wrong, offset).await?;
        db.clear_states(STORE, "clock:").await.map(|()| count)
    }

    /// To be called before any work. It costs nothing unless the clock has jumped, or this is the first look.
    pub async fn mind_clock(&self) -> Result<()> {
        let (now, before) = (self.clock.now(), self.last_look.replace(Some(self.clock.now())));
        if before.is_some_and(|before| (now - before).abs() < LEAP) {
            return Ok(());
        }
        let read =
            async |db: Db<'_>| Ok([db.last_capture().await?, db.state(STORE, FROM).await?, db.state(STORE, TO).await?]);
        let [captured, from, to] = self.store.read(read).await?;
        let Some(latest) = before.max(captured).max(to).filter(|latest| (now - latest).abs() >= LEAP) else {
            return Ok(());
        };
        let days = (now - latest).abs() / DAY;
        let line = match from.zip(to) {
            _ if now > latest => {
                let note =
                    async |db: Db<'_>| db.set_state(STORE, FROM, latest).await.and(db.set_state(STORE, TO, now).await);
                self.store.write(Lock::Store, note).await?;
                format!("the clock is {days} days ahead of where it was, so retention erases nothing for a week")
            }
            Some((from, to)) if (from - DAY..to).contains(&now) => {
                let count = self.store.write(Lock::Store, async |db| self.move_back(db, to, latest).await).await?;
                format!("the clock was set back {days} days, and {count} dates from the meantime went with it")
            }
            _ => format!(
                "the clock is {days} days behind the store's dates; until it is set, older facts win over newer ones"
            ),
        };
        // A store that was merely not used for a while is no fault.
        self.log.write(if before.is_none() && now > latest { Level::Info } else { Level::Warn }, &line);
        Ok(())
    }
}
