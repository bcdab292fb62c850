//! `/memory-validate`.

use crate::{
    Engine, Result,
    front::tools::{self, Call},
    model::scope::Access,
    status::{
        diagnosis::Probe,
        problems::{Vitals, set},
        validation::{self, Check, Finding, Grade},
    },
};
use language::text;
use serde_json::json;

/// Calls a tool that only reads, for at most one entry.
pub async fn try_tool(engine: &Engine, access: &Access, name: &str) -> Result<()> {
    tools::run(engine, Call::new(name.to_owned(), access.caller.clone()), json!({ "limit": 1 })).await.map(drop)
}

fn word(grade: Grade) -> &'static str {
    match grade {
        Grade::Pass => "PASS",
        Grade::Warn => "WARN",
        Grade::Fail => "FAIL",
    }
}

fn describe(finding: &Finding) -> String {
    match finding {
        Finding::Writable => "reachable and writable".into(),
        Finding::Problems(0) => "no problem found".into(),
        Finding::Problems(count) => format!("{}; see /memory-status", text::count(*count, "problem", "problems")),
        Finding::ToolsOffered(count) => format!("{count} offered"),
        Finding::NoMemoryTools => "enabledTools leaves out the memory group".into(),
        Finding::SwitchedOff => "switched off".into(),
        Finding::Blocked(permission) => format!("blocked; {}", set(&format!("hooks.{permission}"), "true")),
        Finding::SearchRan => "on, and a search ran".into(),
        Finding::Capturing => "on".into(),
        Finding::NotCapturedHere(skip) => format!("not in this chat ({})", skip.label()),
        Finding::Listed => "memories can be listed".into(),
        Finding::Agent(id) => super::brief(id),
        Finding::Service(Probe::Answered(line) | Probe::Unreachable(line)) => line.clone(),
        Finding::Failed(cause) => cause.as_deref().unwrap_or("failed").into(),
    }
}

fn report(checks: &[Check]) -> Vec<String> {
    let grade = checks.iter().map(Check::grade).max().unwrap_or(Grade::Pass);
    let passed = checks.iter().filter(|check| check.grade() == Grade::Pass).count();
    let mut lines = vec!["Keepsake's checks".to_owned()];
    lines.extend(
        checks.iter().map(|check| format!("{} {}: {}", word(check.grade()), check.name, describe(&check.finding))),
    );
    lines.push(format!("\nGrade: {} ({passed} of {} passed)", word(grade), checks.len()));
    lines
}

pub async fn validate(engine: &Engine, access: &Access, vitals: &Vitals) -> Result<Vec<String>> {
    let settings = engine.settings();
    let offered: Vec<&str> =
        tools::offered(&settings.config, settings.host.as_ref()).iter().map(|tool| tool.name).collect();
    let listing = try_tool(engine, access, "memory_list");
    Ok(report(&validation::checks(engine, access, vitals, &offered, listing).await?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worst_check_gives_the_grade() {
        for (finding, line, grade) in [
            (Finding::Problems(0), "PASS Other: no problem found", "PASS (2 of 2 passed)"),
            (Finding::Problems(2), "WARN Other: 2 problems; see /memory-status", "WARN (1 of 2 passed)"),
            (Finding::SwitchedOff, "WARN Other: switched off", "WARN (1 of 2 passed)"),
            (Finding::Failed(None), "FAIL Other: failed", "FAIL (1 of 2 passed)"),
            (Finding::Failed(Some("disk full".into())), "FAIL Other: disk full", "FAIL (1 of 2 passed)"),
        ] {
            let lines =
                report(&[Check { name: "Store", finding: Finding::Writable }, Check { name: "Other", finding }]);
            assert_eq!(lines[2..], [line.to_owned(), format!("\nGrade: {grade}")]);
        }
    }
}
