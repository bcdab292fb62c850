//! `status`.

use super::{Reply, shown};
use crate::{
    Engine, Result,
    exchange::relay::report::SyncState,
    front::slash::{self, setup, status},
    model::{ports::Millis, time},
    status::{
        diagnosis::diagnose,
        overview::{self, Overview, ScopeSize},
        problems::{Problem, Vitals},
    },
};
use serde_json::{Value, json};

/// How many scopes a terminal is shown, largest first.
const SHOWN: usize = 20;

fn report(engine: &Engine, found: &[Problem], sync: &SyncState, overview: &Overview, now: Millis) -> Reply {
    let (settings, scopes) = (engine.settings(), &overview.scopes);
    let messages = scopes.iter().map(|scope| scope.messages).sum();
    let memories = scopes.iter().map(|scope| scope.memories).sum();
    let ago = |at: Option<Millis>| at.map_or("never".to_owned(), |at| time::ago(at, now));
    let line =
        |scope: &ScopeSize| format!("• {}: {}", shown(&scope.label), status::amount(scope.messages, scope.memories));

    let mut lines = vec![
        status::verdict(found),
        format!("Folder: {}", shown(&settings.dir)),
        format!("Holds: {}", status::amount(messages, memories)),
    ];
    lines.extend(scopes.iter().take(SHOWN).map(line));
    lines.extend((scopes.len() > SHOWN).then(|| format!("and {} more scopes; see --json", scopes.len() - SHOWN)));
    lines.extend(status::server_lines(engine));
    lines.push(format!("Last capture: {}", ago(overview.last_capture)));
    lines.push(format!("Last backup: {}", ago(overview.last_backup)));
    lines.extend(status::background_lines(&overview.background));
    lines.extend(slash::sync::lines(sync, engine.screen()));
    lines.extend(setup::notes(settings));
    lines.extend(status::problem_lines(found, true));

    let row =
        |scope: &ScopeSize| json!({ "scope": scope.label, "messages": scope.messages, "memories": scope.memories });
    let data = json!({
        "ok": found.is_empty(),
        "version": settings.version,
        "dir": settings.dir,
        "messages": messages,
        "memories": memories,
        "scopes": scopes.iter().map(row).collect::<Value>(),
        "lastCapture": overview.last_capture.map(time::iso),
        "lastBackup": overview.last_backup.map(time::iso),
        "sync": sync,
        "problems": found.iter().map(|problem| problem.to_json(true)).collect::<Value>(),
    });
    Reply::new(lines, data)
}

pub async fn status(engine: &Engine) -> Result<Reply> {
    let now = engine.now();
    let found = diagnose(engine, &Vitals::without_gate(engine.screen())).await?;
    let sync = engine.relay().sync_state().await?;
    Ok(report(engine, &found, &sync, &overview::read(engine).await?, now))
}
