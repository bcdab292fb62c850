//! `migrate`: from SQLite to PostgreSQL.

use super::{Reply, shown};
use crate::{
    Code, Engine, Error, Result,
    config::Storage,
    store::{
        Db, Store,
        moving::{DONE, OTHERS, UNDER_WAY, WITH_IDS},
        scopes::ScopeId,
    },
};
use serde_json::{Value, json};

const STORE: ScopeId = ScopeId::NONE;

fn tables() -> impl Iterator<Item = &'static str> {
    WITH_IDS.into_iter().chain(OTHERS.map(|(table, _)| table))
}

impl Engine {
    /// Rows written beside a copy that is under way would take its ids.
    pub(crate) async fn refuse_half_copy(&self) -> Result<()> {
        if !self.store.is_server() || self.store.read(async |db| db.state(STORE, UNDER_WAY).await).await?.is_none() {
            return Ok(());
        }
        let error = Error::new(Code::StoreUnavailable, "a copy to it is not finished; run `keepsake migrate` again");
        self.store.note_outage(error.clone(), true);
        if self.settings.visitor.is_some() { Err(error) } else { Ok(()) }
    }
}

/// Gets the target ready, and says whether there is anything left to copy.
async fn claim(target: Db<'_>, digest: i64) -> Result<bool> {
    match (target.state(STORE, UNDER_WAY).await?, target.state(STORE, DONE).await?) {
        (_, Some(done)) if done == digest => return Ok(false),
        (Some(begun), _) if begun == digest => {}
        // The source has changed since, and what was copied may have been forgotten.
        (Some(_), _) => target.empty_copy().await?,
        _ if target.newest_ids().await? == (0, 0)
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

async fn copy(engine: &Engine, source: Db<'_>, target: &Store, total: u64) -> Result<()> {
    let (vectors, mut done) = (target.takes_vectors() == Some(true), 0);
    for table in WITH_IDS {
        done += target.read(async |db| db.count_rows(table).await).await?;
        while let copied @ 1.. = target.write(async |db| source.copy_after(db, table, vectors).await).await? {
            done += copied as u64;
            engine.terminal.progress("Copying", done, total);
        }
    }
    for table in OTHERS {
        target.write(async |db| db.empty_table(table.0).await).await?;
        let mut offset = 0;
        while let copied @ 1.. = target.write(async |db| source.copy_from(db, table, offset).await).await? {
            offset += copied as u64;
            engine.terminal.progress("Copying", done + offset, total);
        }
        done += offset;
    }
    target.write(async |db| source.finish_copy(db, vectors).await).await
}

async fn counts(db: Db<'_>) -> Result<Vec<u64>> {
    let mut counts = Vec::new();
    for table in tables() {
        counts.push(db.count_rows(table).await?);
    }
    Ok(counts)
}

pub async fn migrate(engine: &Engine, url: String) -> Result<Reply> {
    let mut storage = Storage {
        url: Some(url),
        pool_size: 1,
        statement_timeout_ms: 600_000,
        ..engine.settings.config.storage.clone()
    };
    storage
        .check()
        .ok()
        .filter(|()| storage.is_server())
        .ok_or_else(|| Error::input("--to takes a postgres:// URL"))?;
    engine.finish_work().await?;
    let target = engine.store.beside(&storage).await?;
    let run = async |source: Db<'_>| {
        let (digest, expected) = (source.content_digest().await?, counts(source).await?);
        let copies = target.write(async |db| claim(db, digest).await).await?;
        if copies {
            copy(engine, source, &target, expected.iter().sum()).await?;
            let found = target.read(async |db| counts(db).await).await?;
            if let Some((table, (expected, found))) =
                tables().zip(expected.iter().zip(found)).find(|(_, (a, b))| *a != b)
            {
                return Err(Error::internal(format!("the copy has {found} rows of {table}, and the store {expected}")));
            }
        }
        Ok((digest, expected, copies))
    };
    let (digest, rows, copied) = engine.store.read(run).await?;
    if engine.store.read(async |db| db.content_digest().await).await? != digest {
        return Err(Error::internal("the store changed while it was copied; stop the gateway, and run this again"));
    }
    let finish = async |db: Db<'_>| {
        db.clear_state(STORE, UNDER_WAY).await?;
        db.set_state(STORE, DONE, digest).await
    };
    target.write(finish).await?;

    let rows: Value = tables().zip(rows).collect();
    let (place, verb) =
        (shown(storage.address().unwrap_or_default()), if copied { "Copied" } else { "Already copied" });
    let lines = vec![
        format!(
            "{verb} {} messages and {} memories to {place}. The counts of all tables matched.",
            rows["message"], rows["memory"]
        ),
        "Now set storage.url and restart the gateway. keepsake.db and its backups are left as they are.".to_owned(),
    ];
    Ok(Reply::new(lines, json!({ "verified": true, "copied": copied, "rows": rows })))
}
