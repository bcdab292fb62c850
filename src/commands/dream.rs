//! `/memory-dream`.

use super::require_owner;
use crate::{
    Engine, Result,
    maintain::dream::{CHANGES, Tally},
    scope::Access,
    store::{Db, jobs::JobKind},
    text,
};

#[derive(clap::Args)]
pub struct Dream {
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Run although it is not due, over all memories
    #[arg(long)]
    force: bool,
    /// Take back the last run
    #[arg(long, conflicts_with_all = ["dry_run", "force"])]
    undo: bool,
}

fn report(title: &str, tally: Tally) -> Vec<String> {
    let changes = CHANGES.iter().zip(tally).map(|(name, count)| format!("• {name}: {count}"));
    [title.to_owned()].into_iter().chain(changes).collect()
}

pub async fn status(engine: &Engine, db: Db<'_>) -> Result<String> {
    let running = !db.jobs(&[JobKind::Dream]).await?.is_empty();
    let state = if running { Some("running".to_owned()) } else { engine.dream_waits(db).await? };
    Ok(format!("Consolidation (dream): {}", state.as_deref().unwrap_or("due")))
}

pub async fn dream(engine: &Engine, access: &Access, flags: Dream) -> Result<Vec<String>> {
    require_owner(&access.caller)?;
    let Dream { dry_run, force, undo: false } = flags else { return undo(engine).await };
    if dry_run {
        return Ok(report("Dry run. Nothing was changed; a run would give:", engine.dream_dry(force).await?));
    }
    if let Some(reason) = engine.store.read(async |db| engine.dream_waits(db).await).await?.filter(|_| !force) {
        return Ok(vec![
            format!("Consolidation is not due: {reason}."),
            "To run it anyway: /memory-dream --force".to_owned(),
        ]);
    }
    Ok(match engine.dream_now(force).await? {
        Some(tally) if tally == Tally::default() => vec!["Consolidated. Nothing needed changing.".to_owned()],
        Some(tally) => {
            [report("Consolidated:", tally), vec!["To take it back: /memory-dream --undo".to_owned()]].concat()
        }
        None => vec!["A consolidation is under way; see /memory-status.".to_owned()],
    })
}

async fn undo(engine: &Engine) -> Result<Vec<String>> {
    Ok(vec![match engine.undo_dream().await? {
        0 => "There is no consolidation to undo.".to_owned(),
        count => format!("Undone: {} as before.", text::count(count, "memory is", "memories are")),
    }])
}
