//! Putting a backup in the store's place. The store that was there is set aside, never overwritten.

use super::{PREFIX, REPLACED, STORE, SUFFIX, UNFINISHED, copy, list};
use crate::{
    Code, Error, Result,
    config::settings::Settings,
    model::{
        ports::{Files, Ports},
        time,
    },
    store,
};
use jiff::tz::TimeZone;
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Restored {
    pub from: String,
    /// Where the store that was there is now.
    pub set_aside: Option<String>,
    /// Newer backups that failed their check.
    pub passed_over: Vec<String>,
}

/// Where a checked copy waits to take the store's place.
fn waiting(dir: &str) -> String {
    format!("{dir}/{PREFIX}restored{UNFINISHED}")
}

/// Where there is no store: finishes a restore that was killed between its two renames, and says whether there was one.
pub(super) fn finish(dir: &str, files: &dyn Files) -> Result<bool> {
    let was_cut_short = files.stat(&waiting(dir))?.is_some();
    if was_cut_short {
        files.rename(&waiting(dir), &format!("{dir}/{STORE}"))?;
    }
    Ok(was_cut_short)
}

pub async fn restore(settings: &Settings, ports: &Ports, file: Option<&str>) -> Result<Restored> {
    if !settings.has_store_file() {
        return Err(Error::input("the store is on a server; restore it there, or run: keepsake import"));
    }
    let (files, dir, now) = (ports.files.as_ref(), &settings.dir, ports.clock.now());
    let (store, next) = (format!("{dir}/{STORE}"), waiting(dir));
    let choices = match file {
        Some(file) => files.stat(file)?.map(|_| file.to_owned()).into_iter().collect(),
        None => list(dir, files, now)?.into_iter().map(|backup| backup.path).collect::<Vec<_>>(),
    };
    let none = || {
        Error::new(
            Code::NotFound,
            file.map_or(format!("there is no backup in {dir}"), |file| format!("there is no file {file}")),
        )
    };
    let (mut passed_over, mut choices) = (Vec::new(), choices.into_iter());
    let from = loop {
        let Some(choice) = choices.next() else {
            let unsound =
                || Error::input(format!("no backup is sound, and nothing was changed: {}", passed_over.join("; ")));
            return Err(if passed_over.is_empty() { none() } else { unsound() });
        };
        match copy(files, &choice, &next, ports.instance).await {
            Ok(()) => break choice,
            Err(error) => passed_over.push(format!("{choice}: {error}")),
        }
    };
    let mut set_aside = None;
    if files.stat(&store)?.is_some() {
        store::copying::require_unused(ports.sql.as_ref()).await.inspect_err(|_| drop(files.remove(&next)))?;
        set_aside =
            Some(format!("{dir}/{REPLACED}{}{SUFFIX}", time::zoned(now, &TimeZone::UTC).strftime("%F-%H%M%S%3f")));
    }
    // SQLite would replay a leftover write-ahead log into the restored file.
    for suffix in ["-wal", "-shm", ""] {
        let path = format!("{store}{suffix}");
        match &set_aside {
            Some(aside) if files.stat(&path)?.is_some() => files.rename(&path, &format!("{aside}{suffix}"))?,
            _ => files.remove(&path)?,
        }
    }
    files.rename(&next, &store)?;
    Ok(Restored { from, set_aside, passed_over })
}
