//! Values for the task in hand. They last until they expire, or their chat is reset or deleted.

use super::{Values, check_label};
use crate::{
    Error, Result,
    memory::sessions::check_name,
    model::{
        ports::Millis,
        records::{job::JobKind, working::Working},
        row::Json,
        scope::{Access, ScopeId},
        time::{DAY, SECOND},
    },
    store::{Db, Lock},
};
use serde_json::Value;

const LONGEST: Millis = 36_500 * DAY;

pub fn expiry(now: Millis, seconds: f64) -> Result<Millis> {
    match (seconds * SECOND as f64).ceil() as Millis {
        span @ 1..=LONGEST => Ok(now + span),
        _ => Err(Error::input("it must be above 0 and at most 100 years")),
    }
}

impl Values {
    pub async fn set_working(
        &self,
        access: &Access,
        chat: &str,
        key: &str,
        value: Value,
        expires_at: Option<Millis>,
    ) -> Result<Working> {
        check_name(chat)?;
        let (home, value) = (access.writes()?, Json(self.admit_value(key, value)?));
        let entry = Working { key: key.to_owned(), set_at: self.clock.now(), expires_at, value };
        self.store
            .write(Lock::LookedUp, async |db| db.put_working(db.ensure_scope(home).await?, chat, &entry).await)
            .await?;
        Ok(entry)
    }

    pub async fn get_working(&self, access: &Access, chat: &str, key: &str) -> Result<Option<Working>> {
        check_name(chat)?;
        check_label("key", key)?;
        self.store.read_home(access, async |db, scope| db.working_value(scope, chat, key, self.clock.now()).await).await
    }

    pub async fn list_working(&self, access: &Access, chat: &str) -> Result<Vec<Working>> {
        check_name(chat)?;
        self.store.read_home(access, async |db, scope| db.working_values(scope, chat, self.clock.now()).await).await
    }

    /// Says whether there was such a value.
    pub async fn delete_working(&self, access: &Access, chat: &str, key: &str) -> Result<bool> {
        check_name(chat)?;
        check_label("key", key)?;
        let home = access.writes()?;
        let write = async |db: Db<'_>| {
            let Some(scope) = db.find_scope(home).await? else { return Ok(false) };
            let found = db.working_value(scope, chat, key, self.clock.now()).await?.is_some();
            db.erase_working(scope, chat, key).await?;
            db.enqueue(ScopeId::NONE, JobKind::Scrub, self.clock.now()).await?;
            Ok(found)
        };
        self.store.write(Lock::LookedUp, write).await
    }
}
