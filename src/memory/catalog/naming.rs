//! Putting right who is who: renaming an entity, and making one of two.

use super::{Catalog, asker::Asker, listed::CountedNode, view::View};
use crate::{
    Error, Result,
    memory::{entities::linking::Linker, remember::fields},
    model::{
        id::Id,
        limits,
        records::node::{Class, Node},
    },
    store::{Db, Lock, tombstones::Erased},
};

/// Has `node` go by `names` too.
fn keep_names(node: &mut Node, names: impl IntoIterator<Item = String>) {
    let aliases = &mut node.detail.0.aliases;
    for name in names {
        if !aliases.contains(&name) {
            aliases.push(name);
        }
    }
    aliases.retain(|name| *name != node.name);
}

/// The entity with this id, or the only one with this name.
async fn one_entity(view: &View<'_>, name: &str) -> Result<Node> {
    let node = view.node(Class::Entity, name).await?;
    let namesake = view.db.node_by_key(view.home, &format!("{}\n2", Class::Entity.key(name))).await?;
    match namesake {
        Some(other) => Err(Error::input(format!(
            "several have that name; give an id, such as {} or {}",
            Id::Node(node.id),
            Id::Node(other.id)
        ))),
        None => Ok(node),
    }
}

impl Catalog {
    /// Its old name still finds it, since that is what earlier messages say.
    pub async fn rename_entity(&self, asker: &Asker<'_>, entity: &str, name: &str) -> Result<CountedNode> {
        asker.access.require_owner_in_groups()?;
        let name = fields::line(&self.screen, "name", name, &limits::LABEL)?;
        let write = async |db: Db<'_>| {
            let view = View::open_to_write(db, asker).await?;
            let (old, key) = (one_entity(&view, entity).await?, Class::Entity.key(&name));
            if let Some(other) = db.node_by_key(old.scope, &key).await?.filter(|other| other.id != old.id) {
                return Err(Error::input(format!(
                    "{} has that name already; if they are the same, merge them",
                    Id::Node(other.id)
                )));
            }
            let mut node = Node { name: name.clone(), key, updated_at: self.clock.now(), ..old.clone() };
            keep_names(&mut node, [old.name]);
            if node.key != old.key {
                // An earlier export must not bring it back under its old name.
                db.add_tombstone(old.scope, &Erased::Node(&old.key).digest()).await?;
            }
            db.save_node(&node).await?;
            Linker::open(db, node.scope).await?.link_all_of(&node).await?;
            view.count_node(node).await
        };
        self.store.write(Lock::LookedUp, write).await
    }

    /// `into` takes over the names, the mentions and the relations of `entity`, which goes.
    pub async fn merge_entities(&self, asker: &Asker<'_>, entity: &str, into: &str) -> Result<CountedNode> {
        asker.access.require_owner_in_groups()?;
        let write = async |db: Db<'_>| {
            let view = View::open_to_write(db, asker).await?;
            let (gone, mut kept) = (one_entity(&view, entity).await?, one_entity(&view, into).await?);
            if gone.id == kept.id {
                return Err(Error::input("those are the same entity"));
            }
            db.copy_links(&gone, &kept).await?;
            db.erase_node(&gone).await?;
            let detail = gone.detail.0;
            keep_names(&mut kept, [gone.name].into_iter().chain(detail.aliases));
            kept.detail.0.metadata = detail.metadata.into_iter().chain(kept.detail.0.metadata.clone()).collect();
            (kept.stored, kept.updated_at) = (kept.stored || gone.stored, self.clock.now());
            db.save_node(&kept).await?;
            Linker::open(db, kept.scope).await?.link_all_of(&kept).await?;
            view.count_node(kept).await
        };
        self.store.write(Lock::LookedUp, write).await
    }
}
