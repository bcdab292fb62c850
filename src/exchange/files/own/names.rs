//! The names by which the rows of an export refer to each other. Unlike ids, they hold in any store.

use super::columns::iso;
use crate::{
    Result,
    model::{id::Id, ports::Millis, scope::ScopeId},
    store::{Db, transfer::SessionMark},
};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

#[derive(Clone, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SessionName {
    pub key: String,
    #[serde(with = "iso")]
    pub started_at: Millis,
    /// How many sessions before it have the same key and start.
    #[serde(default)]
    pub nth: usize,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Name {
    /// By digest.
    Message(String),
    /// By fingerprint.
    Memory(String),
    /// By key.
    Node(String),
    Session(SessionName),
}

pub async fn of_sessions(
    db: Db<'_>,
    scope: ScopeId,
    rows: impl Iterator<Item = i64>,
) -> Result<HashMap<i64, SessionName>> {
    let names = db.session_names(scope, &rows.collect::<Vec<_>>()).await?.into_iter();
    Ok(names.map(|(row, SessionMark { key, started_at, nth })| (row, SessionName { key, started_at, nth })).collect())
}

pub async fn of(db: Db<'_>, scope: ScopeId, ids: &[Id]) -> Result<HashMap<Id, Name>> {
    let ends = || ids.iter().copied();
    let sessions = of_sessions(db, scope, ends().filter_map(Id::session)).await?;
    let mut names: HashMap<_, _> =
        sessions.into_iter().map(|(row, name)| (Id::Session(row), Name::Session(name))).collect();
    let mut add = async |id: fn(i64) -> Id, row: fn(Id) -> Option<i64>, name: fn(String) -> Name| {
        let found = db.names(scope, id, &ends().filter_map(row).collect::<Vec<_>>()).await;
        found.map(|found| names.extend(found.into_iter().map(|(row, key)| (id(row), name(key)))))
    };
    add(Id::Message, Id::message, Name::Message).await?;
    add(Id::Memory, Id::memory, Name::Memory).await?;
    add(Id::Node, Id::node, Name::Node).await?;
    Ok(names)
}

pub async fn find_session(db: Db<'_>, scope: ScopeId, name: Option<&SessionName>) -> Result<Option<i64>> {
    let Some(name) = name else { return Ok(None) };
    db.session_named(scope, &name.key, name.started_at, name.nth).await
}

pub async fn find(db: Db<'_>, scope: ScopeId, name: &Name) -> Result<Option<Id>> {
    match name {
        Name::Message(digest) => db.named(scope, Id::Message, digest).await,
        Name::Memory(fingerprint) => db.named(scope, Id::Memory, fingerprint).await,
        Name::Node(key) => db.named(scope, Id::Node, key).await,
        Name::Session(name) => Ok(find_session(db, scope, Some(name)).await?.map(Id::Session)),
    }
}
