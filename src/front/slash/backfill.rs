//! `/memory-backfill`.

use super::require_owner;
use crate::{
    Engine, Error, Result,
    config::settings::Settings,
    exchange::transcripts::backfill::Progress,
    model::scope::Access,
    status::{overview::Backfill, problems::set},
};
use language::text;

pub fn describe(progress: &Progress) -> String {
    let Some(chats) = progress.chats.map(|chats| text::count(chats, "chat", "chats")) else {
        return "no chat read yet".to_owned();
    };
    let read = format!(
        "{} of {chats} read, {} added",
        progress.chats_read,
        text::count(progress.stored, "message", "messages")
    );
    let missed = [
        (progress.unidentified, "skipped (sender unknown)"),
        (progress.withheld, "skipped (from before capture was last off)"),
        (progress.unreadable, "unreadable (see /memory-logs --errors)"),
    ];
    let missed = missed.into_iter().filter(|(count, _)| *count > 0).map(|(count, why)| format!("{count} {why}"));
    [read].into_iter().chain(missed).collect::<Vec<_>>().join(", ")
}

/// The line in a status, if there is anything to say.
pub fn status_line(backfill: &Backfill) -> Option<String> {
    let state = match backfill {
        Backfill::Unavailable => return None,
        Backfill::NotRun => "not run; /memory-backfill reads in your earlier chats".to_owned(),
        Backfill::Started(progress) if progress.running => format!("running, {}", describe(progress)),
        Backfill::Started(progress) if progress.finished => format!("done, {}", describe(progress)),
        Backfill::Started(progress) => format!("stopped, {}; /memory-backfill goes on", describe(progress)),
    };
    Some(format!("Backfill: {state}"))
}

fn check(settings: &Settings) -> Result<()> {
    let off = "capture is off, so nothing may be stored";
    let (cause, fix) = match () {
        () if settings.host.is_none() => return Err(Error::input("there are no transcripts to read outside OpenClaw")),
        () if !settings.sees_conversations() => {
            ("OpenClaw has not allowed Keepsake to see conversations", set("hooks.allowConversationAccess", "true"))
        }
        () if !settings.config.auto_capture.enabled => (off, set("config.autoCapture.enabled", "true")),
        () if !settings.captures() => (off, set("config.autoCapture.tier", "smart")),
        () => return Ok(()),
    };
    Err(Error::forbidden(format!("{cause}.\nFix: {fix}")))
}

pub async fn backfill(engine: &Engine, access: &Access, force: bool) -> Result<Vec<String>> {
    require_owner(&access.caller)?;
    check(engine.settings())?;
    Ok(vec![match engine.transcripts().start_backfill(force).await? {
        Some(running) => format!("Backfill is already running: {}.", describe(&running)),
        None => "Backfill has started. It runs in the background; /memory-status shows how far it is.".to_owned(),
    }])
}
