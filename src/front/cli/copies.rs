//! The replies of `backup`, `restore` and `migrate`.

use super::{Reply, shown};
use crate::upkeep::{backups::Restored, migrating::Migrated};
use language::text;
use serde_json::{Value, json};

pub fn backed_up(path: &str) -> Reply {
    Reply::new(vec![format!("Backed up to {}", shown(path))], json!({ "file": path }))
}

pub fn restored(restored: &Restored) -> Reply {
    let passed = restored.passed_over.iter().map(|fault| format!("Passed over {fault}"));
    let replaced = restored
        .set_aside
        .iter()
        .map(|path| format!("The store that was there is now {path}. Delete it once all is well."));
    let lines = passed.chain([format!("Restored from {}", restored.from)]).chain(replaced);
    Reply::new(lines.map(|line| text::one_line(&line)).collect(), json!(restored))
}

pub fn migrated(Migrated { address, copied, tables }: &Migrated) -> Reply {
    let rows: Value = tables.iter().map(|table| (table.name, table.rows)).collect();
    let (place, verb) = (shown(address), if *copied { "Copied" } else { "Already copied" });
    let (messages, memories) = (&rows["message"], &rows["memory"]);
    let lines = vec![
        format!("{verb} {messages} messages and {memories} memories to {place}. The counts of all tables matched."),
        "Now set storage.url and restart the gateway. keepsake.db and its backups are left as they are.".to_owned(),
    ];
    Reply::new(lines, json!({ "verified": true, "copied": copied, "rows": rows }))
}
