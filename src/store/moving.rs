//! Copying a SQLite store to a server row by row. Ids stay, so links, vectors and sync's mappings do too.

use super::{Db, Store, db::params, index::Passage};
use crate::{
    Code, Error, Result,
    model::{
        id,
        ports::Cell,
        row::{Record, record},
        scope::ScopeId,
    },
};

/// In the order in which they are copied.
pub const WITH_IDS: [&str; 11] =
    ["scope", "session", "message", "memory", "node", "episode", "passage", "vector", "outbox", "injection", "sync"];
/// With the columns of their keys. A run that resumes copies these anew.
pub const OTHERS: [(&str, &str); 10] = [
    ("link", "scope, origin, kind, target, via"),
    ("hint", "scope, message, first_byte, thread"),
    ("tombstone", "scope, digest"),
    ("working", "scope, chat, key"),
    ("undo", "scope, memory"),
    ("injected", "scope, injection, place"),
    ("latency", "day, scope, name, bucket"),
    ("request", "sent_at"),
    ("state", "scope, key"),
    ("job", "scope, kind"),
];

/// Keys of the target's state, which are not copied. Each holds the source's [`Db::content_digest`].
pub const UNDER_WAY: &str = "migration:under-way";
pub const DONE: &str = "migration:done";

const ROWS: usize = 1_000;
const CHARS: i64 = 4_000_000;

/// All but the keys above.
fn rows_of(table: &str) -> String {
    format!("{table} WHERE {}", if table == "state" { "key NOT LIKE 'migration:%'" } else { "1 = 1" })
}

record! {
    StoredVector { scope: ScopeId, passage: i64, space: i64, data: Vec<u8> }
}

impl Db<'_> {
    pub async fn count_rows(self, table: &str) -> Result<u64> {
        Ok(self.one::<usize>(&format!("SELECT count(*) FROM {}", rows_of(table)), &[]).await? as u64)
    }

    pub async fn last_id(self, table: &str) -> Result<i64> {
        self.one(&format!("SELECT coalesce(max(id), 0) FROM {table}"), &[]).await
    }

    /// It changes when something is added, corrected or erased.
    pub async fn content_digest(self) -> Result<i64> {
        let mut parts: Vec<String> = Vec::new();
        for table in ["session", "message", "memory", "node"] {
            parts.push(format!("{} {}", self.count_rows(table).await?, self.last_id(table).await?));
        }
        for sum in [
            "total(last_seen % 1000003 + pinned + importance + length(status) + length(metadata)) FROM memory",
            "total(set_at % 1000003) FROM working",
            "total(pending + length(remote_id)) FROM outbox",
            "count(*) FROM link",
        ] {
            parts.push(self.one::<f64>(&format!("SELECT {sum}"), &[]).await?.to_string());
        }
        Ok(i64::from_str_radix(&id::fingerprint(&[&parts.join(" ")])[..12], 16).unwrap_or_default())
    }

    pub async fn empty_table(self, table: &str) -> Result<()> {
        self.run(&format!("DELETE FROM {}", rows_of(table)), &[]).await
    }

    /// Of a copy that was never finished.
    pub async fn empty_copy(self) -> Result<()> {
        let tables = WITH_IDS.into_iter().chain(OTHERS.map(|(table, _)| table)).chain(["posting", "tally"]);
        self.run(&format!("TRUNCATE {} CASCADE", tables.collect::<Vec<_>>().join(", ")), &[]).await
    }

    async fn column_names(self, table: &str) -> Result<String> {
        Ok(self.all::<String>("SELECT name FROM pragma_table_info(?) ORDER BY cid", params![table]).await?.join(", "))
    }

    async fn insert_rows(self, table: &str, columns: &str, rows: &[Vec<Cell>]) -> Result<()> {
        let Some(first) = rows.first() else { return Ok(()) };
        let row = format!("({})", vec!["?"; first.len()].join(", "));
        let sql = format!("INSERT INTO {table} ({columns}) VALUES {}", vec![row; rows.len()].join(", "));
        self.run(&sql, &rows.concat()).await
    }

    /// Copies some of the rows that `target` lacks, and says how many. Without `vectors`, passages wait for new ones.
    pub async fn copy_after(self, target: Db<'_>, table: &str, vectors: bool) -> Result<usize> {
        let (columns, after) = (self.column_names(table).await?, target.last_id(table).await?);
        let mut limit = ROWS;
        if ["message", "memory"].contains(&table) {
            let sql = format!(
                "SELECT count(*) FROM (SELECT sum(length(text)) OVER (ORDER BY id) AS chars FROM
                   (SELECT id, text FROM {table} WHERE id > ? ORDER BY id LIMIT ?)) WHERE chars < ?"
            );
            limit = self.one::<usize>(&sql, params![after, ROWS, CHARS]).await?.max(1);
        }
        let page = |columns: &str| format!("SELECT {columns} FROM {table} t WHERE id > ? ORDER BY id LIMIT ?");
        let selected = match table {
            "vector" => format!("id, scope, passage, {}, x''", if vectors { "space" } else { "0" }),
            _ => columns.clone(),
        };
        let rows = self.0.query(&page(&selected), params![after, limit]).await?;
        target.insert_rows(table, &columns, &rows).await?;
        if table == "passage" {
            target.post(&self.all::<Passage>(&page(&Passage::columns("t")), params![after, limit]).await?).await?;
        }
        if table == "vector" && vectors {
            let stored: Vec<StoredVector> =
                self.all(&page("scope, passage, space, data"), params![after, limit]).await?;
            for StoredVector { scope, passage, space, data } in stored {
                target.put_embedding(scope, passage, space, &data).await?;
            }
        }
        Ok(rows.len())
    }

    /// Copies some rows of a table without ids, from the row `offset` on, and says how many.
    pub async fn copy_from(self, target: Db<'_>, (table, key): (&str, &str), offset: u64) -> Result<usize> {
        let columns = self.column_names(table).await?;
        let sql = format!("SELECT {columns} FROM {} ORDER BY {key} LIMIT ? OFFSET ?", rows_of(table));
        let rows =
            self.0.query(&sql, params![if table == "working" { ROWS / 10 } else { 4 * ROWS }, offset as i64]).await?;
        target.insert_rows(table, &columns, &rows).await.map(|()| rows.len())
    }

    /// Has `target` go on numbering where this store stopped, and builds what is quicker built last.
    pub async fn finish_copy(self, target: Db<'_>, vectors: bool) -> Result<()> {
        for table in WITH_IDS {
            let used: Option<i64> =
                self.first("SELECT seq FROM sqlite_sequence WHERE name = ?", params![table]).await?;
            let next = used.unwrap_or_default().max(self.last_id(table).await?) + 1;
            target.run("SELECT setval(pg_get_serial_sequence(?, 'id'), ?, false)", params![table, next]).await?;
        }
        let spaces: Vec<i64> = self.all("SELECT DISTINCT space FROM vector WHERE space > 0", &[]).await?;
        for space in spaces.into_iter().filter(|_| vectors) {
            target.index_space(space).await?;
        }
        target.analyse().await
    }

    pub(super) async fn is_half_copy(self) -> Result<bool> {
        Ok(self.state(ScopeId::NONE, UNDER_WAY).await?.is_some())
    }
}

impl Store {
    /// Takes the server for away while a copy to it is unfinished, since new rows would take the copy's ids.
    /// Gives the cause if so.
    pub async fn refuse_half_copy(&self) -> Result<Option<Error>> {
        if !self.is_server() || !self.read(async |db| db.is_half_copy().await).await? {
            return Ok(None);
        }
        let error = Error::new(Code::StoreUnavailable, "a copy to it is not finished; run `keepsake migrate` again");
        self.half_copy.replace(Some(error.clone()));
        self.note_outage(error.clone(), true);
        Ok(Some(error))
    }
}
