//! What has yet to reach the remote service, and what it is called there. A mapping holds ids and digests
//! only: what is sent is read from the row at that moment, so forgetting a row leaves nothing to send.

use super::{
    Db, Lock,
    db::{IN_LIST, list, params},
};
use crate::{
    Result,
    model::{
        id::Id,
        ports::{Cell, Millis},
        records::outbox::{Mapping, Route, UNVERIFIED},
        row::{Json, Record, record},
        scope::ScopeId,
        time::DAY,
    },
};
use serde::{Serialize, de::DeserializeOwned};

/// A table whose rows are sent to the service.
#[derive(Clone, Copy)]
struct Table {
    name: &'static str,
    /// The id of its row 0.
    zero: Id,
    /// The condition on the rows that go out.
    goes_out: &'static str,
    /// Of those that were stored before sync was first on, the ones that are worth a request.
    backlog: &'static str,
}

const TABLES: [Table; 3] = [
    Table {
        name: "session",
        zero: Id::Session(0),
        goes_out: "t.scope > 0 AND t.parent IS NULL AND t.key NOT LIKE 'past:%' AND coalesce(t.end_reason, '') <> 'past'",
        backlog: "(t.ended_at IS NULL OR t.key LIKE 'work:%')",
    },
    Table { name: "node", zero: Id::Node(0), goes_out: "t.stored = 1 AND t.class <> 'agent'", backlog: "1 = 1" },
    Table {
        name: "memory",
        zero: Id::Memory(0),
        goes_out: "t.status <> 'revised' AND (t.stored = 1 OR (t.kind <> 'note' AND t.status IN ('active', 'pending_clarification')))",
        backlog: "1 = 1",
    },
];

/// Adds a mapping for each row that goes out, meets `condition` and has none.
fn add_mappings(Table { name: table, zero, goes_out, .. }: Table, condition: &str) -> String {
    let item = format!("t.id * 4 + {}", zero.packed());
    format!(
        "INSERT INTO outbox (scope, item) SELECT t.scope, {item} FROM {table} t WHERE {goes_out} AND {condition}
           AND NOT EXISTS (SELECT 1 FROM outbox o WHERE o.scope = t.scope AND o.item = {item}) ORDER BY t.id"
    )
}

fn select(condition: &str) -> String {
    format!("SELECT {} FROM outbox o WHERE {condition}", Mapping::columns("o"))
}

/// The mappings that need a request of their own. The parameter lists the routes where a search settles a doubt.
fn waiting() -> String {
    format!("pending = 1 AND (doubted = 0 OR route {IN_LIST})")
}

record! {
OutboxCounts { waiting: usize, refused: usize }
}

impl Db<'_> {
    async fn lock_for_sync(self, scope: ScopeId) -> Result<()> {
        self.lock(Lock::Sync).await?;
        self.lock(Lock::Scope(scope)).await
    }

    /// A write that finds a mapping goes on to its row, and so gets the lock of its scope.
    async fn find_mappings(self, condition: &str, params: &[Cell]) -> Result<Vec<Mapping>> {
        self.lock(Lock::Sync).await?;
        let found: Vec<Mapping> = self.all(&select(condition), params).await?;
        self.lock_scopes(found.iter().map(|mapping| mapping.scope)).await.map(|()| found)
    }

    async fn find_mapping(self, condition: &str, params: &[Cell]) -> Result<Option<Mapping>> {
        Ok(self.find_mappings(condition, params).await?.into_iter().next())
    }

    /// Whether sync has ever been on.
    pub(super) async fn has_synced(self) -> Result<bool> {
        if let Some(known) = self.0.known.borrow().has_synced {
            return Ok(known);
        }
        let found = self.first::<i64>("SELECT id FROM sync WHERE id = ?", params![1i64]).await?.is_some();
        self.0.known.borrow_mut().has_synced = Some(found);
        Ok(found)
    }

    /// Notes that a row was added, changed, tied to another or erased. It does nothing until sync has been on once.
    pub async fn changed(self, scope: ScopeId, row: Id) -> Result<()> {
        if !self.has_synced().await? {
            return Ok(());
        }
        self.lock_for_sync(scope).await?;
        let sql = "UPDATE outbox SET pending = 1, refusal = NULL WHERE scope = ? AND item = ? AND stage IN ('live', 'suspect')";
        self.run(sql, params![scope, row]).await?;
        self.offer(scope, row).await
    }

    /// As [`Self::changed`], for a row that is the same as before if it has a mapping.
    pub(super) async fn offer(self, scope: ScopeId, row: Id) -> Result<()> {
        let Some(&table) = TABLES.iter().find(|table| table.zero.packed() == row.packed() & 3) else { return Ok(()) };
        if !self.has_synced().await? {
            return Ok(());
        }
        self.lock_for_sync(scope).await?;
        let sql = add_mappings(table, "t.scope = ? AND t.id = ?");
        self.run(&sql, params![scope, row.packed() >> 2]).await
    }

    /// Offers what was stored before sync was first on.
    pub async fn offer_all(self) -> Result<()> {
        for table in TABLES {
            self.run(&add_mappings(table, table.backlog), &[]).await?;
        }
        Ok(())
    }

    /// Lets a row be erased here alone, if another client wrote it.
    pub async fn leave_to_others(self, scope: ScopeId, row: Id) -> Result<()> {
        self.lock_for_sync(scope).await?;
        let sql = "UPDATE outbox SET stage = 'gone', pending = 0, refusal = NULL
                   WHERE scope = ? AND item = ? AND tag IS NULL AND remote_id IS NOT NULL";
        self.run(sql, params![scope, row]).await
    }

    /// The row that the service knows by `remote_id`.
    pub async fn local_id(self, scopes: &[ScopeId], remote_id: &str) -> Result<Option<Id>> {
        let remote_id = remote_id.trim_matches(|c: char| !c.is_alphanumeric());
        let sql = format!("SELECT item FROM outbox WHERE remote_id IN (?, ?) AND remote_id <> '' AND scope {IN_LIST}");
        self.first(&sql, params![remote_id, remote_id.to_lowercase(), list(scopes)]).await
    }

    pub async fn mapping(self, id: i64) -> Result<Option<Mapping>> {
        self.find_mapping("id = ?", params![id]).await
    }

    pub async fn mappings_of(self, scope: ScopeId, row: Id) -> Result<Vec<Mapping>> {
        self.find_mappings("scope = ? AND item = ? ORDER BY id", params![scope, row]).await
    }

    pub async fn mapping_by_remote_id(self, route: Route, remote_id: &str) -> Result<Option<Mapping>> {
        self.find_mapping("remote_id = ? AND route = ?", params![remote_id, route]).await
    }

    pub async fn mapping_by_tag(self, route: Route, tag: &str) -> Result<Option<Mapping>> {
        self.find_mapping("tag = ? AND route = ?", params![tag, route]).await
    }

    pub async fn doubted_mappings(self, route: Route) -> Result<Vec<Mapping>> {
        self.find_mappings("doubted = 1 AND route = ?", params![route]).await
    }

    /// Adds the mapping if its id is 0.
    pub async fn save_mapping(self, mapping: &Mapping) -> Result<()> {
        if mapping.id == 0 {
            self.insert("outbox", mapping).await.map(drop)
        } else {
            self.update("outbox", mapping).await
        }
    }

    pub async fn drop_mapping(self, mapping: &Mapping) -> Result<()> {
        self.run("DELETE FROM outbox WHERE id = ?", params![mapping.id]).await
    }

    /// The mapping whose turn it is. One that keeps failing goes behind the rest.
    pub async fn next_mapping(self, searched: &[Route], now: Millis) -> Result<Option<Mapping>> {
        let condition = format!("{} AND (due_at <= ? OR due_at > ?) ORDER BY attempts, id LIMIT 1", waiting());
        self.find_mapping(&condition, params![list(searched), now, now + DAY]).await
    }

    pub async fn next_mapping_due(self, searched: &[Route]) -> Result<Option<Millis>> {
        self.one(&format!("SELECT min(due_at) FROM outbox WHERE {}", waiting()), &[list(searched)]).await
    }

    pub async fn first_doubt(self, route: Route) -> Result<Option<Millis>> {
        self.one("SELECT min(due_at) FROM outbox WHERE doubted = 1 AND route = ?", params![route]).await
    }

    /// Marks the memories that a whole round of listing did not show, and says how many.
    pub async fn suspect_unseen(self, round: i64) -> Result<usize> {
        let sql = "UPDATE outbox SET stage = 'suspect', pending = 1
                   WHERE route = 'memory' AND stage = 'live' AND remote_id IS NOT NULL AND seen < ? RETURNING id";
        Ok(self.all::<i64>(sql, params![round]).await?.len())
    }

    /// After a change of key or address, what the service lacks was never sent to it, rather than deleted there.
    pub async fn doubt_everything(self) -> Result<()> {
        self.run("UPDATE outbox SET seen = ?", params![UNVERIFIED]).await?;
        let sql = "UPDATE outbox SET pending = 1, refusal = NULL WHERE refusal IS NOT NULL AND stage = 'live'";
        self.run(sql, &[]).await?;
        let sql = "UPDATE outbox SET doubted = 1, pending = 1
                   WHERE stage = 'live' AND remote_id IS NOT NULL AND route NOT IN ('memory', 'session')";
        self.run(sql, &[]).await
    }

    /// How many writes wait, and how many were refused.
    pub async fn count_outbox(self) -> Result<OutboxCounts> {
        let sql = "SELECT (SELECT count(*) FROM outbox WHERE pending = 1 AND stage = 'live'),
                          (SELECT count(*) FROM outbox WHERE refusal IS NOT NULL)";
        self.one(sql, &[]).await
    }

    /// The write that has failed most often, and how often.
    pub async fn worst_mapping(self) -> Result<Option<(Id, i64)>> {
        self.first("SELECT item, attempts FROM outbox WHERE pending = 1 ORDER BY attempts DESC LIMIT 1", &[]).await
    }

    /// Newest first.
    pub async fn refused_mappings(self, limit: usize) -> Result<Vec<Mapping>> {
        self.find_mappings("refusal IS NOT NULL ORDER BY due_at DESC LIMIT ?", params![limit]).await
    }

    pub async fn sync_progress<T: DeserializeOwned + Default>(self) -> Result<T> {
        let stored: Option<Json<T>> = self.first("SELECT progress FROM sync", &[]).await?;
        Ok(stored.map(|progress| progress.0).unwrap_or_default())
    }

    pub async fn save_sync_progress(self, progress: &impl Serialize) -> Result<()> {
        let sql =
            "INSERT INTO sync (id, progress) VALUES (1, ?) ON CONFLICT (id) DO UPDATE SET progress = excluded.progress";
        self.0.known.borrow_mut().has_synced = Some(true);
        self.run(sql, params![Json(progress)]).await
    }

    pub async fn count_request(self, now: Millis) -> Result<()> {
        self.run("DELETE FROM request WHERE sent_at < ? OR sent_at > ?", params![now - 2 * DAY, now + DAY]).await?;
        self.run("INSERT INTO request (sent_at) VALUES (?)", params![now]).await
    }

    /// When the request was sent that is the `nth` from the last, counting from 1.
    pub async fn nth_last_request(self, nth: usize, until: Millis) -> Result<Option<Millis>> {
        let sql = "SELECT sent_at FROM request WHERE sent_at <= ? ORDER BY sent_at DESC LIMIT 1 OFFSET ?";
        self.first(sql, params![until, nth.saturating_sub(1)]).await
    }
}
