//! Long-term values. Each version is a fact whose subject is the key, so search, history and
//! retention treat it like any other.

use super::{check_label, plain};
use crate::{
    Engine, Result,
    id::Id,
    scope::Access,
    store::{
        Db,
        items::Item,
        memories::{Kind, Memory, Origin, Status},
    },
    time,
};
use serde_json::{Value, json};

/// Keeps keys apart from the subjects of extracted facts. No speaker's name starts with a space.
const ABOUT: &str = " values";

fn current(versions: &[Memory]) -> Option<&Memory> {
    versions.iter().find(|version| version.status == Status::Active)
}

fn value(version: &Memory) -> Value {
    version.value.as_deref().and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
}

pub fn describe(version: &Memory) -> Value {
    json!({
        "id": Id::Memory(version.id),
        "key": version.subject,
        "value": value(version),
        "category": version.category,
        "setAt": time::iso(version.last_seen),
    })
}

/// The one of a key's `versions` that holds now and, if wanted, when each of them held.
pub fn describe_current(versions: &[Memory], history: bool) -> Option<Value> {
    let mut described = describe(current(versions)?);
    if history {
        let mut spans: Vec<_> =
            versions.iter().flat_map(|version| version.validity.0.iter().map(move |span| (*span, version))).collect();
        spans.sort_by_key(|(span, _)| *span);
        let entries = spans.into_iter().map(
            |((from, to), version)| json!({ "value": value(version), "from": time::iso(from), "to": to.map(time::iso) }),
        );
        described["history"] = entries.collect();
    }
    Some(described)
}

impl Engine {
    /// Gives the new version, which is pending if its `origin` is less trusted than that of the one before.
    pub(crate) async fn set_value(
        &self,
        access: &Access,
        key: &str,
        value: Value,
        category: Option<&str>,
        origin: Origin,
    ) -> Result<Memory> {
        let (home, value) = (access.writes()?, self.admit_value(key, value)?);
        category.map_or(Ok(()), |category| self.admit_label("category", category))?;
        let write = async |db: Db<'_>| {
            let scope = db.ensure_scope(home).await?;
            let versions = db.memories_on(scope, ABOUT, &[key]).await?;
            // The last one set must win, within one millisecond too, or after the clock was put back.
            let at = versions.iter().map(|version| version.last_seen + 1).fold(self.now(), i64::max);
            let category = category.map(str::to_owned).or_else(|| current(&versions)?.category.clone());
            let mut version = Memory {
                about: ABOUT.to_owned(),
                subject: key.to_owned(),
                value: Some(value.to_string()),
                keys: category.clone().unwrap_or_default(),
                category,
                stored: true,
                sender: access.caller.sender.clone(),
                ..Memory::new(scope, Kind::Fact, origin, format!("{key}: {}", plain(&value)), at)
            };
            version.identify(home.key(), "");
            Ok(self.reconcile(db, version, None).await?.0)
        };
        self.store.write(write).await
    }

    /// Every version of a key.
    pub(crate) async fn get_value(&self, access: &Access, key: &str) -> Result<Vec<Memory>> {
        check_label("key", key)?;
        self.read_home(access, async |db, scope| db.memories_on(scope, ABOUT, &[key]).await).await
    }

    pub(crate) async fn list_values(&self, access: &Access, category: Option<&str>) -> Result<Vec<Memory>> {
        category.map_or(Ok(()), |category| check_label("category", category))?;
        self.read_home(access, async |db, scope| db.current_values(scope, ABOUT, category).await).await
    }

    /// Erases every version, and says whether there was any.
    pub(crate) async fn delete_value(&self, access: &Access, key: &str) -> Result<bool> {
        check_label("key", key)?;
        let home = access.writes()?;
        let write = async |db: Db<'_>| {
            let Some(scope) = db.find_scope(home).await? else { return Ok(false) };
            let versions: Vec<Item> =
                db.memories_on(scope, ABOUT, &[key]).await?.into_iter().map(Item::Memory).collect();
            self.erase(db, versions.iter()).await?;
            Ok(!versions.is_empty())
        };
        self.store.write(write).await
    }
}

impl Memory {
    pub fn is_value(&self) -> bool {
        self.about == ABOUT
    }
}
