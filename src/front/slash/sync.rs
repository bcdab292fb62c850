//! Sync in the owner's status.

use crate::{
    exchange::relay::report::{SyncState, Trouble},
    model::time::{self, SECOND},
    status::sync::writes,
};
use language::text;
use screen::Screen;

pub fn lines(sync: &SyncState, screen: &Screen) -> Vec<String> {
    let (Some(endpoint), details) = (&sync.endpoint, &sync.details) else { return Vec::new() };
    let state = if matches!(details.trouble, Some(Trouble::KeyRefused)) { "paused" } else { "on" };
    let mut lines = vec![
        format!("Sync: {state} with {endpoint}"),
        format!("Outbox: {} waiting", writes(sync.pending)),
        format!("Last pull: {}", details.last_pull.map_or("never".to_owned(), |at| time::ago(at, details.at))),
    ];
    let wait = details.next_request - details.at;
    if wait > 0 {
        let why = details.failure.as_deref().unwrap_or("the configured rate is reached");
        lines.push(format!("Next request: in {} s, as {why}", wait / SECOND + 1));
    }
    if details.unusable > 0 {
        lines.push(format!("Not pulled, being empty or too large: {}", text::count(details.unusable, "row", "rows")));
    }
    if sync.set_aside > 0 {
        lines.push(format!("Set aside: {}", writes(sync.set_aside)));
        lines.extend(details.refusals.iter().map(|refusal| format!("  [{}] {}", refusal.item, refusal.reason)));
    }
    lines.iter().map(|line| screen.text(line).into_owned()).collect()
}
