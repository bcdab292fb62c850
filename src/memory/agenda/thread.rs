//! A plan from a message, as the later words on it have left it.

use crate::{
    Result,
    model::{
        records::plan::{Hint, Plan, State},
        scope::ScopeId,
    },
    store::Db,
};
use jiff::civil::Date;
use language::terms::Term;

/// What the hints of one thread come to.
pub struct Thread {
    pub hints: Vec<Hint>,
    /// The place of the last hint that gives the plan.
    pub current: usize,
    pub day: Option<Date>,
    pub plan: Plan,
    pub was: Option<Date>,
    pub skipped: Vec<Date>,
    /// A memory stands in its place.
    pub is_taken: bool,
}

pub fn day(text: &Option<String>) -> Option<Date> {
    text.as_ref()?.parse().ok()
}

impl Thread {
    pub fn new(hint: Hint, is_taken: bool) -> Self {
        let (day, plan) = (day(&hint.day), hint.plan.0.clone());
        Self { hints: vec![hint], current: 0, day, plan, was: None, skipped: Vec::new(), is_taken }
    }

    pub fn follow(&mut self, hint: Hint, is_taken: bool) {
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

    pub fn terms(&self) -> Vec<Term> {
        self.hints
            .iter()
            .filter(|hint| hint.until.is_some())
            .flat_map(|hint| hint.terms.0.iter().copied().map(Term))
            .collect()
    }

    /// Whether a message from `today` may still be about it.
    pub fn is_open_on(&self, today: Date) -> bool {
        self.plan.state == State::Open && day(&self.hints[self.current].until) >= Some(today)
    }
}

pub async fn read(db: Db<'_>, scope: ScopeId, ids: &[i64]) -> Result<Vec<Thread>> {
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
pub async fn from(db: Db<'_>, scope: ScopeId, day: Date, most: usize) -> Result<Vec<Thread>> {
    read(db, scope, &db.threads_from(scope, day, most).await?).await
}
