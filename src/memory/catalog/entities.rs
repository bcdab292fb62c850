//! Linking memories to entities, and walking from one entity to the next.

use super::{
    Catalog,
    asker::Asker,
    graph::{Graph, Walk},
    listed::CountedNode,
    view::View,
};
use crate::{
    Result,
    model::{
        id::Id,
        records::{link::Tie, node::Class},
    },
    store::{Db, Lock},
};

pub struct Neighbourhood {
    pub entity: CountedNode,
    pub graph: Graph,
}

impl Catalog {
    /// The id of a message stands for a note made from it.
    pub async fn link_entity(&self, asker: &Asker<'_>, entity: &str, memory: &str, label: &str) -> Result<Tie> {
        asker.access.writes()?;
        let write = async |db: Db<'_>| {
            let view = View::open_to_write(db, asker).await?;
            let entity = view.node(Class::Entity, entity).await?;
            let memory = self.remember.as_memory(db, view.item(memory).await?).await?;
            self.put_tie(db, Id::Memory(memory.id), label, &entity, None).await
        };
        self.store.write(Lock::LookedUp, write).await
    }

    /// See [`Walk`] for `depth` and `breadth`.
    pub async fn neighbourhood(
        &self,
        asker: &Asker<'_>,
        entity: &str,
        depth: usize,
        breadth: usize,
    ) -> Result<Neighbourhood> {
        let read = async |db: Db<'_>| {
            let view = View::open(db, asker).await?;
            let entity = view.count_node(view.node(Class::Entity, entity).await?).await?;
            let walk = Walk { scopes: &view.scopes, own_sessions: &view.own_sessions, depth, breadth };
            Ok(Neighbourhood { graph: walk.from(db, entity.node.clone()).await?, entity })
        };
        self.store.read(read).await
    }
}
