//! A clock that leaps ahead must erase nothing, and once it is set back, what was dated meanwhile
//! must not outrank all that is said for a year.

use crate::{
    Engine, Result,
    ports::{Level, Millis},
    store::{Db, scopes::ScopeId},
    time::DAY,
};

/// A smaller change is time passing, or a clock being put right.
const LEAP: Millis = 30 * DAY;
/// After a leap, retention waits this long for the clock to be corrected.
const DOUBT: Millis = 7 * DAY;

/// Keys of the store's state: the times before and after the last leap ahead.
const FROM: &str = "clock:leapt-from";
const TO: &str = "clock:leapt-to";
const STORE: ScopeId = ScopeId::NONE;

impl Engine {
    pub(super) async fn doubts_clock(&self, db: Db<'_>) -> Result<bool> {
        Ok(db.state(STORE, TO).await?.is_some_and(|leapt| (0..DOUBT).contains(&(self.now() - leapt))))
    }

    /// Moves the dates from `leapt_to` to `latest` back, in order, so that they end now. Says how many rows had one.
    async fn move_back(&self, db: Db<'_>, leapt_to: Millis, latest: Millis) -> Result<usize> {
        let (wrong, now) = (leapt_to - DAY..latest + DAY, self.now());
        let offset = latest - now + 1;
        let moved = |time: Millis| if wrong.contains(&time) { time - offset } else { time };
        let mut count = 0;
        for scope in db.every_scope().await? {
            count += db.move_dates(scope, &wrong, offset).await?;
            let mut memories = db.memories_dated(scope, &wrong).await?;
            for memory in &mut memories {
                memory.mentions.0.iter_mut().for_each(|mention| mention.0 = moved(mention.0));
                memory.mentions.0.sort_unstable();
                (memory.first_seen, memory.last_seen) = (moved(memory.first_seen), moved(memory.last_seen));
                memory.retired_at = memory.retired_at.map(moved);
                db.save_memory(memory).await?;
            }
            for memory in &memories {
                self.settle_subject(db, memory).await?;
            }
            count += memories.len();
        }
        db.move_dates(STORE, &wrong, offset).await?;
        db.clear_states(STORE, "clock:").await.map(|()| count)
    }

    /// Before any work. It costs nothing unless the clock has jumped, or this is the first look.
    pub(crate) async fn mind_clock(&self) -> Result<()> {
        let (now, before) = (self.now(), self.last_look.replace(Some(self.now())));
        if before.is_some_and(|before| (now - before).abs() < LEAP) {
            return Ok(());
        }
        let read =
            async |db: Db<'_>| Ok((db.last_capture().await?, db.state(STORE, FROM).await?, db.state(STORE, TO).await?));
        let (captured, from, to) = self.store.read(read).await?;
        let Some(latest) = before.max(captured).max(to).filter(|latest| (now - latest).abs() >= LEAP) else {
            return Ok(());
        };
        let days = (now - latest).abs() / DAY;
        let news = match from.zip(to) {
            _ if now > latest => {
                let note =
                    async |db: Db<'_>| db.set_state(STORE, FROM, latest).await.and(db.set_state(STORE, TO, now).await);
                self.store.write(note).await?;
                format!("the clock is {days} days ahead of where it was, so retention erases nothing for a week")
            }
            Some((from, to)) if (from - DAY..to).contains(&now) => {
                let count = self.store.write(async |db| self.move_back(db, to, latest).await).await?;
                format!("the clock was set back {days} days, and {count} dates from the meantime went with it")
            }
            _ => format!(
                "the clock is {days} days behind the store's dates; until it is set, older facts win over newer ones"
            ),
        };
        // A store that was merely not used for a while is no fault.
        self.log.write(if before.is_none() && now > latest { Level::Info } else { Level::Warn }, &news);
        Ok(())
    }
}
