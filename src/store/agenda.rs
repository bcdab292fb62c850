//! The rows that an agenda is made from: memories by their days, and the `hint` table. No query here reads more for
//! there being more messages.

use super::{
    Db,
    db::{IN_LIST, list, params},
};
use crate::{
    Result,
    model::{
        id::Id,
        records::{memory::Memory, message::Message, plan::Hint},
        row::Record,
        scope::ScopeId,
    },
};
use jiff::civil::Date;
use language::cues::Cues;
use std::ops::RangeInclusive;

fn select(index: &str, condition: &str) -> String {
    format!("SELECT {} FROM memory m INDEXED BY {index} WHERE scope = ? AND {condition} LIMIT ?", Memory::columns("m"))
}

impl Db<'_> {
    /// The memories of these days that may be on the agenda, or once were, earliest first.
    pub async fn dated_memories(
        self,
        scope: ScopeId,
        days: &RangeInclusive<Date>,
        limit: usize,
    ) -> Result<Vec<Memory>> {
        let condition = "event_date >= ? AND event_date <= ? AND refined + stored > 0
             AND (plan IS NOT NULL OR kind IN ('todo', 'event')) AND status IN ('active', 'expired', 'superseded')
             ORDER BY event_date";
        let cells = params![scope, days.start().to_string(), days.end().to_string(), limit];
        self.all(&select("memory_day", condition), cells).await
    }

    /// Newest first.
    pub async fn undated_tasks(self, scope: ScopeId, limit: usize) -> Result<Vec<Memory>> {
        let condition =
            "kind = 'todo' AND event_date IS NULL AND status = 'active' AND refined + stored > 0 ORDER BY id DESC";
        self.all(&select("memory_undated", condition), params![scope, limit]).await
    }

    /// Those that come again, or take several days. Newest first.
    pub async fn recurring_memories(self, scope: ScopeId, limit: usize) -> Result<Vec<Memory>> {
        let plan = self.either("plan", "plan::json");
        let condition = format!(
            "coalesce({plan} ->> 'repeats', {plan} ->> 'lastDay') IS NOT NULL
             AND status IN ('active', 'expired', 'superseded') ORDER BY id DESC"
        );
        self.all(&select("memory_recurring", &condition), params![scope, limit]).await
    }

    /// What has been done or cancelled, among the newest `limit` events.
    pub async fn closed_memories(self, scope: ScopeId, limit: usize) -> Result<Vec<Memory>> {
        let sql = select("memory_kind", "kind = 'event' ORDER BY id DESC");
        let mut memories: Vec<Memory> = self.all(&sql, params![scope, limit]).await?;
        memories.retain(|memory| memory.plan.as_ref().is_some_and(|plan| plan.0.state != Default::default()));
        Ok(memories)
    }

    pub async fn add_hint(self, hint: &Hint) -> Result<()> {
        let marks = vec!["?"; Hint::COLUMNS.len()].join(", ");
        let sql = format!("INSERT INTO hint ({}) VALUES ({marks}) ON CONFLICT DO NOTHING", Hint::COLUMNS.join(", "));
        self.run(&sql, &hint.cells()).await
    }

    /// The threads that stay on the agenda until `day` or later, those that leave it soonest first.
    pub async fn threads_from(self, scope: ScopeId, day: Date, limit: usize) -> Result<Vec<i64>> {
        let sql = "SELECT thread FROM hint INDEXED BY hint_until WHERE scope = ? AND until >= ? ORDER BY until LIMIT ?";
        self.all(sql, params![scope, day.to_string(), limit]).await
    }

    /// The hints of `threads`, one thread after the other and each in the order of saying. The flag says that a memory
    /// stands in its place: the language model has read its message, or somebody has changed or corrected the item.
    /// Words that the user has rejected give no hint.
    pub async fn hints(self, scope: ScopeId, threads: &[i64]) -> Result<Vec<(Hint, bool)>> {
        let facts = "SELECT 1 FROM link l INDEXED BY link_target JOIN memory f ON f.id = l.origin >> 2
                     WHERE l.scope = h.scope AND l.target = h.message << 2 AND l.kind = 'source'
                       AND l.first_byte < h.end_byte AND h.first_byte < l.end_byte";
        let sql = format!(
            "SELECT {}, CASE WHEN m.cues & {} > 0 OR EXISTS ({facts} AND f.plan IS NOT NULL
                 AND (l.first_byte = h.first_byte OR f.status = 'revised')) THEN 1 ELSE 0 END
             FROM hint h INDEXED BY hint_thread CROSS JOIN message m ON m.scope = h.scope AND m.id = h.message
             WHERE h.scope = ? AND h.thread {IN_LIST} AND NOT EXISTS ({facts} AND f.status = 'rejected')
             ORDER BY h.thread, h.said_at, h.message, h.first_byte",
            Hint::columns("h"),
            Cues::READ.0
        );
        if threads.is_empty() { Ok(Vec::new()) } else { self.all(&sql, params![scope, list(threads)]).await }
    }

    /// The plans in the words that `memory` came from.
    pub async fn plans_behind(self, memory: &Memory) -> Result<Vec<Hint>> {
        let sql = format!(
            "SELECT {} FROM link l CROSS JOIN hint h ON h.scope = l.scope AND h.message = l.target >> 2
             WHERE l.scope = ? AND l.origin = ? AND l.kind = 'source' AND h.until IS NOT NULL
               AND l.first_byte < h.end_byte AND h.first_byte < l.end_byte",
            Hint::columns("h")
        );
        self.all(&sql, params![memory.scope, Id::Memory(memory.id)]).await
    }

    /// The thread in which a clause gives a plan.
    pub async fn thread_at(self, scope: ScopeId, message: i64, byte: usize) -> Result<Option<i64>> {
        let sql = "SELECT thread FROM hint WHERE scope = ? AND message = ? AND first_byte = ? AND until IS NOT NULL";
        self.first(sql, params![scope, message, byte]).await
    }

    pub(super) async fn erase_hints(self, message: &Message) -> Result<()> {
        self.run("DELETE FROM hint WHERE scope = ? AND message = ?", params![message.scope, message.id]).await
    }
}
