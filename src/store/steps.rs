//! The schema, as the steps from each format to the next. A released step never changes.

use crate::{Code, Error, Result};

/// One step, spelt for each kind of database. With both in one value, neither can be left out.
pub struct Step {
    pub sqlite: &'static str,
    pub postgres: &'static str,
}

pub const STEPS: &[Step] = &[
    Step { sqlite: include_str!("schema/1.sql"), postgres: include_str!("schema/1.postgres.sql") },
    Step { sqlite: include_str!("schema/2.sql"), postgres: include_str!("schema/2.postgres.sql") },
    Step { sqlite: include_str!("schema/3.sql"), postgres: include_str!("schema/3.postgres.sql") },
    Step { sqlite: include_str!("schema/4.sql"), postgres: include_str!("schema/4.postgres.sql") },
    Step { sqlite: include_str!("schema/5.sql"), postgres: include_str!("schema/5.postgres.sql") },
];

pub fn not_newer(version: usize, latest: usize) -> Result<usize> {
    if version > latest {
        let message = format!("the store has format {version}, and this version of Keepsake reads up to {latest}");
        return Err(Error::new(Code::StoreNewer, message));
    }
    Ok(version)
}
