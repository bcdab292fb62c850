//! The morning and evening summaries that `memoryrelay.heartbeat` gives, each once a day.

use crate::{
    Engine, Result,
    commands::stats::{self, Stats},
    config::DailyStats,
    scope::Access,
    store::{Db, scopes::ScopeId},
    text, time,
};
use serde_json::{Value, json};

/// When the last summary that was given fell due.
const GIVEN: &str = "summary-given";

/// The latest of today's summaries that has fallen due, and when it did.
fn due(engine: &Engine, daily: &DailyStats) -> Option<(i64, &'static str)> {
    let zone = &engine.settings.zone;
    let today = time::date(engine.now(), zone);
    let at = |(name, clock): (&'static str, Option<jiff::civil::Time>)| {
        Some((zone.to_timestamp(today.to_datetime(clock?)).ok()?.as_millisecond(), name))
    };
    daily.times().into_iter().filter_map(at).filter(|(at, _)| daily.enabled && *at <= engine.now()).max()
}

fn message(kind: &str, stats: &Stats) -> String {
    let held = text::count(stats.memories.total, "memory", "memories");
    match kind {
        "morning" => format!("Keepsake holds {held}, {} of them from the last 7 days.", stats.memories.this_week),
        _ => format!("Keepsake holds {held}, {} of them from today.", stats.memories.today),
    }
}

pub async fn heartbeat(engine: &Engine, access: &Access) -> Result<Value> {
    let none = json!({ "type": "none", "shouldNotify": false, "message": null, "stats": null });
    let Some((at, kind)) = due(engine, &engine.settings.config.daily_stats) else { return Ok(none) };
    let stats = Stats { in_all_chats: None, ..stats::gather(engine, access, stats::LONGEST_TALLY).await? };
    let claim = async |db: Db<'_>| {
        let fresh = db.state(ScopeId::NONE, GIVEN).await? != Some(at);
        db.set_state(ScopeId::NONE, GIVEN, at).await?;
        Ok(fresh)
    };
    Ok(match engine.store.write(claim).await? {
        true => json!({ "type": kind, "shouldNotify": true, "message": message(kind, &stats), "stats": stats }),
        false => none,
    })
}
