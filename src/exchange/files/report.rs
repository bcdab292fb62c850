//! What an import did.

use super::{
    paths,
    read::{
        Place, Source,
        pages::{self, Page},
    },
};
use crate::memory::remember::imported::Outcome;
use language::text::{self, one_line};
use screen::Screen;
use serde::Serialize;
use std::collections::BTreeMap;

/// So many of a file's problems are named. The rest are counted.
const NAMED: usize = 1_000;
/// With more files than this, only those that need a look get lines of their own.
const LISTED: usize = 20;

/// Of memories and messages; `failed` is of any record.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Counts {
    imported: usize,
    known: usize,
    forgotten: usize,
    failed: usize,
}

#[derive(Serialize)]
struct Problem {
    line: Option<usize>,
    message: String,
}

#[derive(Default, Serialize)]
pub struct FileReport {
    file: String,
    pub format: Option<Source>,
    #[serde(flatten)]
    counts: Counts,
    problems: Vec<Problem>,
    skipped: BTreeMap<&'static str, usize>,
    pub notes: Vec<String>,
    /// Why none of it was read.
    #[serde(skip)]
    pub passed_over: Option<&'static str>,
    #[serde(skip)]
    pub pages: Vec<Page>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ImportReport {
    dry_run: bool,
    #[serde(flatten)]
    counts: Counts,
    files: Vec<FileReport>,
    /// The files and folders that were not read.
    passed_over: Vec<String>,
    /// The reason for each of them.
    passed_over_because: BTreeMap<String, &'static str>,
}

impl Counts {
    fn describe(&self, dry_run: bool) -> String {
        let others = [(self.known, "already known"), (self.forgotten, "left forgotten"), (self.failed, "failed")];
        let others =
            others.into_iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!(", {count} {what}"));
        format!("{} {}{}", self.imported, if dry_run { "to import" } else { "imported" }, others.collect::<String>())
    }
}

impl FileReport {
    pub fn new(file: &str) -> Self {
        Self { file: file.to_owned(), ..Self::default() }
    }

    pub fn skip(&mut self, why: &'static str, count: usize) {
        if count > 0 {
            *self.skipped.entry(why).or_default() += count;
        }
    }

    pub fn count(&mut self, place: Place, outcome: Outcome, screen: &Screen) {
        match outcome {
            Outcome::New(_) => self.counts.imported += 1,
            Outcome::Known => self.counts.known += 1,
            Outcome::Forgotten => self.counts.forgotten += 1,
            Outcome::Skipped(why) => self.skip(why, 1),
            Outcome::Failed(why) => {
                self.counts.failed += 1;
                let record = if place.record > 0 { format!("record {}: ", place.record) } else { String::new() };
                // A parser's words may quote the file.
                let message = || record + &text::clip(&one_line(&screen.text(&why)), 400);
                let line = Some(place.line).filter(|&line| line > 0);
                self.problems.extend((self.problems.len() < NAMED).then(|| Problem { line, message: message() }));
            }
        }
    }

    fn lines(&self, dry_run: bool) -> Vec<String> {
        let file = one_line(&self.file);
        let mut lines = Vec::from_iter(
            self.format.map(|format| format!("{file} ({}): {}", format.word(), self.counts.describe(dry_run))),
        );
        lines.extend(self.notes.iter().map(|note| format!("  {note}")));
        for Problem { line, message } in &self.problems {
            lines.push(format!("{file}{}: {message}", line.map(|line| format!(":{line}")).unwrap_or_default()));
        }
        let unnamed = self.counts.failed - self.problems.len();
        lines.extend((unnamed > 0).then(|| format!("{file}: and {unnamed} more")));
        lines
    }
}

impl ImportReport {
    pub(super) fn new(dry_run: bool, passed: Vec<(String, &'static str)>) -> Self {
        let (passed_over, passed_over_because) =
            (passed.iter().map(|(path, _)| path.clone()).collect(), passed.into_iter().collect());
        Self { dry_run, counts: Counts::default(), files: Vec::new(), passed_over, passed_over_because }
    }

    /// Only at the end, since the other pages may be in other files.
    pub(super) fn warn_of_missing_pages(&mut self) {
        let all: Vec<Page> = self.files.iter().flat_map(|file| file.pages.iter().copied()).collect();
        for file in &mut self.files {
            file.notes.extend(file.pages.last().and_then(|page| pages::warning(page, &all)));
        }
    }

    pub(super) fn add(&mut self, mut file: FileReport) {
        if let Some(why) = file.passed_over {
            self.passed_over.push(file.file.clone());
            self.passed_over_because.insert(file.file.clone(), why);
            file.notes.clear();
        }
        self.counts.imported += file.counts.imported;
        self.counts.known += file.counts.known;
        self.counts.forgotten += file.counts.forgotten;
        self.counts.failed += file.counts.failed;
        self.files.push(file);
    }

    pub fn lines(&self) -> Vec<String> {
        let listed = |file: &&FileReport| {
            (self.files.len() <= LISTED && file.passed_over.is_none())
                || file.counts.failed > 0
                || !file.notes.is_empty()
        };
        let mut lines: Vec<_> = self.files.iter().filter(listed).flat_map(|file| file.lines(self.dry_run)).collect();
        let mut skipped = BTreeMap::<_, usize>::new();
        self.files
            .iter()
            .flat_map(|file| &file.skipped)
            .for_each(|(why, count)| *skipped.entry(why).or_default() += count);
        lines.extend(skipped.iter().map(|(why, count)| format!("Left out: {count} ({why})")));
        let mut passed = BTreeMap::<_, Vec<_>>::new();
        for (path, why) in &self.passed_over_because {
            passed.entry(why).or_default().push(one_line(paths::name(path)));
        }
        for (why, names) in passed {
            let (named, rest) = names.split_at(names.len().min(LISTED));
            let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            lines.push(format!("Not read: {}{more} ({why})", named.join(", ")));
        }
        lines.extend(
            (self.files.len() > 1)
                .then(|| format!("{} files: {}", self.files.len(), self.counts.describe(self.dry_run))),
        );
        lines.extend(self.dry_run.then(|| "This was a dry run: nothing was changed.".to_owned()));
        lines
    }

    /// Whether every record could be read.
    pub fn is_clean(&self) -> bool {
        self.counts.failed == 0
    }
}
