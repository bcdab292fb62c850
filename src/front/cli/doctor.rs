//! `doctor`.

use super::{PROBLEM, Reply, shown};
use crate::status::doctor::{Check, Finding};
use language::text;
use serde_json::{Value, json};

fn describe(finding: &Finding) -> String {
    match finding {
        Finding::ConfigInForce => "it is all in force".into(),
        Finding::NoFolder => "there is no folder yet".into(),
        Finding::Private => "the files are their owner's alone".into(),
        Finding::Intact => "the integrity check passes".into(),
        Finding::Indexed => "every item can be found".into(),
        Finding::EmbeddingsOff => "embeddings are off".into(),
        Finding::NoModelUsed => "none has been used on this store yet; the gateway fetches it when it starts".into(),
        Finding::ModelLoads { unembedded } => {
            format!("it loads; {} still to embed", text::count(*unembedded, "passage", "passages"))
        }
        Finding::HostsModel => "the host's provider, which only the gateway can try".into(),
        Finding::SyncOff => "off".into(),
        Finding::ServiceAnswered(line) => line.clone(),
        Finding::JobsWaiting(count) => {
            format!("none is stuck; {} for the gateway", text::count(*count, "waits", "wait"))
        }
    }
}

pub fn report(checks: &[Check]) -> Reply {
    let (mut lines, mut rows) = (Vec::new(), Vec::new());
    for Check { name, outcome } in checks {
        let finding = outcome.as_ref().ok().map(describe);
        let problems = outcome.as_ref().err().map_or(&[][..], Vec::as_slice);
        lines.extend(finding.as_ref().map(|finding| format!("ok    {name}: {}", shown(finding))));
        for problem in problems {
            lines.push(format!("FAIL  {name}: {}", problem.described(true).replace('\n', "\n      ")));
        }
        let problems: Value = problems.iter().map(|problem| problem.to_json(true)).collect();
        rows.push(json!({ "name": name, "ok": outcome.is_ok(), "finding": finding, "problems": problems }));
    }
    let ok = checks.iter().all(|check| check.outcome.is_ok());
    Reply::new(lines, json!({ "ok": ok, "checks": rows })).exit_if(!ok, PROBLEM)
}
