//! SQLite files other than the open store: its backups.

use super::{
    Db, Lock, Store,
    connection::{Connection, pace::Pace},
    db::params,
    migrations,
    steps::STEPS,
};
use crate::{
    Code, Error, Result,
    model::ports::{Cell, Clock, Files, Sql},
};
use std::rc::Rc;

fn require_store(files: &dyn Files, path: &str) -> Result<()> {
    let header = files.select(path, migrations::HEADER, &[])?;
    if !matches!(header.first().map(Vec::as_slice), Some(&[Cell::Int(version), Cell::Int(id), _]) if migrations::accept(version as usize, id, 1, STEPS.len())? > 0)
    {
        return Err(Error::new(Code::StoreDamaged, "the file is not a Keepsake store"));
    }
    Ok(())
}

/// Writes a database anew, on another thread. Readers go on meanwhile.
///
/// SQLite overwrites a row that is deleted, but not the copies that it may have left behind in moving it between pages.
pub async fn rewrite(files: &dyn Files, path: &str) -> Result<()> {
    files.run_apart(path, "PRAGMA fullfsync = ON; PRAGMA secure_delete = ON; VACUUM").await
}

/// Does one write on a copy, in place, and leaves it a single file again. `work` says whether it may have erased anything.
pub async fn change(
    files: &dyn Files,
    path: &str,
    clock: Rc<dyn Clock>,
    work: impl AsyncFnMut(Db) -> Result<bool>,
) -> Result<()> {
    require_store(files, path)?;
    let connection = Connection { pace: Some(Pace::new(clock.clone())), ..Connection::sqlite(files.open(path)?) };
    let store = Store::over(vec![connection], clock);
    let outcome = async {
        migrations::prepare(&store, STEPS).await?;
        if store.write(Lock::Store, work).await? {
            rewrite(files, path).await?;
        }
        store.outside_transaction(async |db| db.run("PRAGMA journal_mode = DELETE", &[]).await).await
    };
    let outcome = outcome.await;
    let close = async |db: Db<'_>| {
        db.0.sql.close();
        Ok(())
    };
    store.outside_transaction(close).await.and(outcome)
}

/// Fills the empty file `to` from one snapshot of `from`, without its free pages, and checks it.
pub async fn copy(files: &dyn Files, from: &str, to: &str) -> Result<()> {
    require_store(files, from)?;
    files.select_apart(from, "VACUUM INTO ?", params![to]).await?;
    match files.select_apart(to, "PRAGMA integrity_check(1)", &[]).await?.concat().pop() {
        Some(Cell::Text(fault)) if fault != "ok" => Err(Error::new(Code::StoreDamaged, fault)),
        _ => Ok(()),
    }
}

/// A value of the state of the store as a whole, as it stands in a copy; 0 if it has none.
pub fn state(files: &dyn Files, path: &str, key: &str) -> Result<i64> {
    let rows = files.select(path, "SELECT value FROM state WHERE scope = 0 AND key = ?", params![key])?;
    Ok(if let Some(Cell::Int(value)) = rows.concat().pop() { value } else { 0 })
}

/// Fails if another process has the store open, and leaves the connection closed.
pub async fn require_unused(sql: &dyn Sql) -> Result<()> {
    // Whoever has a store in WAL mode open holds a lock that this one needs.
    let locked = sql.query("PRAGMA locking_mode = EXCLUSIVE", &[]).await.and(sql.query("BEGIN EXCLUSIVE", &[]).await);
    sql.close();
    match locked {
        Err(Error { code: Code::StoreBusy, .. }) => Err(Error::new(
            Code::StoreBusy,
            "the store is in use, so nothing was changed; run `openclaw gateway stop` first",
        )),
        _ => Ok(()),
    }
}
