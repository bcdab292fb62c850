//! Parts of a subject's values, for work that must not grow with their number. Each query has an index made for it.

use super::{
    Db,
    db::{IN_LIST, list, params},
    memories::select,
};
use crate::{
    Result,
    model::{
        id::Id,
        ports::{Cell, Millis},
        records::memory::Memory,
        scope::ScopeId,
    },
};
use std::ops::Range;

const ON_SUBJECT: &str = "scope = ? AND about = ? AND subject = ? AND value IS NOT NULL";
const PLACES: &str =
    "scope = ? AND about = ? AND value IS NOT NULL AND subject IN ('home', 'employer', 'home or employer')";
/// How many characters of a place's name are indexed.
const PLACE_CHARS: usize = 64;

impl Db<'_> {
    /// A subject's memories without those that have been superseded, by id.
    pub async fn unsuperseded_on(self, scope: ScopeId, about: &str, subject: &str) -> Result<Vec<Memory>> {
        let condition = format!("{ON_SUBJECT} AND status <> 'superseded' ORDER BY id");
        self.all(&select(&condition), params![scope, about, subject]).await
    }

    /// The `count` memories on the subject of `memory` that were said last.
    pub async fn latest_values(self, memory: &Memory, count: usize) -> Result<Vec<Memory>> {
        let condition = format!("{ON_SUBJECT} ORDER BY last_seen DESC LIMIT ?");
        self.all(&select(&condition), params![memory.scope, &memory.about, &memory.subject, count]).await
    }

    /// How many subjects have a value in doubt.
    pub async fn count_conflicts(self, scopes: &[ScopeId]) -> Result<i64> {
        let sql = format!(
            "SELECT count(*) FROM (SELECT DISTINCT scope, about, subject FROM memory INDEXED BY memory_status
               WHERE scope {IN_LIST} AND status = 'pending_clarification' AND value IS NOT NULL) doubted"
        );
        self.one(&sql, &[list(scopes)]).await
    }

    pub async fn last_seen_on(self, scope: ScopeId, about: &str, subject: &str) -> Result<Option<Millis>> {
        let sql = format!("SELECT last_seen FROM memory WHERE {ON_SUBJECT} ORDER BY last_seen DESC LIMIT 1");
        self.first(&sql, params![scope, about, subject]).await
    }

    /// The `count` memories on the subject of `memory` that were last said before `time`, as many after it, and all
    /// that may have been said in between.
    pub async fn memories_around(self, memory: &Memory, time: Millis, count: usize) -> Result<Vec<Memory>> {
        let bound = |side: &str, order: &str| {
            let nearest = format!("{ON_SUBJECT} AND last_seen {side} ? ORDER BY last_seen {order} LIMIT 1 OFFSET ?");
            format!("coalesce((SELECT last_seen FROM memory WHERE {nearest}), ?)")
        };
        let condition =
            format!("{ON_SUBJECT} AND last_seen >= {} AND first_seen + 0 <= {}", bound("<", "DESC"), bound(">", "ASC"));
        let subject: &[Cell] = params![memory.scope, &memory.about, &memory.subject];
        let bounds = [params![time, count - 1, Millis::MIN], params![time, count - 1, Millis::MAX]];
        self.all(&select(&condition), &[subject, subject, bounds[0], subject, bounds[1]].concat()).await
    }

    /// Saves only what settling changes.
    pub async fn save_settled(self, memory: &Memory) -> Result<()> {
        let sql = "UPDATE memory SET status = ?, subject = ?, validity = ?, retired_at = ? WHERE scope = ? AND id = ?";
        let Memory { status, subject, validity, retired_at, scope, id, .. } = memory;
        self.run(sql, params![*status, subject, validity.clone(), *retired_at, *scope, *id]).await?;
        if memory.is_outdated() {
            self.withdraw_copy(memory).await?;
        }
        self.changed(*scope, Id::Memory(*id)).await
    }

    /// The other homes and employers of the person in `memory` that have one of `values`, and maybe a few more.
    pub async fn places_named(self, memory: &Memory, values: &[&str]) -> Result<Vec<Memory>> {
        let condition = format!("{PLACES} AND substr(value, 1, {PLACE_CHARS}) {IN_LIST} AND id <> ?");
        let starts = list(values.iter().map(|value| value.chars().take(PLACE_CHARS).collect::<String>()));
        self.all(&select(&condition), params![memory.scope, &memory.about, starts, memory.id]).await
    }

    /// The earliest of their other homes, or employers, that is not ambiguous.
    pub async fn first_place(self, memory: &Memory, subject: &str) -> Result<Option<Memory>> {
        let condition = format!("{PLACES} AND ambiguous = 0 AND subject = ? AND id <> ? ORDER BY first_seen LIMIT 1");
        self.first(&select(&condition), params![memory.scope, &memory.about, subject, memory.id]).await
    }

    /// Their ambiguous ones that were first said during `period`.
    pub async fn ambiguous_places(self, memory: &Memory, period: Range<Millis>) -> Result<Vec<Memory>> {
        let condition = format!("{PLACES} AND ambiguous = 1 AND first_seen >= ? AND first_seen < ?");
        self.all(&select(&condition), params![memory.scope, &memory.about, period.start, period.end]).await
    }
}
