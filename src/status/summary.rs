//! The morning and evening summaries of `dailyStats`, each given once a day.

use super::stats::{self, Stats};
use crate::{
    Engine, Result,
    config::DailyStats,
    model::{ports::Millis, scope::Access, time},
};
use jiff::tz::TimeZone;

pub struct Summary {
    /// `morning` or `evening`.
    pub kind: &'static str,
    pub stats: Stats,
}

/// When the latest of today's summaries fell due, and its kind.
fn latest_due(daily: &DailyStats, now: Millis, zone: &TimeZone) -> Option<(Millis, &'static str)> {
    let today = time::date(now, zone);
    let at = |(kind, clock): (&'static str, Option<jiff::civil::Time>)| {
        Some((zone.to_timestamp(today.to_datetime(clock?)).ok()?.as_millisecond(), kind))
    };
    daily.times().into_iter().filter_map(at).filter(|(at, _)| daily.enabled && *at <= now).max()
}

/// The summary that is due, unless it has been given.
pub async fn take_due(engine: &Engine, access: &Access) -> Result<Option<Summary>> {
    let settings = engine.settings();
    let Some((at, kind)) = latest_due(&settings.config.daily_stats, engine.now(), &settings.zone) else {
        return Ok(None);
    };
    let stats = Stats { in_all_chats: None, ..stats::gather(engine, access, stats::LONGEST_TALLY).await? };
    Ok(engine.upkeep().claim_summary(at).await?.then_some(Summary { kind, stats }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::time::HOUR;

    #[test]
    fn the_latest_summary_of_today_is_due() {
        for (enabled, evening, hour, expected) in [
            (true, "20:00", 8, None),
            (true, "20:00", 9, Some((9 * HOUR, "morning"))),
            (true, "20:00", 23, Some((20 * HOUR, "evening"))),
            (true, "20:00", 25, None),
            (true, "late", 23, Some((9 * HOUR, "morning"))),
            (false, "20:00", 23, None),
        ] {
            let daily = DailyStats { enabled, morning_time: "09:00".into(), evening_time: evening.into() };
            assert_eq!(latest_due(&daily, hour * HOUR, &TimeZone::UTC), expected, "{enabled} {evening} {hour}");
        }
    }
}
