//! Queries on the SQLite file that MemoryRelay's plugin keeps as its cache. It is only read.

use super::db::params;
use crate::{
    Result,
    model::{
        ports::{Cell, Files},
        row::FromCell,
    },
};
use serde_json::{Value, json};

pub struct RelayCache<'a> {
    pub files: &'a dyn Files,
    pub path: &'a str,
}

/// How many rows came from the service, and how many were sent to it.
pub struct AtService {
    pub pulled: usize,
    pub flushed: usize,
}

impl RelayCache<'_> {
    fn count(&self, rows: &str) -> Result<usize> {
        let found = self.files.select(self.path, &format!("SELECT count(*) FROM {rows}"), &[])?;
        Ok(found.into_iter().flatten().next().and_then(usize::from_cell).unwrap_or_default())
    }

    /// The host's own index has been kept under the same name.
    pub fn is_one(&self) -> Result<bool> {
        Ok(self.count("sqlite_master WHERE name IN ('cache_meta', 'session_buffer', 'memories')")? == 3
            && self.count("cache_meta WHERE key = 'schema_version' AND CAST(value AS TEXT) = '1'")? == 1)
    }

    pub fn left(&self) -> Result<AtService> {
        Ok(AtService { pulled: self.count("memories")?, flushed: self.count("session_buffer WHERE flushed <> 0")? })
    }

    /// A page of the rows that exist nowhere else, each with its id, in the shape of the service's memories.
    pub fn unflushed_after(&self, id: i64) -> Result<Vec<(i64, Value)>> {
        let sql =
            "SELECT id, replace(CAST(content AS TEXT), char(0), ''), CAST(metadata AS TEXT), CAST(created_at AS TEXT)
                   FROM session_buffer WHERE coalesce(flushed, 0) = 0 AND id > ? ORDER BY id LIMIT 200";
        let record = |row: Vec<Cell>| {
            let text = |column: usize| String::from_cell(row.get(column)?.clone());
            let id = i64::from_cell(row.first()?.clone())?;
            Some((id, json!({ "content": text(1), "metadata": text(2), "created_at": text(3) })))
        };
        Ok(self.files.select(self.path, sql, params![id.max(-1)])?.into_iter().filter_map(record).collect())
    }
}
