//! Bringing a SQLite file's schema up to date.

use super::{
    Db, Lock, Store,
    steps::{Step, not_newer},
};
use crate::{Code, Error, Result, model::row::record};

/// "Keep" in ASCII.
const APPLICATION_ID: i64 = 0x4b65_6570;

const PRAGMAS: [&str; 6] = [
    // On macOS, a plain sync leaves a write in the drive's cache.
    "PRAGMA fullfsync = ON",
    "PRAGMA journal_mode = WAL",
    "PRAGMA synchronous = FULL",
    // Overwrites what is deleted, so that forgetting reaches the bytes.
    "PRAGMA secure_delete = ON",
    "PRAGMA temp_store = MEMORY",
    "PRAGMA cache_size = -16000",
];

pub const HEADER: &str = "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
                          FROM pragma_user_version, pragma_application_id";

record! {
    Header { version: usize, application: i64, tables: i64 }
}

async fn version(db: Db<'_>, latest: usize) -> Result<usize> {
    let Header { version, application, tables } = db.one(HEADER, &[]).await?;
    accept(version, application, tables, latest)
}

/// The store's version, if it is ours and not from the future.
pub fn accept(version: usize, application: i64, tables: i64, latest: usize) -> Result<usize> {
    if application != APPLICATION_ID && tables > 0 {
        return Err(Error::new(Code::StoreDamaged, "the file is a database, but not a Keepsake store"));
    }
    not_newer(version, latest)
}

pub async fn prepare(store: &Store, steps: &[Step]) -> Result<()> {
    // First of all, since even setting a pragma may write to the file.
    let found = store.outside_transaction(async |db| version(db, steps.len()).await).await?;
    for pragma in PRAGMAS {
        store.outside_transaction(async |db| db.run(pragma, &[]).await).await?;
    }
    if found == steps.len() {
        return Ok(());
    }
    store
        .write(Lock::Schema, async |db| {
            // Another process may have got here first.
            for step in &steps[version(db, steps.len()).await?..] {
                for statement in step.sqlite.split(";\n").filter(|statement| !statement.trim().is_empty()) {
                    db.run(statement, &[]).await?;
                }
            }
            db.run(&format!("PRAGMA application_id = {APPLICATION_ID}"), &[]).await?;
            db.run(&format!("PRAGMA user_version = {}", steps.len()), &[]).await
        })
        .await
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{
        connection::Connection,
        samples::{InMemory, Still},
    };
    use futures_executor::block_on;
    use std::rc::Rc;

    const FIRST: Step = step("CREATE TABLE pet (legs INTEGER);\nINSERT INTO pet VALUES (4);\n");
    const SECOND: Step = step("ALTER TABLE pet ADD tails INTEGER;\nUPDATE pet SET tails = 1, legs = legs + 2;\n");

    const fn step(sqlite: &'static str) -> Step {
        Step { sqlite, postgres: "" }
    }

    fn at_first_version() -> Store {
        let store = Store::over(vec![Connection::sqlite(InMemory::open())], Rc::new(Still));
        block_on(prepare(&store, &[FIRST])).unwrap();
        store
    }

    /// The version, the legs and the number of columns.
    fn state(store: &Store) -> (i64, (i64, i64)) {
        let sql =
            "SELECT user_version, legs, (SELECT count(*) FROM pragma_table_info('pet')) FROM pragma_user_version, pet";
        block_on(store.read(async |db| db.one(sql, &[]).await)).unwrap()
    }

    #[test]
    fn each_step_runs_once_and_keeps_the_rows() {
        let store = at_first_version();
        for _ in 0..2 {
            block_on(prepare(&store, &[FIRST, SECOND])).unwrap();
            assert_eq!(state(&store), (2, (6, 2)));
        }
        assert_eq!(block_on(prepare(&store, &[FIRST])).unwrap_err().code, Code::StoreNewer);
    }

    #[test]
    fn a_sync_goes_through_the_drives_cache() {
        let store = at_first_version();
        assert_eq!(block_on(store.read(async |db| db.one::<i64>("PRAGMA fullfsync", &[]).await)).unwrap(), 1);
    }

    #[test]
    fn a_step_that_fails_is_reported_and_changes_nothing() {
        let store = at_first_version();
        let broken = step("ALTER TABLE pet ADD tails INTEGER;\nUPDATE nowhere SET legs = 0;\n");
        assert!(block_on(prepare(&store, &[FIRST, broken])).is_err());
        assert_eq!(state(&store), (1, (4, 1)));
    }
}
