//! Copying the SQLite store to PostgreSQL. A copy that was interrupted is resumed.

use super::Upkeep;
use crate::{
    Error, Result,
    config::Storage,
    model::{scope::ScopeId, terminal::Terminal},
    store::{
        Db, Lock, Store,
        moving::{DONE, OTHERS, UNDER_WAY, WITH_IDS},
        upkeep::NewestIds,
    },
};

const STORE: ScopeId = ScopeId::NONE;

pub struct Migrated {
    /// The server's, without a password.
    pub address: String,
    /// False if an earlier run had copied it all.
    pub copied: bool,
    pub tables: Vec<TableSize>,
}

pub struct TableSize {
    pub name: &'static str,
    pub rows: u64,
}

/// What one read of the source found and did.
struct Pass {
    digest: i64,
    rows: Vec<u64>,
    copied: bool,
}

fn tables() -> impl Iterator<Item = &'static str> {
    WITH_IDS.into_iter().chain(OTHERS.map(|(table, _)| table))
}

/// Gets the target ready, and says whether there is anything left to copy.
async fn claim(target: Db<'_>, digest: i64) -> Result<bool> {
    match (target.state(STORE, UNDER_WAY).await?, target.state(STORE, DONE).await?) {
        (_, Some(done)) if done == digest => return Ok(false),
        (Some(begun), _) if begun == digest => {}
        // The source has changed since, and what was copied may have been forgotten.
        (Some(_), _) => target.empty_copy().await?,
        _ if target.newest_ids().await? == NewestIds::default()
            && target.last_id("node").await? == 0
            && target.count_rows("working").await? == 0 =>
        {
            target.empty_copy().await?;
        }
        _ => {
            let message = "that database holds memories already, and nothing was changed. \
                           To add these to them, use `keepsake export` and `keepsake import`";
            return Err(Error::input(message));
        }
    }
    target.set_state(STORE, UNDER_WAY, digest).await.map(|()| true)
}

async fn copy(terminal: &Terminal, source: Db<'_>, target: &Store, total: u64) -> Result<()> {
    let (vectors, mut done) = (target.takes_vectors() == Some(true), 0);
    for table in WITH_IDS {
        done += target.read(async |db| db.count_rows(table).await).await?;
        while let copied @ 1.. =
            target.write(Lock::Store, async |db| source.copy_after(db, table, vectors).await).await?
        {
            done += copied as u64;
            terminal.progress("Copying", done, total);
        }
    }
    for table in OTHERS {
        target.write(Lock::Store, async |db| db.empty_table(table.0).await).await?;
        let mut offset = 0;
        while let copied @ 1.. = target.write(Lock::Store, async |db| source.copy_from(db, table, offset).await).await?
        {
            offset += copied as u64;
            terminal.progress("Copying", done + offset, total);
        }
        done += offset;
    }
    target.write(Lock::Store, async |db| source.finish_copy(db, vectors).await).await
}

async fn counts(db: Db<'_>) -> Result<Vec<u64>> {
    let mut counts = Vec::new();
    for table in tables() {
        counts.push(db.count_rows(table).await?);
    }
    Ok(counts)
}

impl Upkeep {
    async fn copy_and_count(&self, source: Db<'_>, target: &Store) -> Result<Pass> {
        let (digest, rows) = (source.content_digest().await?, counts(source).await?);
        let copied = target.write(Lock::Store, async |db| claim(db, digest).await).await?;
        if copied {
            copy(&self.terminal, source, target, rows.iter().sum()).await?;
            let found = target.read(async |db| counts(db).await).await?;
            if let Some((table, (expected, found))) = tables().zip(rows.iter().zip(found)).find(|(_, (a, b))| *a != b) {
                return Err(Error::internal(format!("the copy has {found} rows of {table}, and the store {expected}")));
            }
        }
        Ok(Pass { digest, rows, copied })
    }

    pub async fn migrate(&self, url: String) -> Result<Migrated> {
        let mut storage = Storage {
            url: Some(url),
            pool_size: 1,
            statement_timeout_ms: 600_000,
            ..self.settings.config.storage.clone()
        };
        if storage.check().is_err() || !storage.is_server() {
            return Err(Error::input("--to takes a postgres:// URL"));
        }
        self.finish_work().await?;
        let target = self.store.beside(&storage).await?;
        let Pass { digest, rows, copied } = self.store.read(async |db| self.copy_and_count(db, &target).await).await?;
        if self.store.read(async |db| db.content_digest().await).await? != digest {
            return Err(Error::internal("the store changed while it was copied; stop the gateway, and run this again"));
        }
        let finish = async |db: Db<'_>| {
            db.clear_state(STORE, UNDER_WAY).await?;
            db.set_state(STORE, DONE, digest).await
        };
        target.write(Lock::Store, finish).await?;
        let tables = tables().zip(rows).map(|(name, rows)| TableSize { name, rows }).collect();
        Ok(Migrated { address: storage.address().unwrap_or_default().to_owned(), copied, tables })
    }
}
