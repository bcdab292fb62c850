//! Daily copies of the store, in its folder. When something is forgotten, a fresh copy replaces them all.

mod restoring;

use crate::{
    Code, Error, Result,
    config::settings::Settings,
    memory::{
        forget::{Forget, ledger},
        shared::Shared,
    },
    model::{
        ports::{Clock, Files, Millis},
        records::job::{JobKind, Next},
        scope::ScopeId,
        sorting::sort_by_key,
        time::{self, DAY},
    },
    store::{self, Db, Lock, Store, upkeep::NewestIds},
};
use jiff::{civil::Date, tz::TimeZone};
pub use restoring::{Restored, restore};
use std::rc::Rc;

pub const STORE: &str = "keepsake.db";
pub const PREFIX: &str = "backup-";
const SUFFIX: &str = ".db";
const UNFINISHED: &str = ".part";

pub struct Backup {
    path: String,
    pub taken_at: Millis,
    /// The date in its name.
    day: Date,
}

/// Newest first. One that was taken under a clock set ahead counts as the oldest.
pub fn list(dir: &str, files: &dyn Files, now: Millis) -> Result<Vec<Backup>> {
    let mut found = Vec::new();
    for name in if files.stat(dir)?.is_some() { files.list(dir)? } else { Vec::new() } {
        let day = name.strip_prefix(PREFIX).and_then(|rest| rest.strip_suffix(SUFFIX)?.parse::<Date>().ok());
        let path = format!("{dir}/{name}");
        if let (Some(day), Some(file)) = (day, files.stat(&path)?) {
            found.push(Backup { path, taken_at: file.modified, day });
        }
    }
    let tomorrow = time::date(now + DAY, &TimeZone::UTC);
    sort_by_key(&mut found, |backup| std::cmp::Reverse((backup.day <= tomorrow, backup.day)));
    Ok(found)
}

/// Starting empty beside backups would hide the loss, and in a few days rotate them away.
pub fn refuse_lost_store(dir: &str, files: &dyn Files, now: Millis) -> Result<()> {
    let lost = files.stat(&format!("{dir}/{STORE}"))?.is_none_or(|file| file.size == 0);
    if lost && !list(dir, files, now)?.is_empty() {
        return Err(Error::new(
            Code::StoreDamaged,
            format!("{STORE} is missing or empty, but there are backups of it"),
        ));
    }
    Ok(())
}

/// Writes a copy of the database `from` that has passed its check. It takes the name `to` only when it is whole.
async fn copy(files: &dyn Files, from: &str, to: &str, instance: u32) -> Result<()> {
    let part = format!("{to}.{instance:x}{UNFINISHED}");
    let write = async {
        files.append(&part, &[], false)?;
        store::copying::copy(files, from, &part).await?;
        files.append(&part, &[], true)?;
        files.rename(&part, to)
    };
    write.await.inspect_err(|_| drop(files.remove(&part)))
}

/// Takes backups, and rotates them.
pub struct Backups {
    settings: Rc<Settings>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    files: Rc<dyn Files>,
    instance: u32,
    forget: Rc<Forget>,
}

impl Backups {
    pub fn new(shared: &Shared, forget: &Rc<Forget>) -> Self {
        Self {
            settings: shared.settings.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            files: shared.files.clone(),
            instance: shared.instance,
            forget: forget.clone(),
        }
    }

    fn todays_backup(&self) -> String {
        format!("{}/{PREFIX}{}{SUFFIX}", self.settings.dir, time::date(self.clock.now(), &TimeZone::UTC))
    }

    fn backups(&self) -> Result<Vec<Backup>> {
        list(&self.settings.dir, self.files.as_ref(), self.clock.now())
    }

    /// Whether it was taken before something was forgotten. One that cannot be read counts as that.
    fn is_stale(&self, backup: &Backup) -> Result<bool> {
        Ok(store::copying::state(self.files.as_ref(), &backup.path, ledger::APPLIED).ok()
            != Some(self.forget.ledger_size()?))
    }

    /// Gives the copy's path.
    pub async fn back_up(&self, file: Option<&str>) -> Result<String> {
        if !self.settings.has_store_file() {
            return Err(Error::input("the store is on a server; back it up there, or run: keepsake export"));
        }
        let files = self.files.as_ref();
        let to = match file.map(|file| Ok((file, files.stat(file)?))).transpose()? {
            None => self.todays_backup(),
            Some((file, None)) => file.to_owned(),
            Some((folder, Some(found))) if found.folder => {
                format!(
                    "{folder}/keepsake-{}{SUFFIX}",
                    time::zoned(self.clock.now(), &TimeZone::UTC).strftime("%F-%H%M%S")
                )
            }
            Some((file, _)) => return Err(Error::input(format!("{file} exists already; name a new file"))),
        };
        copy(files, &format!("{}/{STORE}", self.settings.dir), &to, self.instance).await?;
        // Something may have been forgotten while it was written.
        if file.is_none() {
            self.queue().await?;
        }
        Ok(to)
    }

    pub(super) async fn queue(&self) -> Result<()> {
        if !self.settings.has_store_file() {
            return Ok(());
        }
        let (backups, keep) = (self.backups()?, self.settings.config.backups.keep);
        let wanted = keep > 0 && self.files.stat(&self.todays_backup())?.is_none();
        // What retention is about to erase should not be copied first. Its job asks again when it is done.
        let ready = async |db: Db<'_>| {
            let cleaning =
                db.jobs(&[JobKind::Cleanup]).await?.iter().any(|job| job.holder.is_none() && job.error.is_none());
            Ok(!cleaning && db.newest_ids().await? != NewestIds::default())
        };
        let mut due = wanted && self.store.read(ready).await?;
        for backup in &backups {
            due |= self.is_stale(backup)?;
        }
        if due {
            self.store
                .note(Lock::None, async |db| db.enqueue(ScopeId::NONE, JobKind::Backup, self.clock.now()).await)
                .await?;
        }
        Ok(())
    }

    /// No backup is removed before a sound one has taken its place.
    pub(super) async fn run_batch(&self) -> Result<Next> {
        let (files, dir, today) = (self.files.as_ref(), &self.settings.dir, self.todays_backup());
        let (keep, from_command_line) = (self.settings.config.backups.keep, self.settings.command_line.is_some());
        let backups = self.backups()?;
        let current = match backups.iter().find(|backup| backup.path == today) {
            Some(backup) => !self.is_stale(backup)?,
            // A command line may not have the config, so it starts no series.
            None => backups.is_empty() && (keep == 0 || from_command_line),
        };
        if !current {
            copy(files, &format!("{dir}/{STORE}"), &today, self.instance).await?;
        }
        for (place, backup) in self.backups()?.iter().enumerate() {
            if backup.path != today && (self.is_stale(backup)? || (place >= keep.max(1) && !from_command_line)) {
                files.remove(&backup.path)?;
            }
        }
        // What a killed process left. One that is still being written fails, and is tried again.
        for name in files.list(dir)?.iter().filter(|name| name.starts_with(PREFIX) && name.contains(UNFINISHED)) {
            files.remove(&format!("{dir}/{name}"))?;
        }
        Ok(Next::Done)
    }
}
