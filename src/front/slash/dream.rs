//! `/memory-dream`.

use super::require_owner;
use crate::{
    Engine, Result,
    model::scope::Access,
    upkeep::dream::{State, Tally, Wait},
};
use language::text;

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
    vec![
        title.to_owned(),
        format!("• duplicates merged: {}", tally.merged),
        format!("• conflicts raised: {}", tally.conflicts_raised),
        format!("• conflicts settled: {}", tally.conflicts_settled),
        format!("• expired memories retired: {}", tally.expired),
    ]
}

fn reason(wait: &Wait) -> String {
    match wait {
        Wait::SwitchedOff => "switched off (dream.enabled)".to_owned(),
        Wait::Hours { passed, needed } => format!("waiting for time to pass ({:.0} of {needed} hours)", passed.floor()),
        Wait::Memories { new, needed } => format!("waiting for new memories ({new} of {needed})"),
        Wait::Sessions { new, needed } => format!("waiting for sessions ({new} of {needed})"),
    }
}

pub fn status_line(state: &State) -> String {
    let state = match state {
        State::Running => "running".to_owned(),
        State::Due => "due".to_owned(),
        State::Waiting(wait) => reason(wait),
    };
    format!("Consolidation (dream): {state}")
}

pub async fn dream(engine: &Engine, access: &Access, flags: Dream) -> Result<Vec<String>> {
    require_owner(&access.caller)?;
    let Dream { dry_run, force, undo: false } = flags else { return undo(engine).await };
    if dry_run {
        return Ok(report("Dry run. Nothing was changed; a run would give:", engine.dream().dry_run(force).await?));
    }
    if let Some(wait) = engine.dream().waits_for().await?.filter(|_| !force) {
        return Ok(vec![
            format!("Consolidation is not due: {}.", reason(&wait)),
            "To run it anyway: /memory-dream --force".to_owned(),
        ]);
    }
    Ok(match engine.upkeep().dream_now(force).await? {
        Some(tally) if tally == Tally::default() => vec!["Consolidated. Nothing needed changing.".to_owned()],
        Some(tally) => {
            [report("Consolidated:", tally), vec!["To take it back: /memory-dream --undo".to_owned()]].concat()
        }
        None => vec!["A consolidation is under way; see /memory-status.".to_owned()],
    })
}

async fn undo(engine: &Engine) -> Result<Vec<String>> {
    Ok(vec![match engine.dream().undo().await? {
        0 => "There is no consolidation to undo.".to_owned(),
        count => format!("Undone: {} as before.", text::count(count, "memory is", "memories are")),
    }])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_says_how_far_it_is() {
        for (wait, expected) in [
            (Wait::Hours { passed: 23.9, needed: 24.0 }, "waiting for time to pass (23 of 24 hours)"),
            (Wait::Hours { passed: 0.2, needed: 0.5 }, "waiting for time to pass (0 of 0.5 hours)"),
            (Wait::Memories { new: 3, needed: 20 }, "waiting for new memories (3 of 20)"),
            (Wait::Sessions { new: 0, needed: 5 }, "waiting for sessions (0 of 5)"),
        ] {
            assert_eq!(reason(&wait), expected);
        }
    }
}
