//! `status`: the store as a whole.

use super::{Reply, shown};
use crate::{
    Engine, Result, backups,
    commands::{Vitals, backfill, dream, problems, status},
    store::{Db, selection::Selection},
    text, time,
};
use serde_json::{Value, json};

/// How many scopes a terminal is shown, largest first.
const SHOWN: usize = 20;

pub fn vitals(engine: &Engine) -> Vitals {
    Vitals { last_warning: None, blocklist: engine.screen.problems().to_vec() }
}

fn amount(messages: i64, memories: usize) -> String {
    format!("{}, {}", text::count(messages, "message", "messages"), text::count(memories, "memory", "memories"))
}

pub async fn status(engine: &Engine) -> Result<Reply> {
    let (settings, now) = (&engine.settings, engine.now());
    let (found, sync) = (status::diagnose(engine, &vitals(engine)).await?, engine.sync_state().await?);
    let backup = backups::listed(&settings.dir, engine.files.as_ref(), now)?.into_iter().next();
    let read = async |db: Db<'_>| {
        let mut scopes = Vec::new();
        for (id, scope) in db.keyed_scopes().await? {
            let counts = (db.totals(&[id]).await?.messages, db.count_selected(&[id], Selection::default()).await?);
            scopes.extend((counts != (0, 0)).then(|| (counts, scope.label())));
        }
        scopes.sort_by(|a, b| b.cmp(a));
        let (messages, memories) = scopes.iter().fold((0, 0), |sum, (counts, _)| (sum.0 + counts.0, sum.1 + counts.1));
        let last = db.last_capture().await?;
        let ago = |at: Option<i64>| at.map_or("never".to_owned(), |at| time::ago(at, now));

        let mut lines = vec![
            status::verdict(&found),
            format!("Folder: {}", shown(&settings.dir)),
            format!("Holds: {}", amount(messages, memories)),
        ];
        lines.extend(
            scopes
                .iter()
                .take(SHOWN)
                .map(|(counts, label)| format!("• {}: {}", shown(label), amount(counts.0, counts.1))),
        );
        lines.extend((scopes.len() > SHOWN).then(|| format!("and {} more scopes; see --json", scopes.len() - SHOWN)));
        lines.extend(status::storage(engine));
        lines.push(format!("Last capture: {}", ago(last)));
        lines.push(format!("Last backup: {}", ago(backup.as_ref().map(|backup| backup.taken_at))));
        lines.push(dream::status(engine, db).await?);
        lines.extend(backfill::status(engine, db).await?);
        lines.extend(sync.lines().iter().map(|line| engine.screen.text(line).into_owned()));
        lines.extend([problems::notes(settings), problems::lines(&found, true)].concat());

        let scope = |((messages, memories), label): &((i64, usize), String)| json!({ "scope": label, "messages": messages, "memories": memories });
        let data = json!({
            "ok": found.is_empty(),
            "version": settings.version,
            "dir": settings.dir,
            "messages": messages,
            "memories": memories,
            "scopes": scopes.iter().map(scope).collect::<Value>(),
            "lastCapture": last.map(time::iso),
            "lastBackup": backup.as_ref().map(|backup| time::iso(backup.taken_at)),
            "sync": sync,
            "problems": found.iter().map(|problem| problem.to_json(true)).collect::<Value>(),
        });
        Ok(Reply::new(lines, data))
    };
    engine.store.read(read).await
}
