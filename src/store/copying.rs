//! SQLite files other than the open store: its backups.

use super::{db::params, migrations, steps::STEPS};
use crate::{
    Code, Error, Result,
    model::ports::{Cell, Files, Sql},
};

/// Fills the empty file `to` from one snapshot of `from`, without its free pages, and checks it.
pub async fn copy(files: &dyn Files, from: &str, to: &str) -> Result<()> {
    let header = files.select(from, migrations::HEADER, &[])?;
    if !matches!(header.first().map(Vec::as_slice), Some(&[Cell::Int(version), Cell::Int(id), _]) if migrations::accept(version as usize, id, 1, STEPS.len())? > 0)
    {
        return Err(Error::new(Code::StoreDamaged, "the file is not a Keepsake store"));
    }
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
