//! The store as a whole.

use super::diagnosis::lacks_pgvector;
use crate::{
    Engine, Result,
    exchange::transcripts::backfill::{self, Progress},
    model::{ports::Millis, records::selection::Selection},
    store::Db,
    upkeep::{backups, dream},
};

/// The long-running work.
pub struct Background {
    pub dream: dream::State,
    pub backfill: Backfill,
}

pub enum Backfill {
    /// Outside OpenClaw there are no transcripts.
    Unavailable,
    NotRun,
    Started(Progress),
}

impl Background {
    pub(super) async fn read(engine: &Engine, db: Db<'_>) -> Result<Self> {
        let dream = engine.dream().state(db).await?;
        let backfill = match engine.settings().host {
            None => Backfill::Unavailable,
            Some(_) => backfill::progress(db).await?.map_or(Backfill::NotRun, Backfill::Started),
        };
        Ok(Self { dream, backfill })
    }
}

/// The PostgreSQL server that holds the store.
pub struct Server<'a> {
    pub address: &'a str,
    pub lacks_pgvector: bool,
    /// What waits on disk to be sent to it.
    pub backlog: Option<String>,
}

pub fn server(engine: &Engine) -> Option<Server<'_>> {
    let address = engine.settings().config.storage.address()?;
    Some(Server { address, lacks_pgvector: lacks_pgvector(engine), backlog: engine.remember().backlog() })
}

/// Ordered by size.
#[derive(Eq, Ord, PartialEq, PartialOrd)]
pub struct ScopeSize {
    pub messages: i64,
    pub memories: i64,
    pub label: String,
}

pub struct Overview {
    pub last_backup: Option<Millis>,
    /// Those that hold anything, largest first.
    pub scopes: Vec<ScopeSize>,
    pub last_capture: Option<Millis>,
    pub background: Background,
}

async fn scope_sizes(db: Db<'_>) -> Result<Vec<ScopeSize>> {
    let mut sizes = Vec::new();
    for (id, scope) in db.keyed_scopes().await? {
        let messages = db.totals(&[id]).await?.messages;
        let memories = db.count_selected(&[id], Selection::default()).await? as i64;
        if messages > 0 || memories > 0 {
            sizes.push(ScopeSize { messages, memories, label: scope.label() });
        }
    }
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    Ok(sizes)
}

pub async fn read(engine: &Engine) -> Result<Overview> {
    let backups = backups::list(&engine.settings().dir, engine.files(), engine.now())?;
    let read = async |db: Db<'_>| {
        Ok(Overview {
            last_backup: backups.first().map(|backup| backup.taken_at),
            scopes: scope_sizes(db).await?,
            last_capture: db.last_capture().await?,
            background: Background::read(engine, db).await?,
        })
    };
    engine.store().read(read).await
}
