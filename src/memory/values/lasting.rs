//! Long-term values. Each version is a fact whose subject is the key, so search, history and
//! retention treat it like any other.

use super::{Values, check_label, plain};
use crate::{
    Result,
    memory::catalog::Asker,
    model::{
        id::Id,
        ports::Millis,
        records::{
            item::Item,
            memory::{Memory, Origin, Span, Status, VALUES},
        },
        scope::Access,
        screened::Screened,
        sorting::sort_by_key,
    },
    store::{Db, Lock},
};
use language::claim::Kind;
use serde_json::Value;

fn current(versions: &[Memory]) -> Option<&Memory> {
    versions.iter().find(|version| version.status == Status::Active)
}

fn value(version: &Memory) -> Value {
    version.value.as_deref().and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
}

/// One value that a key has been given.
pub struct Version {
    pub id: Id,
    pub key: String,
    pub value: Value,
    pub category: Option<String>,
    pub set_at: Millis,
    /// It holds now.
    pub is_active: bool,
    /// It holds now, and was copied from a tool's output.
    pub is_untrusted: bool,
    /// When each of the key's values held, oldest first; only if that was asked for.
    pub history: Option<Vec<Period>>,
}

pub struct Period {
    pub value: Value,
    pub from: Millis,
    pub to: Option<Millis>,
}

fn is_untrusted(version: &Memory) -> bool {
    version.status == Status::Active && version.origin == Origin::Tool
}

impl Version {
    fn of(memory: &Memory) -> Self {
        Self {
            id: Id::Memory(memory.id),
            key: memory.subject.clone(),
            value: value(memory),
            category: memory.category.clone(),
            set_at: memory.last_seen,
            is_active: memory.status == Status::Active,
            is_untrusted: is_untrusted(memory),
            history: None,
        }
    }
}

fn periods(versions: &[Memory]) -> Vec<Period> {
    let mut periods = Vec::new();
    for version in versions {
        periods.extend(version.validity.0.iter().map(|&Span { from, to }| Period { value: value(version), from, to }));
    }
    sort_by_key(&mut periods, |period| (period.from, period.to));
    periods
}

/// The model, unless it took the key or the value from what another tool returned.
pub fn origin(asker: &Asker, key: &str, value: &Value) -> Origin {
    if asker.quotes_tool(key) || asker.quotes_tool(&plain(value)) { Origin::Tool } else { Origin::Assistant }
}

impl Values {
    /// Gives the new version, which is pending if its `origin` is less trusted than that of the one before.
    pub async fn set_value(
        &self,
        access: &Access,
        key: &str,
        value: Value,
        category: Option<&str>,
        origin: Origin,
    ) -> Result<Version> {
        let (home, value) = (access.writes()?, self.admit_value(key, value)?);
        category.map_or(Ok(()), |category| self.admit_label("category", category))?;
        let text = Screened::new(&self.screen, key).reworded(format!("{key}: {}", plain(&value)));
        let write = async |db: Db<'_>| {
            let scope = db.ensure_scope(home).await?;
            let versions = db.unsuperseded_on(scope, VALUES, key).await?;
            // The last one set must win, within one millisecond too, or after the clock was put back.
            let at = db.last_seen_on(scope, VALUES, key).await?.map_or(0, |last| last + 1).max(self.clock.now());
            let category = category.map(str::to_owned).or_else(|| current(&versions)?.category.clone());
            let mut version = Memory {
                about: VALUES.to_owned(),
                subject: key.to_owned(),
                value: Some(value.to_string()),
                keys: category.clone().unwrap_or_default(),
                category,
                stored: true,
                sender: access.caller.sender.clone(),
                ..Memory::new(scope, Kind::Fact, origin, text.clone(), at)
            };
            version.identify(home.key(), "");
            Ok(Version::of(&self.facts.reconcile(db, version, None).await?.memory))
        };
        self.store.write(Lock::LookedUp, write).await
    }

    /// The version that holds now.
    pub async fn get_value(&self, access: &Access, key: &str, with_history: bool) -> Result<Option<Version>> {
        check_label("key", key)?;
        let read = async |db: Db<'_>, scope| match with_history {
            true => db.memories_on(scope, VALUES, &[key]).await,
            false => db.unsuperseded_on(scope, VALUES, key).await,
        };
        let versions = self.store.read_home(access, read).await?;
        Ok(current(&versions).map(|version| Version {
            is_untrusted: versions.iter().any(is_untrusted),
            history: with_history.then(|| periods(&versions)),
            ..Version::of(version)
        }))
    }

    pub async fn list_values(&self, access: &Access, category: Option<&str>) -> Result<Vec<Version>> {
        category.map_or(Ok(()), |category| check_label("category", category))?;
        let found =
            self.store.read_home(access, async |db, scope| db.current_values(scope, VALUES, category).await).await?;
        Ok(found.iter().map(Version::of).collect())
    }

    /// Erases every version, and says whether there was any.
    pub async fn delete_value(&self, access: &Access, key: &str) -> Result<bool> {
        check_label("key", key)?;
        let home = access.writes()?;
        let write = async |db: Db<'_>| {
            let Some(scope) = db.find_scope(home).await? else { return Ok(false) };
            let versions: Vec<Item> =
                db.memories_on(scope, VALUES, &[key]).await?.into_iter().map(Item::Memory).collect();
            self.forget.erase(db, versions.iter()).await?;
            Ok(!versions.is_empty())
        };
        self.store.write(Lock::LookedUp, write).await
    }
}
