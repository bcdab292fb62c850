//! An import from start to end: file by file, in batches that are each on disk before the next begins.

use super::{
    Import, Transfer,
    own::merge::Merge,
    paths::Found,
    read::{Entry, Input, Place},
    report::{FileReport, ImportReport},
};
use crate::{
    Result,
    memory::remember::{
        batches,
        imported::{Chat, ImportBatch, Outcome},
    },
    model::{
        ports::Millis,
        scope::{Caller, Scope},
    },
    store::{Db, Lock},
};
use std::{
    collections::{HashSet, VecDeque},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

/// So many entries, or so many bytes of the file, are read ahead of the store.
const ENTRIES_AHEAD: usize = 500;
const BYTES_AHEAD: u64 = 1 << 20;
/// A transaction takes no further entry after this long.
const BATCH_TIME: Millis = 100;
/// After so long the import pauses, for longer than a writer who waits for the lock sleeps between its tries.
const PAUSE_AFTER: Millis = 400;
const PAUSE: Millis = 45;
/// A dry run stores nothing, so it tells a repeat by this many hashes at most.
const REMEMBERED: usize = 1_500_000;

struct Run<'a> {
    transfer: &'a Transfer,
    options: &'a Import,
    /// Where other programs' memories go.
    home: Scope,
    queue: VecDeque<(Place, Entry)>,
    /// The scopes that our own export has added to.
    merged: HashSet<String>,
    seen: HashSet<u64>,
    paused_at: Millis,
}

impl Run<'_> {
    async fn take<'a>(&'a self, batch: &mut ImportBatch<'a>, entry: &Entry) -> Result<Vec<Outcome>> {
        let taken = match entry {
            Entry::Note(note) => batch.note(&self.home, note).await.map(|outcome| vec![outcome]),
            Entry::Chat(chat) => batch.chat(&self.home, chat).await,
            Entry::Own(line) => Merge { transfer: self.transfer, batch }.line(line).await.map(Vec::from_iter),
            Entry::Bad(why) => Ok(vec![Outcome::Failed(why.clone())]),
            Entry::Skipped(..) | Entry::PassedOver(_) | Entry::Page(_) | Entry::Remark(_) => Ok(Vec::new()),
        };
        taken.or_else(
            |error| if error.code.is_callers_fault() { Ok(vec![Outcome::Failed(error.message)]) } else { Err(error) },
        )
    }

    async fn let_others_write(&mut self) {
        let due = !self.options.dry_run && !(0..PAUSE_AFTER).contains(&(self.transfer.clock.now() - self.paused_at));
        self.transfer.clock.sleep(if due { PAUSE } else { 0 }).await;
        if due {
            self.paused_at = self.transfer.clock.now();
        }
    }

    /// Takes the head of the queue, in one transaction.
    async fn batch(&mut self, report: &mut FileReport) -> Result<()> {
        let (transfer, dry) = (self.transfer, self.options.dry_run);
        let work = async |db: Db<'_>| {
            let (mut batch, mut outcomes, start) =
                (transfer.remember.import_batch(db, dry), Vec::new(), transfer.clock.now());
            for (_, entry) in &self.queue {
                outcomes.push(self.take(&mut batch, entry).await?);
                if batch.rows.waiting_bytes() > 64_000 {
                    batch.rows.flush().await?;
                }
                if transfer.clock.now() - start > BATCH_TIME {
                    break;
                }
            }
            batch.rows.flush().await.map(|()| outcomes)
        };
        let outcomes =
            if dry { transfer.store.read(work).await? } else { transfer.store.write(Lock::LookedUp, work).await? };
        for ((place, entry), outcomes) in self.queue.drain(..outcomes.len()).zip(outcomes) {
            let scope = if let Entry::Own(line) = &entry { &line.scope } else { self.home.key() };
            for outcome in outcomes {
                let hash = |name| BuildHasherDefault::<DefaultHasher>::new().hash_one((scope, name));
                let repeats = match &outcome {
                    Outcome::New(name) if dry && self.seen.len() < REMEMBERED => !self.seen.insert(hash(name)),
                    _ => false,
                };
                report.count(place, if repeats { Outcome::Known } else { outcome }, &transfer.screen);
            }
        }
        self.let_others_write().await;
        Ok(())
    }

    fn enqueue(&mut self, place: Place, entry: Entry, report: &mut FileReport) {
        let agent = |scope: &str| scope.split('/').next().map(str::to_owned);
        match entry {
            Entry::Skipped(why, count) => report.skip(why, count),
            Entry::PassedOver(why) => report.passed_over = Some(why),
            Entry::Page(page) => report.pages.push(page),
            Entry::Remark(remark) => report.notes.push(remark),
            Entry::Own(line) if self.options.agent.is_some() && agent(&line.scope) != agent(self.home.key()) => {
                report.skip("lines of another agent", 1);
            }
            Entry::Chat(Chat { key, title, messages }) => {
                let part = |part: &[_]| Chat { key: key.clone(), title: title.clone(), messages: part.to_vec() };
                self.queue.extend(batches(&messages).map(|messages| (place, Entry::Chat(part(messages)))));
            }
            entry => {
                if let Entry::Own(line) = &entry {
                    self.merged.insert(line.scope.clone());
                }
                self.queue.push_back((place, entry));
            }
        }
    }

    /// Of the import's `total` bytes, `done` lie before this file.
    async fn file(&mut self, path: &str, done: u64, total: u64) -> Result<FileReport> {
        let (transfer, mut report) = (self.transfer, FileReport::new(path));
        let input = Input {
            files: transfer.files.as_ref(),
            path,
            options: self.options,
            screen: &transfer.screen,
            owners: transfer.settings.host.as_ref().map_or(&[], |host| &host.owners),
            zone: &transfer.settings.zone,
            now: transfer.clock.now(),
            modified: transfer
                .files
                .stat(path)
                .ok()
                .flatten()
                .map_or(transfer.clock.now(), |stat| stat.modified.min(transfer.clock.now())),
            position: 0.into(),
            encoding: self.options.named_encoding()?.into(),
            malformed: false.into(),
        };
        let (format, mut entries) = match input.open() {
            Ok((format, entries)) => (Some(format), entries),
            Err(fault) => (None, Box::new(std::iter::once(Err(fault))) as _),
        };
        let (mut ended, mut stored_until) = (false, 0);
        while !ended {
            let read = entries.next();
            ended = !matches!(read, Some(Ok(_)));
            let read = read
                .unwrap_or(Ok(Vec::new()))
                .unwrap_or_else(|fault| vec![(Place::default(), Entry::Bad(fault.message))]);
            read.into_iter().for_each(|(place, entry)| self.enqueue(place, entry, &mut report));
            if ended || self.queue.len() >= ENTRIES_AHEAD || input.position.get().abs_diff(stored_until) >= BYTES_AHEAD
            {
                stored_until = input.position.get();
                while !self.queue.is_empty() {
                    self.batch(&mut report).await?;
                }
                transfer.terminal.progress("Importing", done + stored_until, total);
            }
        }
        report.format = format;
        report.notes.extend(format.and(input.decoding_remark()));
        self.settle().await.map(|()| report)
    }

    async fn settle(&mut self) -> Result<()> {
        let transfer = self.transfer;
        for scope in std::mem::take(&mut self.merged).into_iter().map(Scope::stored) {
            let mut next = Some(Default::default()).filter(|_| !self.options.dry_run);
            while let Some(after) = next {
                next = transfer
                    .store
                    .write(Lock::LookedUp, async |db| transfer.settle_page(db, &scope, &after).await)
                    .await?;
                self.let_others_write().await;
            }
        }
        Ok(())
    }
}

impl Transfer {
    /// A file or a record that cannot be read is named in the report. Only a missing file, or the store, makes it fail.
    pub async fn import(&self, options: Import) -> Result<ImportReport> {
        options.named_encoding()?;
        let found = Found::among(self.files.as_ref(), &options.files)?;
        let agent = options.agent.as_deref().map(str::trim).filter(|agent| !agent.is_empty()).map(str::to_owned);
        let home = self.settings.access(Caller { agent, ..Caller::owner() })?.writes()?.clone();
        let mut run = Run {
            transfer: self,
            options: &options,
            home,
            queue: VecDeque::new(),
            merged: HashSet::new(),
            seen: HashSet::new(),
            paused_at: self.clock.now(),
        };
        let (mut report, mut done) = (ImportReport::new(options.dry_run, found.passed), 0);
        let total = found.files.iter().map(|(_, size)| size).sum();
        for (path, size) in &found.files {
            let file = run.file(path, done, total).await;
            report.add(file.inspect_err(|_| self.terminal.clear()).map_err(|error| {
                error.at(format!(
                    "the import stopped in {}, and running it again completes it",
                    language::text::one_line(path)
                ))
            })?);
            done += size;
        }
        self.terminal.clear();
        report.warn_of_missing_pages();
        Ok(report)
    }
}
