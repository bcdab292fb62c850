//! What ranking reads of a passage and its item. It leaves out the text, which only the winners need.

use super::{
    Db,
    db::{IN_LIST, list, params},
    index::Passage,
};
use crate::{
    Result,
    model::{
        id::Id,
        ports::Millis,
        records::{
            memory::{Origin, Span, USUAL_IMPORTANCE},
            message::Role,
        },
        row::{FromRow, Json, Record, Row},
        scope::ScopeId,
    },
};
use language::cues::Cues;
use std::ops::Range;

/// Where in a conversation a message stands.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub struct Place {
    pub session: i64,
    pub turn: i64,
}

pub struct Entry {
    pub passage: Passage,
    /// `None` for a memory.
    pub place: Option<Place>,
    pub role: Role,
    pub speaker: Option<String>,
    pub time: Millis,
    pub cues: Cues,
    pub importance: f64,
    /// For a memory: when its value held, and the day that it speaks of.
    pub validity: Vec<Span>,
    pub event_date: Option<String>,
    /// It is a rule, or a limit whose keys name the situations in which it matters.
    pub binds: bool,
}

impl FromRow for Entry {
    fn from_row(row: &mut Row) -> Result<Self> {
        let (passage, speaker, time) = (Passage::from_row(row)?, row.take()?, row.take()?);
        let (role, cues, importance) = (Role::User, Cues::default(), USUAL_IMPORTANCE);
        let mut entry = Self {
            passage,
            speaker,
            time,
            role,
            cues,
            importance,
            place: None,
            validity: Vec::new(),
            event_date: None,
            binds: false,
        };
        if entry.passage.item.message().is_some() {
            entry.place = Some(Place { session: row.take()?, turn: row.take()? });
            (entry.role, entry.cues) = (row.take()?, Cues(row.take()?));
        } else {
            entry.role = if row.take::<Origin>()? == Origin::Tool { Role::Tool } else { Role::User };
            (entry.importance, Json(entry.validity), entry.event_date) = (row.take()?, row.take()?, row.take()?);
            // A subject's value is the very answer to "where?", "who?" or "how many?".
            let value = Cues(Cues::NAMES.0 | Cues::COUNTS.0);
            let cues = [(row.take()?, Cues::PERSONAL), (row.take()?, value), (entry.event_date.is_some(), Cues::DATED)];
            entry.cues = Cues(cues.iter().filter(|(is, _)| *is).map(|(_, cue)| cue.0).sum());
            entry.binds = row.take()?;
        }
        Ok(entry)
    }
}

const OF_MESSAGE: &str = "m.speaker, m.said_at, m.session, m.turn, m.role, m.cues";
const OF_MEMORY: &str = "m.speaker, m.last_seen, m.origin, m.importance, m.validity, m.event_date,
    m.stored = 1 OR m.kind NOT IN ('fact', 'relationship'), m.value IS NOT NULL AND m.kind <> 'preference',
    m.kind = 'instruction' OR (m.refined = 1 AND m.kind IN ('constraint', 'style'))";

impl Db<'_> {
    /// The entries of those `passages` that exist in `scopes`.
    pub async fn entries(self, scopes: &[ScopeId], passages: &[i64]) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for (table, columns, tag) in [("message", OF_MESSAGE, 0), ("memory", OF_MEMORY, 1)] {
            let sql = format!(
                "SELECT {}, {columns} FROM passage p CROSS JOIN {table} m ON m.scope = p.scope AND m.id = p.item >> 2
                 WHERE +p.scope {IN_LIST} AND p.id {IN_LIST} AND p.item & 3 = {tag}",
                Passage::columns("p")
            );
            entries.extend(self.all(&sql, &[list(scopes), list(passages)]).await?);
        }
        Ok(entries)
    }

    /// The opening passage of the message at each of `places`.
    pub async fn entries_at(self, places: &[(ScopeId, Place)]) -> Result<Vec<Entry>> {
        let wanted = self.either("json_each(?)", "json_array_elements(?::json)");
        let part = |n: usize| format!("CAST(w.value ->> {n} AS BIGINT)");
        let (scope, session, turn) = (part(0), part(1), part(2));
        let sql = format!(
            "SELECT {}, {OF_MESSAGE} FROM {wanted} w
             CROSS JOIN message m ON m.scope = {scope} AND m.session = {session} AND m.turn = {turn}
             CROSS JOIN passage p ON p.scope = m.scope AND p.id = (SELECT min(id) FROM passage WHERE scope = m.scope AND item = m.id << 2)",
            Passage::columns("p")
        );
        self.all(&sql, &[list(places.iter().map(|(scope, place)| (scope, place.session, place.turn)))]).await
    }

    /// The first passage of each of `items`.
    pub async fn opening_passages(self, scopes: &[ScopeId], items: &[Id]) -> Result<Vec<i64>> {
        let sql = format!("SELECT min(id) FROM passage WHERE scope {IN_LIST} AND item {IN_LIST} GROUP BY item");
        self.all(&sql, &[list(scopes), list(items.iter().map(|id| id.packed()))]).await
    }

    /// The passages of what was said during `period`, latest first.
    pub async fn passages_during(self, scope: ScopeId, period: &Range<Millis>, limit: usize) -> Result<Vec<i64>> {
        let sql = format!(
            "SELECT {} FROM
                     (SELECT p.id FROM message m CROSS JOIN passage p ON p.scope = m.scope AND p.item = m.id << 2
                      WHERE m.scope = ? AND m.said_at >= ? AND m.said_at < ? ORDER BY m.said_at DESC LIMIT ?) newest",
            self.joined("id")
        );
        self.joined_ids(&sql, params![scope, period.start, period.end, limit]).await
    }
}
