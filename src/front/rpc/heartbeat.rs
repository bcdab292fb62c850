//! `memoryrelay.heartbeat`.

use crate::{
    Engine, Result,
    model::scope::Access,
    status::summary::{self, Summary},
};
use language::text;
use serde_json::{Value, json};

fn message(Summary { kind, stats }: &Summary) -> String {
    let held = text::count(stats.memories.total, "memory", "memories");
    match *kind {
        "morning" => format!("Keepsake holds {held}, {} of them from the last 7 days.", stats.memories.this_week),
        _ => format!("Keepsake holds {held}, {} of them from today.", stats.memories.today),
    }
}

pub async fn heartbeat(engine: &Engine, access: &Access) -> Result<Value> {
    Ok(match summary::take_due(engine, access).await? {
        Some(due) => json!({ "type": due.kind, "shouldNotify": true, "message": message(&due), "stats": due.stats }),
        None => json!({ "type": "none", "shouldNotify": false, "message": null, "stats": null }),
    })
}
