//! The `link` table: which rows belong together.

use super::{
    Db,
    db::{IN_LIST, list, params},
    mentions::{ALIAS, MENTIONS, REFERS},
};
use crate::{
    Result,
    model::{
        id::Id,
        ports::Millis,
        records::link::{Derived, Source},
        scope::ScopeId,
    },
};
use language::cues::Cues;
use std::{
    collections::{BTreeSet, HashMap},
    ops::Range,
};

/// From a memory to a message that it came from.
pub const SOURCE: &str = "source";
/// From a memory to the one that it was merged into.
const MERGED: &str = "merged-into";
/// From an earlier wording to the memory that had it.
const REVISION: &str = "revision-of";
/// SQLite keeps a copy in memory of each page that one statement changes, and no request is heard meanwhile.
const FLAGGED_AT_ONCE: usize = 100;

pub(super) fn grouped<T>(rows: Vec<(Id, T)>) -> HashMap<Id, Vec<T>> {
    let mut groups = HashMap::<Id, Vec<T>>::new();
    rows.into_iter().for_each(|(id, row)| groups.entry(id).or_default().push(row));
    groups
}

impl Db<'_> {
    /// The link lasts only as long as the item `via`, if one is named.
    pub async fn link(self, scope: ScopeId, origin: Id, kind: &str, target: Id, via: Option<Id>) -> Result<()> {
        let sql = "INSERT INTO link VALUES (?, ?, ?, ?, ?, 0, 0, NULL) ON CONFLICT DO NOTHING";
        self.run(sql, params![scope, origin, kind, target, via.map_or(0, Id::packed)]).await
    }

    pub async fn link_source(self, scope: ScopeId, memory: i64, message: i64, evidence: Range<usize>) -> Result<()> {
        let sql = "INSERT INTO link VALUES (?, ?, ?, ?, 0, ?, ?, NULL) ON CONFLICT DO NOTHING";
        self.run(sql, params![scope, Id::Memory(memory), SOURCE, Id::Message(message), evidence.start, evidence.end])
            .await
    }

    /// The source messages of each of `memories`, newest first.
    pub async fn sources(self, scopes: &[ScopeId], memories: &[i64]) -> Result<HashMap<Id, Vec<Source>>> {
        let bytes = self.either("CAST(m.text AS BLOB)", "convert_to(m.text, 'UTF8')");
        let sql = format!(
            "SELECT DISTINCT l.origin, m.id, m.source, substr({bytes},
               CAST(l.first_byte + 1 AS INTEGER), CAST(l.end_byte - l.first_byte AS INTEGER)), m.said_at
             FROM link l JOIN message m ON m.id = l.target >> 2
             WHERE l.scope {IN_LIST} AND l.origin {IN_LIST} AND l.kind = ? ORDER BY m.said_at DESC, m.id DESC"
        );
        let origins = list(memories.iter().map(|&row| Id::Memory(row).packed()));
        Ok(grouped(self.all(&sql, params![list(scopes), origins, SOURCE]).await?))
    }

    /// The ids that the `most` latest source messages of each of `memories` were given to us with, newest first.
    /// Unlike [`Self::sources`], it takes no longer for a fact that was said a thousand times.
    pub async fn latest_source_ids(
        self,
        scopes: &[ScopeId],
        memories: &[i64],
        most: usize,
    ) -> Result<HashMap<Id, Vec<String>>> {
        let joined = self.joined("message");
        let sql = format!(
            "SELECT f.id, (SELECT {joined} FROM (SELECT target >> 2 AS message FROM link
               WHERE scope = f.scope AND origin = f.id * 4 + 1 AND kind = 'source' ORDER BY target DESC LIMIT ?) latest)
             FROM memory f WHERE +f.scope {IN_LIST} AND f.id {IN_LIST}"
        );
        let mut holders = HashMap::<i64, BTreeSet<i64>>::new();
        for (memory, messages) in self.all(&sql, params![most, list(scopes), list(memories)]).await? {
            for message in super::index::split_ids(messages) {
                holders.entry(message).or_default().insert(memory);
            }
        }
        let sql = format!(
            "SELECT id, source FROM message WHERE +scope {IN_LIST} AND id {IN_LIST} ORDER BY said_at DESC, id DESC"
        );
        let named: Vec<(i64, String)> = self.all(&sql, params![list(scopes), list(holders.keys())]).await?;
        let pairs =
            named.iter().flat_map(|(row, name)| holders[row].iter().map(|&memory| (Id::Memory(memory), name.clone())));
        Ok(grouped(pairs.collect()))
    }

    /// The memories that came from `message`.
    pub async fn derived_from(self, scope: ScopeId, message: i64) -> Result<Vec<Derived>> {
        let sql = "SELECT origin, first_byte, end_byte FROM link INDEXED BY link_target
                   WHERE scope = ? AND target = ? AND kind = ?";
        self.all(sql, params![scope, Id::Message(message), SOURCE]).await
    }

    /// The active memories that were extracted from `messages` and from nothing else.
    pub async fn only_from(self, scopes: &[ScopeId], messages: &[i64]) -> Result<Vec<Id>> {
        let mentions = self.either("f.mentions", "f.mentions::json");
        let sql = format!(
            "SELECT l.origin FROM link l INDEXED BY link_target JOIN memory f ON f.id = l.origin >> 2
             WHERE l.scope {IN_LIST} AND l.target {IN_LIST} AND l.kind = ? AND f.status = 'active' AND f.stored = 0
             GROUP BY l.origin HAVING count(*) >= max(json_array_length({mentions}))"
        );
        self.all(&sql, params![list(scopes), list(messages.iter().map(|&row| Id::Message(row).packed())), SOURCE]).await
    }

    /// Sets or clears [`Cues::STALE`] on the messages that `memories` came from.
    pub async fn flag_stale_sources(self, scope: ScopeId, memories: &[i64]) -> Result<()> {
        self.flag_stale(scope, memories, &[]).await
    }

    /// The same, and on `messages`.
    pub async fn flag_stale(self, scope: ScopeId, memories: &[i64], messages: &[i64]) -> Result<()> {
        let stale = Cues::STALE.0;
        let sql = format!(
            "SELECT {ids} FROM message
             WHERE id IN (SELECT target >> 2 FROM link WHERE scope = ? AND origin {IN_LIST} AND kind = 'source'
                          UNION ALL SELECT value FROM {each})
               AND (cues & {stale} > 0) <> EXISTS
               (SELECT 1 FROM link l INDEXED BY link_target JOIN memory f ON f.id = l.origin >> 2
                WHERE l.scope = message.scope AND l.target = message.id << 2 AND l.kind = 'source'
                  AND (f.status IN ('superseded', 'revised') OR (f.status = 'rejected' AND l.end_byte > 0)))",
            ids = self.joined("id"),
            each = self.either("json_each(?)", "unnest(?::bigint[]) value")
        );
        let origins = list(memories.iter().map(|&row| Id::Memory(row).packed()));
        let wrong = self.joined_ids(&sql, params![scope, origins, list(messages)]).await?;
        let sql = format!("UPDATE message SET cues = cues + {stale} - 2 * (cues & {stale}) WHERE id {IN_LIST}");
        for some in wrong.chunks(FLAGGED_AT_ONCE) {
            self.run(&sql, &[list(some)]).await?;
        }
        Ok(())
    }

    /// What came from `messages` and is not current at `time`, each with its message.
    pub async fn ended_from(self, scopes: &[ScopeId], messages: &[i64], time: Millis) -> Result<Vec<(Id, Derived)>> {
        let sql = format!(
            "SELECT l.target, l.origin, l.first_byte, l.end_byte
             FROM link l INDEXED BY link_target JOIN memory f ON f.id = l.origin >> 2
             WHERE l.scope {IN_LIST} AND l.target {IN_LIST} AND l.kind = 'source' AND l.end_byte > 0
               AND (f.status IN ('superseded', 'rejected', 'revised') OR f.expires_at <= ?)"
        );
        self.all(&sql, params![list(scopes), list(messages.iter().map(|&row| Id::Message(row).packed())), time]).await
    }

    /// Notes that no words of `message` say `memory`. It was misread, and the message is no less true for that.
    pub async fn clear_evidence(self, scope: ScopeId, memory: i64, message: i64) -> Result<()> {
        let sql =
            "UPDATE link SET first_byte = 0, end_byte = 0 WHERE scope = ? AND origin = ? AND kind = ? AND target = ?";
        self.run(sql, params![scope, Id::Memory(memory), SOURCE, Id::Message(message)]).await
    }

    /// Notes that `merged` went into `survivor`, which takes on its sources.
    pub async fn link_merged(self, scope: ScopeId, merged: i64, survivor: i64) -> Result<()> {
        let (merged, survivor) = (Id::Memory(merged), Id::Memory(survivor));
        self.link(scope, merged, MERGED, survivor, Some(merged)).await?;
        let sql = "INSERT INTO link SELECT scope, ?, kind, target, origin, first_byte, end_byte, NULL FROM link
                   WHERE scope = ? AND origin = ? AND kind = ? ON CONFLICT DO NOTHING";
        self.run(sql, params![survivor, scope, merged, SOURCE]).await
    }

    pub async fn unlink_merged(self, scope: ScopeId, merged: i64) -> Result<()> {
        let sql = "DELETE FROM link INDEXED BY link_via WHERE scope = ? AND via = ? AND via > 0 AND kind IN (?, ?)";
        self.run(sql, params![scope, Id::Memory(merged), MERGED, SOURCE]).await
    }

    /// Notes that `earlier` keeps the wording that `memory` had. Its sources said that one, so they go along.
    pub async fn link_revision(self, scope: ScopeId, earlier: i64, memory: i64) -> Result<()> {
        let (earlier, memory) = (Id::Memory(earlier), Id::Memory(memory));
        let sql = "UPDATE link SET origin = ? WHERE scope = ? AND origin = ? AND kind IN (?, ?, ?, ?)";
        self.run(sql, params![earlier, scope, memory, SOURCE, MENTIONS, REFERS, ALIAS]).await?;
        let sql = "UPDATE link SET via = ? WHERE scope = ? AND via = ? AND via > 0";
        self.run(sql, params![earlier, scope, memory]).await?;
        self.link(scope, earlier, REVISION, memory, None).await
    }

    /// The memory that `earlier` is an earlier wording of.
    pub async fn revised_into(self, scope: ScopeId, earlier: i64) -> Result<Option<i64>> {
        let sql = "SELECT target >> 2 FROM link WHERE scope = ? AND origin = ? AND kind = ?";
        self.first(sql, params![scope, Id::Memory(earlier), REVISION]).await
    }

    /// The same memory in other words: what it was merged into, what was merged into it, and its earlier wordings.
    pub async fn wordings_of(self, scope: ScopeId, memory: i64) -> Result<Vec<Id>> {
        let sql = "SELECT target FROM link WHERE scope = ? AND origin = ? AND kind = ? UNION
                   SELECT origin FROM link INDEXED BY link_target WHERE scope = ? AND target = ? AND kind IN (?, ?)";
        self.all(sql, params![scope, Id::Memory(memory), MERGED, scope, Id::Memory(memory), MERGED, REVISION]).await
    }

    /// Removes every link from, to or through a row, and gives the rows that it pointed at.
    pub(super) async fn unlink(self, scope: ScopeId, row: Id) -> Result<Vec<Id>> {
        self.run("DELETE FROM link INDEXED BY link_target WHERE scope = ? AND target = ?", params![scope, row]).await?;
        self.run("DELETE FROM link INDEXED BY link_via WHERE scope = ? AND via = ? AND via > 0", params![scope, row])
            .await?;
        self.all("DELETE FROM link WHERE scope = ? AND origin = ? RETURNING target", params![scope, row]).await
    }

    /// Removes all that exists because of an item: links, entities that only it names, index entries and vectors.
    pub(super) async fn detach(self, scope: ScopeId, item: Id) -> Result<()> {
        self.drop_orphans(scope, &self.unlink(scope, item).await?).await?;
        self.unindex(scope, item).await
    }
}
