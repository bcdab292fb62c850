//! The register of agents. Each of the host's agents has its own memory, so only the asker's has figures.

use super::{
    Catalog,
    asker::Asker,
    listed::{CountedNode, Page},
    view::View,
};
use crate::{
    Code, Error, Result,
    model::{
        ports::Millis,
        records::{node::Class, selection::Sort},
    },
    store::Db,
};

pub struct Agent {
    pub identity: Identity,
    /// For the agent that asks.
    pub figures: Option<Figures>,
}

pub enum Identity {
    Registered(Box<CountedNode>),
    /// The agent that asks. Its name is its id.
    Unregistered {
        name: String,
        since: Millis,
    },
}

pub struct Figures {
    pub memories: usize,
    pub sessions: i64,
    pub projects: usize,
}

impl Agent {
    fn other(node: CountedNode) -> Self {
        Self { identity: Identity::Registered(node.into()), figures: None }
    }
}

impl Catalog {
    async fn current_agent(&self, view: &View<'_>) -> Result<Agent> {
        let (db, name) = (view.db, view.asker.agent());
        let identity = match db.node_by_key(view.home, &Class::Agent.key(&name)).await? {
            Some(node) => Identity::Registered(view.count_node(node).await?.into()),
            None => {
                Identity::Unregistered { name, since: db.first_activity(view.home).await?.unwrap_or(self.clock.now()) }
            }
        };
        let figures = Figures {
            memories: db.count_selected(&view.scopes, view.selection(Sort::Notes)).await?,
            sessions: db.count_sessions(&view.scopes).await?.all,
            projects: db.count_nodes(view.home, Class::Project).await?,
        };
        Ok(Agent { identity, figures: Some(figures) })
    }

    /// The other agents, newest first, and then the asker's.
    pub async fn agents(&self, asker: &Asker<'_>, limit: usize) -> Result<Page<Agent>> {
        let own_key = Class::Agent.key(&asker.agent());
        let read = async |db: Db<'_>| {
            let (view, mut entries) = (View::open(db, asker).await?, Vec::new());
            for node in db.list_nodes(view.home, Class::Agent, limit + 1, 0).await? {
                if node.key != own_key {
                    entries.push(Agent::other(view.count_node(node).await?));
                }
            }
            let current = self.current_agent(&view).await?;
            let unregistered = usize::from(matches!(current.identity, Identity::Unregistered { .. }));
            entries.push(current);
            entries.truncate(limit);
            Ok(Page { entries, offset: 0, total: db.count_nodes(view.home, Class::Agent).await? + unregistered })
        };
        self.store.read(read).await
    }

    /// The agent with this id or name.
    pub async fn agent(&self, asker: &Asker<'_>, id: &str) -> Result<Agent> {
        let own = asker.agent();
        let read = async |db: Db<'_>| {
            let view = View::open(db, asker).await?;
            match view.node(Class::Agent, id).await {
                Ok(node) if node.key != Class::Agent.key(&own) => return view.count_node(node).await.map(Agent::other),
                Ok(_) => {}
                Err(Error { code: Code::NotFound, .. }) if id.trim().eq_ignore_ascii_case(&own) => {}
                Err(error) => return Err(error),
            }
            self.current_agent(&view).await
        };
        self.store.read(read).await
    }
}
