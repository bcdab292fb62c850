//! `/memory-stats`.

use crate::{
    Engine, Result,
    scope::Access,
    store::Db,
    text,
    time::{self, DAY},
};

const LONGEST_TALLY: usize = 8;

/// A title and a line for each of the commonest labels; nothing if there are none.
pub fn tally(title: &str, counts: &[(String, i64)]) -> Vec<String> {
    let lines = counts.iter().take(LONGEST_TALLY).map(|(label, count)| format!("• {}: {count}", text::one_line(label)));
    (!counts.is_empty()).then(|| format!("{title}:")).into_iter().chain(lines).collect()
}

pub async fn stats(engine: &Engine, access: &Access) -> Result<Vec<String>> {
    let now = engine.now();
    let midnight = time::midnight(now, &engine.settings.zone);
    let read = async |db: Db<'_>| {
        let scopes = db.find_scopes(&access.reads()).await?;
        let kinds = db.count_memories(&scopes).await?;
        let (open, sessions) = db.count_sessions(&scopes).await?;
        let week = db.count_messages_since(&scopes, now - 7 * DAY).await?;
        let mut lines = vec![
            "Keepsake: this chat's memory".to_owned(),
            format!("Messages: {}", db.totals(&scopes).await?.messages),
            format!("Today: {}", db.count_messages_since(&scopes, midnight).await?),
            format!(
                "Last 7 days: {week} ({} the week before)",
                db.count_messages_since(&scopes, now - 14 * DAY).await? - week
            ),
            format!("Sessions: {sessions} ({open} open)"),
            format!("Memories: {}", kinds.iter().map(|(_, count)| count).sum::<i64>()),
        ];
        lines.extend(tally("By category", &kinds));
        lines.extend(tally("Subagents", &db.subagent_outcomes(&scopes).await?));
        if access.caller.is_owner_alone() {
            let everyone = db.totals(&db.every_scope().await?).await?.messages;
            lines.push(format!("In all chats: {}", text::count(everyone, "message", "messages")));
        }
        Ok(lines)
    };
    engine.store.read(read).await
}
