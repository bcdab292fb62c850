//! `/memory-stats`.

use crate::{
    Engine, Result,
    scope::Access,
    store::Db,
    text,
    time::{self, DAY},
};
use serde::Serialize;

pub const LONGEST_TALLY: usize = 8;

/// Labels and their counts, commonest first.
pub type Tally = Vec<(String, i64)>;

/// A title and a line for each label; nothing if there are none.
pub fn tally(title: &str, counts: &[(String, i64)]) -> Vec<String> {
    let lines = counts.iter().map(|(label, count)| format!("• {}: {count}", super::brief(label)));
    (!counts.is_empty()).then(|| format!("{title}:")).into_iter().chain(lines).collect()
}

/// How many there are of something, and how many are recent.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Growth {
    pub total: i64,
    pub today: i64,
    pub this_week: i64,
    pub week_before: i64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stats {
    pub messages: Growth,
    pub memories: Growth,
    pub sessions: i64,
    pub open_sessions: i64,
    pub categories: Tally,
    pub subagents: Tally,
    /// Messages, which only the owner is told.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_all_chats: Option<i64>,
}

async fn growth(engine: &Engine, total: i64, since: impl AsyncFn(i64) -> Result<i64>) -> Result<Growth> {
    let now = engine.now();
    let (today, this_week) = (since(time::midnight(now, &engine.settings.zone)).await?, since(now - 7 * DAY).await?);
    Ok(Growth { total, today, this_week, week_before: since(now - 14 * DAY).await? - this_week })
}

/// `longest` bounds the list of categories.
pub async fn gather(engine: &Engine, access: &Access, longest: usize) -> Result<Stats> {
    let read = async |db: Db<'_>| {
        let scopes = db.find_scopes(&access.reads()).await?;
        let categories = db.count_memories(&scopes).await?;
        let (messages, memories) = (db.totals(&scopes).await?.messages, categories.iter().map(|(_, n)| n).sum());
        let (open_sessions, sessions) = db.count_sessions(&scopes).await?;
        Ok(Stats {
            messages: growth(engine, messages, async |at| db.count_messages_since(&scopes, at).await).await?,
            memories: growth(engine, memories, async |at| db.count_memories_since(&scopes, at).await).await?,
            sessions,
            open_sessions,
            categories: categories.into_iter().take(longest).collect(),
            subagents: db.subagent_outcomes(&scopes).await?.into_iter().take(LONGEST_TALLY).collect(),
            in_all_chats: match access.caller.is_owner_alone() {
                true => Some(db.totals(&db.every_scope().await?).await?.messages),
                false => None,
            },
        })
    };
    engine.store.read(read).await
}

impl Stats {
    pub fn lines(&self) -> Vec<String> {
        let Self { messages, memories, .. } = self;
        let mut lines = vec![
            "Keepsake: this chat's memory".to_owned(),
            format!("Messages: {}", messages.total),
            format!("Today: {}", messages.today),
            format!("Last 7 days: {} ({} the week before)", messages.this_week, messages.week_before),
            format!("Sessions: {} ({} open)", self.sessions, self.open_sessions),
            format!("Memories: {}", memories.total),
            format!(
                "New memories: {} today, {} in the last 7 days ({} the week before)",
                memories.today, memories.this_week, memories.week_before
            ),
        ];
        lines.extend(tally("By category", &self.categories));
        lines.extend(tally("Subagents", &self.subagents));
        lines.extend(self.in_all_chats.map(|all| format!("In all chats: {}", text::count(all, "message", "messages"))));
        lines
    }
}
