//! Memories, messages and episodes by their time, latest first. A page costs the same however many rows there are.

use super::{
    Db,
    copies::is_no_copy,
    db::{IN_LIST, list, params},
    index::Terms,
    messages::opening_columns,
};
use crate::{
    Result,
    model::{
        id::Id,
        ports::{Cell, Millis},
        records::{
            episode::Episode,
            memory::{Memory, Status},
            message::Message,
        },
        row::Record,
        scope::ScopeId,
    },
};
use language::{claim::Kind, terms::Term};
use std::ops::Range;

/// A row's place in a list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cursor {
    pub at: Millis,
    pub row: i64,
}

/// Where rows are looked for.
#[derive(Clone)]
pub enum Among {
    /// Those of these scopes are tried in order until the page is full, which is quick where many fit.
    Scopes(Vec<ScopeId>),
    /// These are read and sorted, which is quick where few do.
    Rows(Vec<i64>),
}

/// What a row must be to be listed.
#[derive(Clone)]
pub struct Sieve {
    /// All that are shown.
    pub scopes: Vec<ScopeId>,
    pub period: Range<Millis>,
    /// It comes after this one.
    pub after: Option<Cursor>,
    pub among: Among,
    /// A passage of it has all of these.
    pub terms: Vec<Term>,
    /// Its text has each of these, in any case of ASCII.
    pub letters: Vec<String>,
    /// It is linked to one of these nodes, or filed under this project.
    pub nodes: Vec<Id>,
    pub project: Option<String>,
}

/// Conditions on the table `m`, each with its parameters.
type Conditions = Vec<(String, Vec<Cell>)>;

struct Table {
    name: &'static str,
    time: &'static str,
    index: &'static str,
    columns: String,
}

impl Db<'_> {
    /// `item` is the SQL for a row's packed id. None says `EXISTS`, of which a planner makes a join that reads all rows.
    fn conditions(self, sieve: &Sieve, item: &str) -> Conditions {
        let mut all = Conditions::new();
        if !sieve.terms.is_empty() {
            let has =
                vec![self.either("instr(p.terms, ?) > 0", "position(?::bytea in p.terms) > 0"); sieve.terms.len()];
            let sql = format!(
                "(SELECT 1 FROM passage p WHERE p.scope = m.scope AND p.item = {item} AND {} LIMIT 1) = 1",
                has.join(" AND ")
            );
            all.push((sql, sieve.terms.iter().map(|term| Terms(vec![*term]).into()).collect()));
        }
        let has = format!("{}(lower(m.text), {}) > 0", self.either("instr", "strpos"), self.lowered());
        all.extend(sieve.letters.iter().map(|letters| (has.clone(), vec![letters.into()])));
        if !sieve.nodes.is_empty() {
            let filed = sieve.project.as_ref().map(|_| format!(" OR lower(m.project) = {}", self.lowered()));
            let sql = format!(
                "((SELECT 1 FROM link l WHERE l.scope = m.scope AND l.origin = {item} AND +l.target {IN_LIST} LIMIT 1) = 1{})",
                filed.unwrap_or_default()
            );
            let nodes = list(sieve.nodes.iter().map(|node| node.packed()));
            all.push((sql, [nodes].into_iter().chain(sieve.project.as_ref().map(Cell::from)).collect()));
        }
        all
    }

    async fn latest<T: Record>(self, table: Table, sieve: &Sieve, more: Conditions, limit: usize) -> Result<Vec<T>> {
        let (Table { name, time, index, columns }, Range { start, end }) = (table, &sieve.period);
        let Cursor { at, row } = sieve.after.filter(|after| after.at < *end).unwrap_or(Cursor { at: *end, row: 0 });
        let mut condition = format!("m.{time} >= ? AND m.{time} <= ? AND (m.{time} < ? OR m.id < ?)");
        let mut cells = match &sieve.among {
            Among::Scopes(scopes) => vec![list(scopes)],
            Among::Rows(rows) => vec![list(&sieve.scopes), list(rows)],
        };
        cells.extend_from_slice(params![*start, at, at, row]);
        for (sql, own) in more {
            condition = format!("{condition} AND {sql}");
            cells.extend(own);
        }
        let order = format!("ORDER BY m.{time} DESC, m.id DESC LIMIT {limit}");
        let from = match (&sieve.among, self.is_server()) {
            (Among::Rows(_), _) => format!("{name} m WHERE +m.scope {IN_LIST} AND m.id {IN_LIST} AND {condition}"),
            (_, false) => format!("{name} m INDEXED BY {index} WHERE m.scope {IN_LIST} AND {condition}"),
            // A server would sort all rows of several scopes.
            (_, true) => format!(
                "unnest(?::bigint[]) s (scope), LATERAL
                 (SELECT m.id, m.{time} FROM {name} m WHERE m.scope = s.scope AND {condition} {order}) m"
            ),
        };
        self.all(
            &format!("SELECT {columns} FROM {name} m WHERE id IN (SELECT m.id FROM {from} {order}) {order}"),
            &cells,
        )
        .await
    }

    /// By when they were last said. A shared copy is left out if its original lies in the same scopes.
    pub async fn latest_memories(
        self,
        sieve: &Sieve,
        statuses: &[Status],
        kind: Option<Kind>,
        limit: usize,
    ) -> Result<Vec<Memory>> {
        let statuses = Vec::from_iter(statuses.iter().map(|status| format!("'{}'", status.word())));
        let mut conditions = vec![(format!("m.status IN ({})", statuses.join(", ")), Vec::new())];
        conditions.extend(kind.map(|kind| ("m.kind = ?".to_owned(), vec![kind.into()])));
        conditions.extend(self.conditions(sieve, "m.id * 4 + 1"));
        conditions.extend((sieve.scopes.len() > 1).then(|| (is_no_copy(), vec![list(&sieve.scopes)])));
        let table = Table { name: "memory", time: "last_seen", index: "memory_time", columns: Memory::columns("m") };
        self.latest(table, sieve, conditions, limit).await
    }

    /// Each with only the first `chars` of its text.
    pub async fn latest_messages(self, sieve: &Sieve, chars: usize, limit: usize) -> Result<Vec<Message>> {
        let table = Table { name: "message", time: "said_at", index: "message_time", columns: opening_columns(chars) };
        let conditions = self.conditions(&Sieve { project: None, ..sieve.clone() }, "m.id * 4");
        self.latest(table, sieve, conditions, limit).await
    }

    /// By when they ended.
    pub async fn latest_episodes(self, sieve: &Sieve, limit: usize) -> Result<Vec<Episode>> {
        let table = Table { name: "episode", time: "ended_at", index: "episode_time", columns: Episode::columns("m") };
        self.latest(table, sieve, Vec::new(), limit).await
    }

    /// The rows of the messages, or else the memories, that `passages` are of.
    pub async fn rows_of_passages(self, passages: &[i64]) -> Result<Vec<i64>> {
        let sql = format!("SELECT {} FROM passage WHERE id {IN_LIST}", self.joined("(item >> 2)"));
        self.joined_ids(&sql, &[list(passages)]).await
    }

    /// Up to `limit` of the rows of the messages, or else the memories, that are linked to `nodes`.
    pub async fn rows_naming(self, scope: ScopeId, nodes: &[Id], messages: bool, limit: usize) -> Result<Vec<i64>> {
        let sql = format!(
            "SELECT {} FROM (SELECT origin FROM link INDEXED BY link_target
               WHERE scope = ? AND target {IN_LIST} AND origin & 3 = ? LIMIT ?) named",
            self.joined("(origin >> 2)")
        );
        self.joined_ids(&sql, params![scope, list(nodes.iter().map(|node| node.packed())), !messages, limit]).await
    }
}
