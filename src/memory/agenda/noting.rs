//! Finding the plans in new messages by rule, and the earlier plans that they change.

use super::thread::{Thread, from};
use crate::{
    Result,
    model::{
        records::{
            message::Message,
            plan::{Hint, Plan, Repeats, State},
        },
        row::Json,
        sorting::sort_by_key,
        time::{self, HOUR},
    },
    store::Db,
};
use jiff::{ToSpan, civil::Date, tz::TimeZone};
use language::{
    plans::{self, Change, Clause, Every},
    terms::Term,
};

/// Nobody tells the rules of all that gets done. So a task leaves the agenda so many days after it was said, or was
/// due, and a weekly event so many after it was last mentioned.
const UNDATED_DAYS: i64 = 45;
const OVERDUE_DAYS: i64 = 7;
const WEEKLY_DAYS: i64 = 180;
/// The most threads that a message is compared with.
const THREADS: usize = 300;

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
