//! The agenda without a language model: the plans that messages give, each with the later word on it.

use super::entry::Entry;
use crate::{
    Result,
    model::{
        id::Id,
        records::{
            item::Item,
            message::Message,
            plan::{Hint, Plan, Repeats, State},
        },
        row::Json,
        scope::ScopeId,
        sorting::sort_by_key,
        time::{self, HOUR},
    },
    store::Db,
};
use jiff::{ToSpan, civil::Date, tz::TimeZone};
use language::{
    plans::{self, Change, Clause, Every},
    terms::Term,
    text,
};

/// Nobody tells the rules of all that gets done. So a task leaves the agenda so many days after it was said, or was
/// due, and a weekly event so many after it was last mentioned.
const UNDATED_DAYS: i64 = 45;
const OVERDUE_DAYS: i64 = 7;
const WEEKLY_DAYS: i64 = 180;
/// The most threads that a message is compared with.
const THREADS: usize = 300;

/// What the hints of one thread come to.
pub struct Thread {
    hints: Vec<Hint>,
    /// The place of the last hint that gives the plan.
    current: usize,
    day: Option<Date>,
    plan: Plan,
    was: Option<Date>,
    skipped: Vec<Date>,
    /// A memory stands in its place.
    is_taken: bool,
}

fn day(text: &Option<String>) -> Option<Date> {
    text.as_ref()?.parse().ok()
}

impl Thread {
    fn new(hint: Hint, is_taken: bool) -> Self {
        let (day, plan) = (day(&hint.day), hint.plan.0.clone());
        Self { hints: vec![hint], current: 0, day, plan, was: None, skipped: Vec::new(), is_taken }
    }

    fn follow(&mut self, hint: Hint, is_taken: bool) {
        let (new, new_day) = (hint.plan.0.clone(), day(&hint.day));
        if hint.until.is_some() {
            self.was = self.day.filter(|_| new_day != self.day && new.repeats.is_none()).or(self.was);
            let (task, time) = (self.plan.task, new.time.or(self.plan.time));
            self.plan = Plan { task, time, list: self.plan.list.take(), ..new };
            (self.day, self.current, self.is_taken) = (new_day.or(self.day), self.hints.len(), is_taken);
        } else if self.plan.repeats.is_some() && new_day.is_some() && new.state != State::Open {
            self.skipped.extend(new_day);
        } else {
            self.plan.state = new.state;
        }
        self.hints.push(hint);
    }

    fn terms(&self) -> Vec<Term> {
        self.hints
            .iter()
            .filter(|hint| hint.until.is_some())
            .flat_map(|hint| hint.terms.0.iter().copied().map(Term))
            .collect()
    }

    /// Whether a message from `today` may still be about it.
    fn is_open_on(&self, today: Date) -> bool {
        self.plan.state == State::Open && day(&self.hints[self.current].until) >= Some(today)
    }
}

async fn read(db: Db<'_>, scope: ScopeId, ids: &[i64]) -> Result<Vec<Thread>> {
    let mut threads: Vec<Thread> = Vec::new();
    for (hint, is_taken) in db.hints(scope, ids).await? {
        match threads.last_mut().filter(|last| last.hints[0].thread == hint.thread) {
            Some(thread) => thread.follow(hint, is_taken),
            None if hint.until.is_some() => threads.push(Thread::new(hint, is_taken)),
            // Its plan has been forgotten.
            None => {}
        }
    }
    Ok(threads)
}

/// The threads that are on the agenda on `day` or later.
async fn from(db: Db<'_>, scope: ScopeId, day: Date, most: usize) -> Result<Vec<Thread>> {
    read(db, scope, &db.threads_from(scope, day, most).await?).await
}

/// The last day on which `clause`, said `today`, stays on the agenda.
fn until(clause: &Clause, today: Date) -> Date {
    match (clause.every, clause.day) {
        (Some(Every::Year), _) => Date::MAX,
        (Some(Every::Week), _) => today.saturating_add(WEEKLY_DAYS.days()),
        (None, Some(day)) if clause.is_task => day.saturating_add(OVERDUE_DAYS.days()),
        (None, Some(day)) => day,
        (None, None) => today.saturating_add(UNDATED_DAYS.days()),
    }
}

/// `clause` as the start of a thread.
fn hint(message: &Message, clause: &Clause, today: Date) -> Hint {
    let repeats = clause.every.map(|every| if every == Every::Week { Repeats::Weekly } else { Repeats::Yearly });
    let list = clause.list.map(str::to_owned);
    Hint {
        scope: message.scope,
        message: message.id,
        first_byte: clause.bytes.start,
        end_byte: clause.bytes.end,
        thread: message.id << 16 | clause.bytes.start as i64,
        said_at: message.said_at,
        day: clause.day.map(|day| day.to_string()),
        until: Some(until(clause, today).to_string()),
        plan: Json(Plan { task: clause.is_task, time: clause.time, repeats, list, ..Plan::default() }),
        terms: Json(clause.matter.terms().map(|term| term.0).collect()),
    }
}

/// The places of the threads that `clause` is a later word on. One that reports several things done ties each by
/// other words.
fn followed(threads: &[Thread], message: &Message, clause: &Clause, today: Date) -> Vec<usize> {
    let is_earlier = |thread: &Thread| {
        let first = &thread.hints[0];
        // A regular event does not take the place of a single one.
        (clause.every.is_none() || thread.plan.repeats.is_some())
            && thread.is_open_on(today)
            && first.said_at <= message.said_at
            && thread.hints.iter().all(|hint| hint.message != message.id)
    };
    let earlier = || threads.iter().enumerate().filter(|(_, thread)| is_earlier(thread));
    let mut tied =
        Vec::from_iter(earlier().filter_map(|(place, thread)| Some((place, clause.tie(&thread.terms(), thread.day)?))));
    sort_by_key(&mut tied, |(place, (strength, _))| std::cmp::Reverse((*strength, threads[*place].hints[0].said_at)));
    let mut used = Vec::new();
    tied.retain(|(_, (_, terms))| {
        let is_new =
            used.is_empty() || (clause.change == Some(Change::Done) && terms.iter().all(|term| !used.contains(term)));
        used.extend(terms.iter().copied().chain([Term(0)]));
        is_new
    });
    if !tied.is_empty() || clause.matter.size() > 0 || matches!(clause.change, None | Some(Change::Done)) {
        return tied.into_iter().map(|(place, _)| place).collect();
    }
    // "They cancelled" names nothing, so it means the one plan that was just spoken of, or the only one there is.
    let is_fresh = |thread: &Thread| thread.hints.iter().any(|hint| message.said_at - hint.said_at < 2 * HOUR);
    let fresh = Vec::from_iter(earlier().filter(|(_, thread)| is_fresh(thread)).map(|(place, _)| place));
    let dated = Vec::from_iter(earlier().filter(|(_, thread)| thread.day.is_some()).map(|(place, _)| place));
    [fresh, dated].into_iter().find(|places| places.len() == 1).unwrap_or_default()
}

/// `start`, which is the hint of `clause`, as the next of `thread`.
fn later_word(thread: &Thread, clause: &Clause, start: &Hint, today: Date) -> Hint {
    // An appointment is not over for something about it being done.
    let can_be_done = thread.plan.repeats.is_none() && (thread.plan.task || thread.day <= Some(today));
    let state = match clause.change {
        Some(Change::Cancelled) => State::Cancelled,
        Some(Change::Done) if can_be_done => State::Done,
        None if clause.is_past && clause.day.is_none() && thread.plan.task && can_be_done => State::Done,
        _ => State::Open,
    };
    let restates = state == State::Open && clause.day.is_some() && clause.change != Some(Change::Done);
    let until = until(&Clause { is_task: thread.plan.task, ..clause.clone() }, today);
    let mut hint = Hint { thread: thread.hints[0].thread, until: restates.then(|| until.to_string()), ..start.clone() };
    hint.plan.0.state = state;
    hint
}

/// Finds the plans in people's `messages`, which come in the order of arrival, and the later words on earlier plans.
pub async fn note(db: Db<'_>, messages: &[&Message], zone: &TimeZone) -> Result<()> {
    let Some(first) = messages.iter().min_by_key(|message| message.said_at) else { return Ok(()) };
    let mut threads = from(db, first.scope, time::date(first.said_at, zone), THREADS).await?;
    for message in messages {
        let today = time::date(message.said_at, zone);
        for clause in plans::clauses(&message.text, today) {
            let (start, mut is_placed) = (hint(message, &clause, today), false);
            for place in followed(&threads, message, &clause, today) {
                let hint = later_word(&threads[place], &clause, &start, today);
                is_placed |= hint.until.is_some() || (hint.plan.0.state == State::Open && clause.day.is_none());
                db.add_hint(&hint).await?;
                threads[place].follow(hint, false);
            }
            if clause.is_plan() && !is_placed {
                db.add_hint(&start).await?;
                threads.push(Thread::new(start, false));
            }
        }
    }
    Ok(())
}

impl Thread {
    /// The hints that a reader needs: the first, the one that gives the plan now, and the last word.
    fn shown(&self) -> Vec<&Hint> {
        let mut places = vec![0, self.current, self.hints.len() - 1];
        places.dedup();
        places.into_iter().map(|place| &self.hints[place]).collect()
    }

    /// `messages` has those of [`Self::shown`].
    fn entry(&self, messages: &[Message]) -> Option<Entry> {
        let said = |hint: &Hint| messages.iter().find(|message| message.id == hint.message);
        let words = |hint: &&Hint| Some(text::one_line(said(hint)?.text.get(hint.first_byte..hint.end_byte)?));
        let (shown, current) = (self.shown(), &self.hints[self.current]);
        let item = Item::Message(said(current)?.clone());
        Some(Entry {
            id: format!("{}-{}", item.id(), current.first_byte),
            mark: format!("{}-{}", &said(shown[0])?.digest[..8], shown[0].first_byte),
            text: Vec::from_iter(shown.iter().filter_map(words)).join(" … later: "),
            day: self.day,
            plan: self.plan.clone(),
            until: day(&current.until).filter(|_| self.plan.repeats == Some(Repeats::Weekly)),
            skipped: self.skipped.clone(),
            was: self.was,
            days: Vec::new(),
            sources: shown.into_iter().filter_map(|hint| Some(said(hint)?.source.clone())).collect(),
            item,
        })
    }
}

async fn entries_of(db: Db<'_>, scope: ScopeId, threads: &[Thread]) -> Result<Vec<Entry>> {
    let rows = Vec::from_iter(threads.iter().flat_map(Thread::shown).map(|hint| hint.message));
    let messages = if rows.is_empty() { Vec::new() } else { db.messages(&[scope], &rows).await? };
    Ok(threads.iter().filter_map(|thread| thread.entry(&messages)).collect())
}

/// The items from `since` on that no memory stands for, open or not. `wanted` is given the days that one is or was on.
pub async fn entries(
    db: Db<'_>,
    scope: ScopeId,
    since: Date,
    most: usize,
    wanted: impl Fn(&Plan, [Option<Date>; 2]) -> bool,
) -> Result<Vec<Entry>> {
    let mut threads = from(db, scope, since, most).await?;
    threads.retain(|thread| !thread.is_taken && wanted(&thread.plan, [thread.day, thread.was]));
    entries_of(db, scope, &threads).await
}

/// The item with the id of a message's words, and the hint that gives it.
pub async fn find(db: Db<'_>, scope: ScopeId, id: &str) -> Result<Option<(Entry, Hint)>> {
    let named = id.split_once('-').and_then(|(id, byte)| Some((Id::parse(id)?.message()?, byte.parse().ok()?)));
    let Some((message, byte)) = named else { return Ok(None) };
    let threads = read(db, scope, db.thread_at(scope, message, byte).await?.as_slice()).await?;
    let hint = threads.first().filter(|thread| !thread.is_taken).map(|thread| thread.hints[thread.current].clone());
    Ok(entries_of(db, scope, &threads).await?.pop().zip(hint))
}
