//! An import from start to end: file by file, in batches that are each on disk before the next begins.

use super::{
    Import, ImportReport,
    paths::Found,
    read::{Entry, Input, Place},
    report::FileReport,
};
use crate::{
    Engine, Result,
    ports::Millis,
    remember::{
        batches,
        imported::{Chat, Intake, Outcome},
    },
    scope::{Caller, Scope},
    store::Db,
};
use std::{
    collections::{HashSet, VecDeque},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

/// So many entries, or so many bytes of the file, are read ahead of the store.
const AHEAD: (usize, u64) = (500, 1 << 20);
/// A transaction takes no further entry after this long.
const BATCH_TIME: Millis = 100;
/// After so long at work the lock is left alone for longer than a waiting writer sleeps between its tries.
const SHIFT: Millis = 400;
const REST: Millis = 45;
/// A dry run stores nothing, so it tells a repeat by this many hashes at most.
const REMEMBERED: usize = 1_500_000;

struct Run<'a> {
    engine: &'a Engine,
    options: &'a Import,
    /// Where other programs' memories go.
    home: Scope,
    queue: VecDeque<(Place, Entry)>,
    /// The scopes that our own export has added to.
    merged: HashSet<String>,
    seen: HashSet<u64>,
    rested_at: Millis,
}

impl Run<'_> {
    async fn take(&self, intake: &mut Intake<'_>, entry: &Entry) -> Result<Vec<Outcome>> {
        let taken = match entry {
            Entry::Note(note) => intake.note(&self.home, note).await.map(|outcome| vec![outcome]),
            Entry::Chat(chat) => intake.chat(&self.home, chat).await,
            Entry::Own(line) => intake.line(line).await.map(Vec::from_iter),
            Entry::Bad(why) => Ok(vec![Outcome::Failed(why.clone())]),
            Entry::Skipped(..) | Entry::Remark(_) => Ok(Vec::new()),
        };
        taken.or_else(
            |error| if error.code.is_callers_fault() { Ok(vec![Outcome::Failed(error.message)]) } else { Err(error) },
        )
    }

    async fn rest(&mut self) {
        let tired = !self.options.dry_run && !(0..SHIFT).contains(&(self.engine.now() - self.rested_at));
        self.engine.clock.sleep(if tired { REST } else { 0 }).await;
        if tired {
            self.rested_at = self.engine.now();
        }
    }

    /// Takes the head of the queue, in one transaction.
    async fn batch(&mut self, report: &mut FileReport) -> Result<()> {
        let (engine, dry) = (self.engine, self.options.dry_run);
        let work = async |db: Db<'_>| {
            let (mut intake, mut outcomes, start) =
                (Intake { engine, db, dry, unindexed: Vec::new() }, Vec::new(), engine.now());
            for (_, entry) in &self.queue {
                outcomes.push(self.take(&mut intake, entry).await?);
                if intake.unindexed.iter().map(|item| item.text().len()).sum::<usize>() > 64_000 {
                    intake.index().await?;
                }
                if engine.now() - start > BATCH_TIME {
                    break;
                }
            }
            intake.index().await.map(|()| outcomes)
        };
        let outcomes = if dry { engine.store.read(work).await? } else { engine.store.write(work).await? };
        for ((place, entry), outcomes) in self.queue.drain(..outcomes.len()).zip(outcomes) {
            let scope = if let Entry::Own(line) = &entry { &line.scope } else { self.home.key() };
            for outcome in outcomes {
                let hash = |name| BuildHasherDefault::<DefaultHasher>::new().hash_one((scope, name));
                let repeats = match &outcome {
                    Outcome::New(name) if dry && self.seen.len() < REMEMBERED => !self.seen.insert(hash(name)),
                    _ => false,
                };
                report.count(place, if repeats { Outcome::Known } else { outcome }, &engine.screen);
            }
        }
        self.rest().await;
        Ok(())
    }

    fn enqueue(&mut self, place: Place, entry: Entry, report: &mut FileReport) {
        let agent = |scope: &str| scope.split('/').next().map(str::to_owned);
        match entry {
            Entry::Skipped(why, count) => report.skip(why, count),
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

    /// `progress` is how many bytes lie before this file, and how many there are in all.
    async fn file(&mut self, path: &str, progress: (u64, u64)) -> Result<FileReport> {
        let (engine, mut report) = (self.engine, FileReport::new(path));
        let input = Input {
            files: engine.files.as_ref(),
            path,
            options: self.options,
            zone: &engine.settings.zone,
            now: engine.now(),
            modified: engine
                .files
                .stat(path)
                .ok()
                .flatten()
                .map_or(engine.now(), |stat| stat.modified.min(engine.now())),
            position: 0.into(),
            legacy: false.into(),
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
            if ended || self.queue.len() >= AHEAD.0 || input.position.get().abs_diff(stored_until) >= AHEAD.1 {
                stored_until = input.position.get();
                while !self.queue.is_empty() {
                    self.batch(&mut report).await?;
                }
                engine.terminal.progress("Importing", progress.0 + stored_until, progress.1);
            }
        }
        report.format = format;
        report.notes.extend(input.legacy.get().then(|| "Text that is not UTF-8 was read as Windows-1252.".to_owned()));
        self.settle().await.map(|()| report)
    }

    async fn settle(&mut self) -> Result<()> {
        let engine = self.engine;
        for scope in std::mem::take(&mut self.merged).into_iter().map(Scope::stored) {
            let mut next = Some(Default::default()).filter(|_| !self.options.dry_run);
            while let Some(after) = next {
                next = engine.store.write(async |db| engine.settle_page(db, &scope, &after).await).await?;
                self.rest().await;
            }
        }
        Ok(())
    }
}

impl Engine {
    /// A file or a record that cannot be read is named in the report. Only a missing file, or the store, makes it fail.
    pub(crate) async fn import(&self, options: Import) -> Result<ImportReport> {
        let found = Found::among(self.files.as_ref(), &options.files)?;
        let agent = options.agent.as_deref().map(str::trim).filter(|agent| !agent.is_empty()).map(str::to_owned);
        let home = self.access(Caller { agent, ..Caller::owner() })?.writes()?.clone();
        let (queue, merged, seen) = Default::default();
        let mut run = Run { engine: self, options: &options, home, queue, merged, seen, rested_at: self.now() };
        let (mut report, mut done) = (ImportReport::new(options.dry_run, found.passed), 0);
        let total = found.files.iter().map(|(_, size)| size).sum();
        for (path, size) in &found.files {
            let file = run.file(path, (done, total)).await;
            report.add(file.inspect_err(|_| self.terminal.clear()).map_err(|error| {
                error.at(format!(
                    "the import stopped in {}, and running it again completes it",
                    crate::text::one_line(path)
                ))
            })?);
            done += size;
        }
        self.terminal.clear();
        Ok(report)
    }
}
