//! What has yet to reach the remote service, and what it is called there. A pair holds ids and digests
//! only: what is sent is read from the row at that moment, so forgetting a row leaves nothing to send.

use super::{
    Db,
    db::{IN_LIST, Json, Record, list, params, record, word_enum},
    scopes::ScopeId,
};
use crate::{
    Result,
    id::Id,
    ports::Millis,
    sync::{Agreed, Progress},
    time::DAY,
};

word_enum! {
    /// The service's collections.
    Route {
        Memory = "memory",
        Decision = "decision",
        Pattern = "pattern",
        Entity = "entity",
        Project = "project",
        Session = "session",
    }
}

word_enum! {
    Stage {
        Live = "live",
        /// A listing lacked it, and the service has yet to confirm that it is deleted.
        Suspect = "suspect",
        /// The pair stays, so that a pull cannot bring the row back.
        Gone = "gone",
        /// As `Gone`, but our deletion was answered by 404, which a proxy may give too.
        Missed = "missed",
    }
}

/// In `seen`: the pair was made under another key or address.
pub const UNVERIFIED: i64 = -1;

record! {
    /// A row has several pairs if the service holds it several times.
    Pair {
        id: i64,
        scope: ScopeId,
        item: Id,
        /// Known from the first attempt on.
        route: Option<Route>,
        remote_id: Option<String>,
        /// Sent along with the row, to find it by if the reply is lost.
        tag: Option<String>,
        stage: Stage,
        /// The two sides may differ.
        pending: bool,
        /// The service may or may not have it. It is not sent again until a look that began after `due_at` has failed to find it.
        doubted: bool,
        /// With a refusal, when that came.
        due_at: Millis,
        attempts: i64,
        /// The last round of listing in which the service was known to have it.
        seen: i64,
        refusal: Option<String>,
        agreed: Json<Agreed>,
    }
}

/// For each table, the row with the id 0, and the condition on those that go out.
const TABLES: [(&str, Id, &str); 3] = [
    (
        "session",
        Id::Session(0),
        "t.scope > 0 AND t.parent IS NULL AND t.key NOT LIKE 'past:%' AND coalesce(t.end_reason, '') <> 'past'",
    ),
    ("node", Id::Node(0), "t.stored = 1 AND t.class <> 'agent'"),
    (
        "memory",
        Id::Memory(0),
        "t.status <> 'revised' AND (t.stored = 1 OR (t.kind <> 'note' AND t.status IN ('active', 'pending_clarification')))",
    ),
];

/// Adds a pair for each row that goes out, meets `condition` and has none.
fn pairing((table, zero, goes_out): (&str, Id, &str), condition: &str) -> String {
    let item = format!("t.id * 4 + {}", zero.packed());
    format!(
        "INSERT INTO outbox (scope, item) SELECT t.scope, {item} FROM {table} t WHERE {goes_out} AND {condition}
           AND NOT EXISTS (SELECT 1 FROM outbox o WHERE o.scope = t.scope AND o.item = {item}) ORDER BY t.id"
    )
}

fn select(condition: &str) -> String {
    format!("SELECT {} FROM outbox o WHERE {condition}", Pair::columns("o"))
}

/// The pairs that need a request of their own. The parameter lists the routes where a search settles a doubt.
fn waiting() -> String {
    format!("pending = 1 AND (doubted = 0 OR route {IN_LIST})")
}

impl Db<'_> {
    /// Notes that a row was added, changed, tied to another or erased. It does nothing until sync has been on once.
    pub async fn changed(self, scope: ScopeId, row: Id) -> Result<()> {
        if self.first::<i64>("SELECT id FROM sync", &[]).await?.is_none() {
            return Ok(());
        }
        let sql = "UPDATE outbox SET pending = 1, refusal = NULL WHERE scope = ? AND item = ? AND stage IN ('live', 'suspect')";
        self.run(sql, params![scope, row]).await?;
        self.offer(scope, row).await
    }

    /// As [`Self::changed`], for a row that is the same as before if it has a pair.
    pub(super) async fn offer(self, scope: ScopeId, row: Id) -> Result<()> {
        let Some(&table) = TABLES.iter().find(|(_, zero, _)| zero.packed() == row.packed() & 3) else { return Ok(()) };
        let sql = pairing(table, "t.scope = ? AND t.id = ? AND EXISTS (SELECT 1 FROM sync)");
        self.run(&sql, params![scope, row.packed() >> 2]).await
    }

    /// Offers what was stored before sync was first on. Chats that are over are not worth a request.
    pub async fn offer_all(self) -> Result<()> {
        for (table, condition) in
            TABLES.into_iter().zip(["(t.ended_at IS NULL OR t.key LIKE 'work:%')", "1 = 1", "1 = 1"])
        {
            self.run(&pairing(table, condition), &[]).await?;
        }
        Ok(())
    }

    /// Lets a row be erased here alone, if another client wrote it.
    pub async fn leave_to_others(self, scope: ScopeId, row: Id) -> Result<()> {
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

    pub async fn pair(self, id: i64) -> Result<Option<Pair>> {
        self.first(&select("id = ?"), params![id]).await
    }

    pub async fn pairs_of(self, scope: ScopeId, row: Id) -> Result<Vec<Pair>> {
        self.all(&select("scope = ? AND item = ? ORDER BY id"), params![scope, row]).await
    }

    pub async fn pair_by_remote_id(self, route: Route, remote_id: &str) -> Result<Option<Pair>> {
        self.first(&select("remote_id = ? AND route = ?"), params![remote_id, route]).await
    }

    pub async fn pair_by_tag(self, route: Route, tag: &str) -> Result<Option<Pair>> {
        self.first(&select("tag = ? AND route = ?"), params![tag, route]).await
    }

    pub async fn doubted_pairs(self, route: Route) -> Result<Vec<Pair>> {
        self.all(&select("doubted = 1 AND route = ?"), params![route]).await
    }

    /// Adds the pair if its id is 0.
    pub async fn save_pair(self, pair: &Pair) -> Result<()> {
        if pair.id == 0 { self.insert("outbox", pair).await.map(drop) } else { self.update("outbox", pair).await }
    }

    pub async fn drop_pair(self, pair: &Pair) -> Result<()> {
        self.run("DELETE FROM outbox WHERE id = ?", params![pair.id]).await
    }

    /// The pair whose turn it is. One that keeps failing goes behind the rest.
    pub async fn next_pair(self, searched: &[Route], now: Millis) -> Result<Option<Pair>> {
        let sql = select(&format!("{} AND (due_at <= ? OR due_at > ?) ORDER BY attempts, id LIMIT 1", waiting()));
        self.first(&sql, params![list(searched), now, now + DAY]).await
    }

    pub async fn next_pair_due(self, searched: &[Route]) -> Result<Option<Millis>> {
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
    pub async fn count_outbox(self) -> Result<(usize, usize)> {
        let sql = "SELECT (SELECT count(*) FROM outbox WHERE pending = 1 AND stage = 'live'),
                          (SELECT count(*) FROM outbox WHERE refusal IS NOT NULL)";
        self.one(sql, &[]).await
    }

    /// The write that has failed most often, and how often.
    pub async fn worst_pair(self) -> Result<Option<(Id, i64)>> {
        self.first("SELECT item, attempts FROM outbox WHERE pending = 1 ORDER BY attempts DESC LIMIT 1", &[]).await
    }

    /// Newest first.
    pub async fn refused_pairs(self, limit: usize) -> Result<Vec<Pair>> {
        self.all(&select("refusal IS NOT NULL ORDER BY due_at DESC LIMIT ?"), params![limit]).await
    }

    pub async fn sync_progress(self) -> Result<Progress> {
        let stored: Option<Json<Progress>> = self.first("SELECT progress FROM sync", &[]).await?;
        Ok(stored.map(|progress| progress.0).unwrap_or_default())
    }

    pub async fn save_sync_progress(self, progress: &Progress) -> Result<()> {
        let sql =
            "INSERT INTO sync (id, progress) VALUES (1, ?) ON CONFLICT (id) DO UPDATE SET progress = excluded.progress";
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
