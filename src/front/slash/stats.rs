//! `/memory-stats`.

use crate::status::stats::{Stats, Tally};
use language::text;

/// A title and a line for each label; nothing if there are none.
pub fn tally(title: &str, counts: &Tally) -> Vec<String> {
    let lines = counts.iter().map(|(label, count)| format!("• {}: {count}", super::brief(label)));
    (!counts.is_empty()).then(|| format!("{title}:")).into_iter().chain(lines).collect()
}

pub fn lines(stats: &Stats) -> Vec<String> {
    let Stats { messages, memories, .. } = stats;
    let mut lines = vec![
        "Keepsake: this chat's memory".to_owned(),
        format!("Messages: {}", messages.total),
        format!("Today: {}", messages.today),
        format!("Last 7 days: {} ({} the week before)", messages.this_week, messages.week_before),
        format!("Sessions: {} ({} open)", stats.sessions, stats.open_sessions),
        format!("Memories: {}", memories.total),
        format!(
            "New memories: {} today, {} in the last 7 days ({} the week before)",
            memories.today, memories.this_week, memories.week_before
        ),
    ];
    lines.extend(tally("By category", &stats.categories));
    lines.extend(tally("Subagents", &stats.subagents));
    lines.extend(stats.in_all_chats.map(|all| format!("In all chats: {}", text::count(all, "message", "messages"))));
    lines
}
