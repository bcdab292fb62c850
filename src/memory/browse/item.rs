//! One memory or message in full.

use super::{
    Browse,
    listing::{Fact, with_links},
    scopes::Scopes,
};
use crate::{
    Result,
    memory::facts::history::{History, history},
    model::{
        records::{item::Item, memory::Status, node::Node},
        scope::{Access, Scope},
    },
    store::Db,
};

pub struct Shown {
    pub item: Item,
    pub history: History,
    /// It is current, and has a copy in the shared scope.
    pub shared: bool,
}

/// `Shown`, with the links of the item and of its other versions.
pub struct Inspected {
    pub shown: Shown,
    pub scope: Scope,
    /// `None` for a message.
    pub fact: Option<Fact>,
    pub versions: Vec<Fact>,
}

pub struct Background {
    pub history: History,
    pub entities: Vec<Node>,
    /// It lies in the shared scope, or has a copy there.
    pub shared: bool,
}

async fn shown(db: Db<'_>, item: Item) -> Result<Shown> {
    let shared = match item.memory() {
        Some(memory) if memory.status == Status::Active => db.shared_copy(memory).await?.is_some(),
        _ => false,
    };
    Ok(Shown { history: history(db, &item).await?, item, shared })
}

impl Browse {
    pub async fn show(&self, access: &Access, id: &str) -> Result<Shown> {
        let read = async |db: Db<'_>| shown(db, db.item(&db.find_scopes(&access.reads()).await?, id).await?).await;
        self.store.read(read).await
    }

    pub async fn inspect(&self, id: &str) -> Result<Inspected> {
        let read = async |db: Db<'_>| {
            let shown = shown(db, db.item(&db.every_scope().await?, id).await?).await?;
            let scope = shown.item.scope();
            let fact = with_links(db, &[scope], Vec::from_iter(shown.item.memory().cloned())).await?.pop();
            let versions = with_links(db, &[scope], shown.history.versions.clone()).await?;
            Ok(Inspected { scope: db.scope(scope).await?, shown, fact, versions })
        };
        self.store.read(read).await
    }

    /// The item with this id. A shared copy stands for its original, which has the sources and takes the changes.
    pub async fn original(&self, scopes: &Scopes, id: &str) -> Result<Item> {
        let scopes = scopes.every();
        self.store.read(async |db| db.original(&scopes, db.item(&scopes, id).await?).await).await
    }

    pub async fn background(&self, item: &Item) -> Result<Background> {
        let read = async |db: Db<'_>| {
            let entities = db.nodes_of(&[item.scope()], item.id().memory().as_slice()).await?;
            let shared = match item.memory() {
                Some(memory) => db.scope(memory.scope).await?.is_shared() || db.shared_copy(memory).await?.is_some(),
                None => false,
            };
            let history = history(db, item).await?;
            Ok(Background { history, entities: entities.into_values().flatten().collect(), shared })
        };
        self.store.read(read).await
    }
}
