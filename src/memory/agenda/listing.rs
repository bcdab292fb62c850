//! What is on the agenda for some days, or at all.

use super::{entry::Entry, hints};
use crate::{
    Result,
    model::{
        ports::Millis,
        records::{
            item::Item,
            memory::{Memory, Status},
            plan::{Plan, State},
        },
        scope::ScopeId,
        sorting::sort_by_key,
        time,
    },
    store::Db,
};
use jiff::{ToSpan, civil::Date, tz::TimeZone};
use language::terms::likeness;
use std::{collections::HashSet, ops::RangeInclusive};

/// The most items of a listing, and the most rows that each query reads for it.
pub const MOST: usize = 100;
const READ: usize = 2 * MOST;
/// The same for a calendar file.
const READ_FOR_FILE: usize = 20_000;
/// A task stays on the agenda for so many days after it was due.
const OVERDUE_DAYS: i64 = 30;
/// How many items that are no longer on the days asked about are followed up.
const OFF: usize = 8;
/// A message's words that share this much with a memory of the same day are that item.
const SAME: f64 = 0.25;

#[derive(Clone, Default)]
pub struct Asked {
    /// Without any: all that is ahead, overdue or undated.
    pub days: Option<RangeInclusive<Date>>,
    /// Only this list's items.
    pub list: Option<String>,
}

#[derive(Default)]
pub struct Listing {
    /// By day and time. Those without a day come last.
    pub open: Vec<Entry>,
    /// What was on those days, or that list, and has been done, cancelled or moved.
    pub off: Vec<Entry>,
    /// There are more open items than [`MOST`].
    pub has_more: bool,
}

/// What has taken the place of `old`.
pub(super) async fn current(db: Db<'_>, old: Memory) -> Result<Option<Memory>> {
    if old.status != Status::Superseded || old.value.is_none() {
        return Ok(Some(old));
    }
    let values = db.unsuperseded_on(old.scope, &old.about, &old.subject).await?;
    Ok(values.into_iter().rfind(|value| matches!(value.status, Status::Active | Status::Expired)))
}

struct Reader<'a> {
    db: Db<'a>,
    asked: &'a Asked,
    now: Millis,
    /// The most rows of each query.
    most: usize,
    today: Date,
    zone: &'a TimeZone,
}

impl<'a> Reader<'a> {
    fn days(&self) -> RangeInclusive<Date> {
        self.asked.days.clone().unwrap_or(self.today..=Date::MAX)
    }

    async fn memories(&self, scope: ScopeId) -> Result<Vec<Memory>> {
        let db = self.db;
        let mut all =
            [db.dated_memories(scope, &self.days(), self.most).await?, db.recurring_memories(scope, self.most).await?]
                .concat();
        if self.asked.days.is_none() {
            let overdue = self.today.saturating_sub(OVERDUE_DAYS.days())..=self.today.saturating_sub(1.day());
            all.extend(db.dated_memories(scope, &overdue, self.most).await?);
            all.extend(db.undated_tasks(scope, self.most).await?);
        }
        if self.asked.days.is_none() || self.asked.list.is_some() {
            all.extend(db.closed_memories(scope, MOST).await?);
        }
        Ok(all.into_iter().map(|memory| memory.at(self.now)).collect())
    }

    /// What has become of the latest of the `replaced` memories that were on the days asked about.
    async fn successors(&self, mut replaced: Vec<Memory>) -> Result<Vec<Entry>> {
        replaced.retain(|old| old.planned().is_some_and(|plan| plan.repeats.is_none() && plan.state == State::Open));
        replaced.retain(|old| old.day().zip(self.asked.days.as_ref()).is_some_and(|(day, days)| days.contains(&day)));
        sort_by_key(&mut replaced, |old| std::cmp::Reverse(old.last_seen));
        let mut successors = Vec::new();
        for old in replaced.into_iter().take(OFF) {
            let was = old.day();
            let new = current(self.db, old).await?.and_then(|new| Entry::of(new, self.zone));
            successors.extend(new.map(|new| match new.is_open() {
                true => Entry { was: was.filter(|_| new.day != was), ..new },
                false => Entry { day: was, ..new },
            }));
        }
        Ok(successors)
    }

    async fn entries(&self, scope: ScopeId) -> Result<Vec<Entry>> {
        let (replaced, mut memories): (Vec<_>, Vec<_>) =
            self.memories(scope).await?.into_iter().partition(|memory| memory.status == Status::Superseded);
        memories.retain(|memory| memory.status == Status::Active && memory.planned().is_some());
        let mut entries = self.successors(replaced).await?;
        entries.extend(memories.into_iter().filter_map(|memory| Entry::of(memory, self.zone)));
        let once = Vec::from_iter(entries.iter().filter_map(|entry| entry.plan.once_of.clone().zip(entry.day)));
        for entry in entries.iter_mut().filter(|entry| entry.plan.repeats.is_some()) {
            entry.skipped.extend(once.iter().filter(|(mark, _)| *mark == entry.mark).map(|(_, day)| *day));
        }
        let wanted = |plan: &Plan, days: [Option<Date>; 2]| {
            let is_asked = |asked: &RangeInclusive<Date>| days.iter().flatten().any(|day| asked.contains(day));
            plan.repeats.is_some() || self.asked.days.as_ref().is_none_or(is_asked)
        };
        let mut hinted = hints::entries(self.db, scope, *self.days().start(), self.most, wanted).await?;
        // The assistant may have put on the agenda what it was told.
        hinted.retain(|hint| {
            !entries.iter().any(|entry| entry.day == hint.day && likeness(&entry.text, &hint.text) >= SAME)
        });
        Ok([entries, hinted].concat())
    }

    fn is_open(&self, entry: &Entry) -> bool {
        let waits = self.asked.days.is_none() && entry.plan.task && entry.plan.repeats.is_none();
        entry.is_open() && (!entry.days.is_empty() || waits || (self.asked.days.is_none() && entry.day.is_none()))
    }

    fn is_off(&self, entry: &Entry) -> bool {
        let was_then = entry.was.is_some_and(|was| self.days().contains(&was)) && entry.days.is_empty();
        if entry.is_open() { was_then } else { self.asked.days.is_none() || !entry.days.is_empty() }
    }

    fn new(db: Db<'a>, asked: &'a Asked, now: Millis, zone: &'a TimeZone) -> Self {
        Self { db, asked, now, most: READ, today: time::date(now, zone), zone }
    }

    /// What is open, and what is off.
    async fn read(&self, scopes: &[ScopeId]) -> Result<(Vec<Entry>, Vec<Entry>)> {
        let mut all = Vec::new();
        for &scope in scopes {
            all.extend(self.entries(scope).await?);
        }
        // A shared copy has the fingerprint of its original.
        let mut seen = HashSet::new();
        all.retain(|entry| {
            seen.insert(entry.item.memory().map_or(entry.id.clone(), |memory| memory.fingerprint.clone()))
        });
        all.retain(|entry| self.asked.list.is_none() || entry.plan.list == self.asked.list);
        for entry in &mut all {
            entry.place(&self.days(), if self.asked.days.is_some() { usize::MAX } else { 1 });
        }
        all.retain(|entry| self.is_open(entry) || self.is_off(entry));
        sort_by_key(&mut all, |entry| {
            let day = entry.days.first().copied().or(entry.day).unwrap_or(Date::MAX);
            (day, entry.plan.time, entry.plan.list.clone(), entry.item.time(), entry.item.id())
        });
        Ok(all.into_iter().partition(|entry| self.is_open(entry)))
    }
}

async fn add_sources(db: Db<'_>, scopes: &[ScopeId], entries: &mut [Entry]) -> Result<()> {
    /// The latest few say all that an item's line does.
    const SOURCES: usize = 3;
    let rows = Vec::from_iter(entries.iter().filter_map(|entry| entry.item.id().memory()));
    let mut sources =
        if rows.is_empty() { Default::default() } else { db.latest_source_ids(scopes, &rows, SOURCES).await? };
    for entry in entries.iter_mut().filter(|entry| matches!(entry.item, Item::Memory(_))) {
        entry.sources = sources.remove(&entry.item.id()).unwrap_or_default();
    }
    Ok(())
}

/// All that is open, without its sources.
pub async fn all(db: Db<'_>, scopes: &[ScopeId], now: Millis, zone: &TimeZone) -> Result<Vec<Entry>> {
    Ok(Reader { most: READ_FOR_FILE, ..Reader::new(db, &Asked::default(), now, zone) }.read(scopes).await?.0)
}

pub async fn read(db: Db<'_>, scopes: &[ScopeId], asked: &Asked, now: Millis, zone: &TimeZone) -> Result<Listing> {
    let (mut open, mut off) = Reader::new(db, asked, now, zone).read(scopes).await?;
    let has_more = open.len() > MOST;
    open.truncate(MOST);
    off.truncate(MOST);
    add_sources(db, scopes, &mut open).await?;
    add_sources(db, scopes, &mut off).await?;
    Ok(Listing { open, off, has_more })
}

/// What is due within a day of `now`, and is not over.
pub async fn due(db: Db<'_>, scopes: &[ScopeId], now: Millis, zone: &TimeZone) -> Result<Vec<Entry>> {
    let (start, end) = (time::zoned(now, zone).datetime(), time::zoned(now + time::DAY, zone).datetime());
    let mut due = read(db, scopes, &Asked { days: Some(start.date()..=end.date()), list: None }, now, zone).await?.open;
    for entry in &mut due {
        let (time, task) = (entry.plan.time, entry.plan.task);
        entry
            .days
            .retain(|day| time.map(|time| day.to_datetime(time)).is_none_or(|at| (task || start <= at) && at <= end));
    }
    due.retain(|entry| !entry.days.is_empty() && !entry.item.is_from_tool());
    Ok(due)
}
