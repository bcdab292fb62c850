//! What `openclaw backup` needs. It takes snapshots only of files named `*.sqlite`, so it is given a link of that name.

use super::{STORE, restore};
use crate::{
    Result,
    config::settings::Settings,
    model::ports::{Files, Ports},
};

/// In a folder that was restored from such a backup, this is no link but the snapshot.
const LINK: &str = "for-openclaw-backup.sqlite";

/// A tool that follows links leaves a raw copy under that name, which lacks the write-ahead log that it says it has.
fn is_snapshot(files: &dyn Files, path: &str) -> Result<bool> {
    const JOURNAL_BYTE: u64 = 18;
    const WITHOUT_LOG: [u8; 1] = [1];
    Ok(files.read(path, JOURNAL_BYTE, 1)? == WITHOUT_LOG)
}

/// Before the store opens: a snapshot takes the place of the raw copy beside it, which may be torn.
pub async fn take_snapshot_back(settings: &Settings, ports: &Ports) -> Result<()> {
    let (files, path) = (ports.files.as_ref(), format!("{}/{LINK}", settings.dir));
    if files.stat(&path)?.is_none_or(|file| file.link.is_some()) || !is_snapshot(files, &path)? {
        return Ok(());
    }
    restore(settings, ports, Some(&path)).await?;
    files.remove(&path)
}

/// A link that leads nowhere would make the host refuse every backup.
pub fn keep_link(settings: &Settings, files: &dyn Files) -> Result<()> {
    let path = format!("{}/{LINK}", settings.dir);
    match (settings.has_store_file(), files.stat(&path)?) {
        (true, Some(file)) if file.link.as_deref() == Some(STORE) => Ok(()),
        (true, _) => files.remove(&path).and_then(|()| files.link(STORE, &path)),
        (false, Some(file)) if file.link.is_none() => Ok(()),
        (false, _) => files.remove(&path),
    }
}
