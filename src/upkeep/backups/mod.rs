//! Daily copies of the store, in its folder. What is forgotten is erased from each.

mod clearing;
mod restoring;

use crate::{
    Code, Error, Result,
    config::settings::Settings,
    memory::{forget::Forget, shared::Shared},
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
pub const REPLACED: &str = "replaced-";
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
            // Erasing from it changes the file, and makes it no newer.
            let taken_at = time::end_of(day, &TimeZone::UTC).map_or(file.modified, |end| end.min(file.modified));
            found.push(Backup { path, taken_at, day });
        }
    }
    let tomorrow = time::date(now + DAY, &TimeZone::UTC);
    sort_by_key(&mut found, |backup| std::cmp::Reverse((backup.day <= tomorrow, backup.day)));
    Ok(found)
}

/// Starting empty beside backups would hide the loss, and in a few days rotate them away.
pub fn refuse_lost_store(dir: &str, files: &dyn Files, now: Millis) -> Result<()> {
    let lost = files.stat(&format!("{dir}/{STORE}"))?.is_none_or(|file| file.size == 0);
    if lost && !restoring::finish(dir, files)? && !list(dir, files, now)?.is_empty() {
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
            due |= self.is_stale(&backup.path)?;
        }
        due |= self.forget.has_erased_texts();
        if due {
            self.store
                .note(Lock::None, async |db| db.enqueue(ScopeId::NONE, JobKind::Backup, self.clock.now()).await)
                .await?;
        }
        Ok(())
    }

    fn remove(&self, backup: &str) -> Result<()> {
        ["-wal", "-shm", ""].into_iter().try_for_each(|suffix| self.files.remove(&format!("{backup}{suffix}")))
    }

    /// No backup is removed before a sound one has taken its place.
    pub(super) async fn run_batch(&self) -> Result<Next> {
        let (files, dir, today) = (self.files.as_ref(), &self.settings.dir, self.todays_backup());
        let (backups, mut damaged) = (self.backups()?, Vec::new());
        self.forget.catch_up_with_ledger().await?;
        for backup in &backups {
            damaged.extend((!self.clear(&backup.path).await?).then_some(&backup.path));
        }
        self.clear_replaced().await?;
        // A command line may not have the config, so it starts no series and ends none.
        let (keep, has_config) = (self.settings.config.backups.keep, self.settings.command_line.is_none());
        let is_due = keep > 0 && (has_config || !backups.is_empty()) && files.stat(&today)?.is_none();
        if is_due || !damaged.is_empty() {
            ["-wal", "-shm"].into_iter().try_for_each(|suffix| files.remove(&format!("{today}{suffix}")))?;
            copy(files, &format!("{dir}/{STORE}"), &today, self.instance).await?;
        }
        damaged.into_iter().filter(|path| **path != today).try_for_each(|path| self.remove(path))?;
        for backup in self.backups()?.iter().skip(keep).filter(|backup| has_config && keep > 0 && backup.path != today)
        {
            self.remove(&backup.path)?;
        }
        // What a killed process left. One that is still being written fails, and is tried again.
        let is_ours = |name: &&String| name.starts_with(PREFIX) || name.starts_with(REPLACED);
        for name in files.list(dir)?.iter().filter(is_ours).filter(|name| name.contains(UNFINISHED)) {
            files.remove(&format!("{dir}/{name}"))?;
        }
        self.clear_store().await.map(|()| Next::Done)
    }
}
