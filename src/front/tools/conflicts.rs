//! Settling contradictions.

use super::{Arguments, Context, LISTED, Reply};
use crate::{Result, memory::recall::block, model::id::Id};
use language::text;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

/// Settle two memories that contradict each other, once the user has said which is right. Without
/// `keep`, lists the open conflicts.
#[derive(Deserialize, JsonSchema)]
pub struct Resolve {
    /// The id of the one that is right.
    keep: Option<String>,
}

impl Arguments for Resolve {
    async fn run(self, Context { engine, asker, .. }: &Context<'_>) -> Result<Reply> {
        if let Some(id) = self.keep.filter(|id| !id.is_empty()) {
            let kept = engine.facts().resolve(asker.access, &id).await?.kept;
            let text = format!("Settled. What holds is: {}", text::escape(&kept.text));
            return Ok(Reply::new(text, json!({ "action": "resolved", "id": Id::Memory(kept.id) })));
        }
        let conflicts = engine.facts().conflicts(asker.access, LISTED).await?;
        let lines =
            conflicts.iter().map(|conflict| format!("- {}", conflict.sides(&engine.settings().zone).join(" or ")));
        let text = if conflicts.is_empty() { "There are no conflicts.".to_owned() } else { block::wrap(lines) };
        let ids = conflicts.iter().map(|conflict| {
            let held: Vec<Id> = conflict.others.iter().map(|held| Id::Memory(held.id)).collect();
            json!({ "id": Id::Memory(conflict.doubted.id), "contradicts": held })
        });
        Ok(Reply::new(text, json!({ "count": conflicts.len(), "conflicts": ids.collect::<Value>() })))
    }
}
