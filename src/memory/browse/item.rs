//! One memory or message in full.

use super::{
    Browse,
    listing::{Fact, with_links},
    scopes::Scopes,
};
use crate::{
    Result,
    memory::{
        corrections::{Offer, name_still_said, offers},
        facts::{
            conflicts::Conflict,
            history::{History, history, latest_history},
        },
        remember::{revision::correction_of, sharing::speaker_of_copy},
    },
    model::{
        id::Id,
        records::{
            item::Item,
            memory::{Memory, Status},
            node::Node,
        },
        scope::{Access, Scope},
    },
    store::Db,
};

/// How many of the latest versions of a memory its page lists.
pub const VERSIONS: usize = 30;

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
    /// Of a shared copy, the memory that it is a copy of. Of a message, what it has been corrected to.
    pub stands_for: Option<Memory>,
    pub conflict: Option<Conflict>,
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

    /// Those of `ids` that are still stored, in no order.
    pub async fn stored(&self, scopes: &Scopes, ids: &[Id]) -> Result<Vec<Item>> {
        self.store.read(async |db| db.items(&scopes.every(), ids).await).await
    }

    pub async fn item(&self, scopes: &Scopes, id: &str) -> Result<Item> {
        self.store.read(async |db| db.item(&scopes.every(), id).await).await
    }

    /// A shared copy stands for its original, which has the sources and takes the changes.
    pub async fn original(&self, scopes: &Scopes, item: &Item) -> Result<Item> {
        self.store.read(async |db| db.original(&scopes.every(), item.clone()).await).await
    }

    pub async fn background(&self, scopes: &Scopes, item: &Item) -> Result<Background> {
        let read = async |db: Db<'_>| {
            let entities = db.nodes_of(&[item.scope()], item.id().memory().as_slice()).await?;
            let (stands_for, conflict) = match item {
                Item::Message(message) => (correction_of(db, message).await?, None),
                Item::Memory(memory) => {
                    let original = db.original(&scopes.every(), item.clone()).await?.memory().cloned();
                    let conflict = if memory.is_outdated() { None } else { Conflict::on(db, memory).await? };
                    (original.filter(|original| original.id != memory.id), conflict)
                }
            };
            Ok(Background {
                history: latest_history(db, item, VERSIONS).await?,
                entities: entities.into_values().flatten().collect(),
                shared: !db.shared_among(item.id().memory().as_slice()).await?.is_empty(),
                stands_for,
                conflict,
            })
        };
        self.store.read(read).await
    }

    /// The memories that still have the words which its last correction took out of `memory`, and a name of
    /// those that messages still have.
    pub async fn offers(&self, memory: &Memory) -> Result<(Vec<Offer>, Option<String>)> {
        let read = async |db: Db<'_>| {
            let rows =
                Vec::from_iter(db.wordings_of(memory.scope, memory.id).await?.into_iter().filter_map(Id::memory));
            let wordings = db.memories(&[memory.scope], &rows).await?.into_iter();
            match wordings.filter(|it| it.status == Status::Revised).max_by_key(|it| it.id) {
                Some(earlier) => {
                    Ok((offers(db, &earlier, memory).await?, name_still_said(db, &earlier, memory).await?))
                }
                None => Ok(Default::default()),
            }
        };
        self.store.read(read).await
    }

    /// The memories that `wordings` are earlier wordings of.
    pub async fn corrections_of(&self, wordings: &[&Memory]) -> Result<Vec<Item>> {
        let read = async |db: Db<'_>| {
            let mut found = Vec::new();
            for Memory { scope, id, .. } in wordings {
                found
                    .extend(db.items(&[*scope], db.revised_into(*scope, *id).await?.map(Id::Memory).as_slice()).await?);
            }
            Ok(found)
        };
        self.store.read(read).await
    }

    /// Whom every chat would be told has said `memory`, were it shared.
    pub async fn speaker_if_shared(&self, memory: &Memory) -> Result<String> {
        self.store.read(async |db| speaker_of_copy(db, memory).await).await
    }
}
