//! What consolidation would do to one memory. It needs no language model, and looks within one scope only.

use crate::{
    Result,
    model::{
        ports::Millis,
        records::memory::{Memory, Origin, Status},
        sorting::sort_by_key,
        time::{self, DAY},
    },
    store::{Db, postings::Shelf},
};
use jiff::tz::TimeZone;
use language::{
    claim::Kind,
    classes,
    statement::{is_negated, qualifiers, says_the_same},
    terms::{Term, terms},
};
use std::collections::{BTreeSet, HashMap};

pub enum Change {
    /// `duplicate` says the same as `into`.
    Merge {
        duplicate: Box<Memory>,
        into: i64,
    },
    /// The memory denies this earlier one.
    Raise(Box<Memory>),
    /// A doubted memory that the user has said again holds.
    Confirm,
    /// A conflict that nobody settled is closed for what held before.
    Dismiss,
    Expire,
}

/// How long a conflict stays open, and how long after its day a task counts as past.
const LAPSE: Millis = 30 * DAY;
const LOOKED_UP: usize = 12;
const POSTINGS: usize = 200;

fn gist(memory: &Memory) -> Vec<Term> {
    terms(&memory.text).into_iter().filter(|term| !classes::USER.contains(*term)).collect()
}

/// Whether two memories would say the same if neither were negated.
fn mirror(a: &Memory, b: &Memory) -> bool {
    gist(a).len() >= 2 && gist(a) == gist(b) && qualifiers(&a.text) == qualifiers(&b.text)
}

/// Earlier current memories about the same person and project that share most of this one's words.
async fn alike(db: Db<'_>, memory: &Memory) -> Result<Vec<Memory>> {
    let own: BTreeSet<Term> = gist(memory).into_iter().take(LOOKED_UP).collect();
    let mut shared = HashMap::<i64, usize>::new();
    for &term in &own {
        for passage in db.postings(memory.scope, Shelf::Memories, &[term], POSTINGS).await? {
            *shared.entry(passage).or_default() += 1;
        }
    }
    let near: Vec<i64> =
        shared.into_iter().filter(|(_, count)| 2 * count > own.len()).map(|(passage, _)| passage).collect();
    let rows: Vec<i64> =
        db.passages(&[memory.scope], &near).await?.iter().filter_map(|passage| passage.item.memory()).collect();
    let mut others = db.memories(&[memory.scope], &rows).await?;
    let context = |m: &Memory| (m.about.clone(), m.project.clone(), m.event_date.clone(), m.origin == Origin::Tool);
    others.retain(|other| {
        other.id < memory.id
            && other.status == Status::Active
            && !other.session_only
            && other.detail.is_none()
            && context(other) == context(memory)
    });
    sort_by_key(&mut others, |other| other.id);
    Ok(others)
}

fn compare(memory: &Memory, other: Memory) -> Option<Change> {
    let valued = memory.value.is_some() || other.value.is_some();
    if is_negated(&memory.text) != is_negated(&other.text) {
        return (!valued && mirror(memory, &other)).then(|| Change::Raise(Box::new(other)));
    }
    let same_value = memory.value.is_some() && (&memory.subject, &memory.value) == (&other.subject, &other.value);
    // What goes must not be the better source, carry labels or keys of its own, open sessions, or be what tracks a subject's value.
    let yields = |duplicate: &Memory, into: &Memory| {
        let unlabelled = duplicate.category.is_none() || duplicate.category == into.category;
        says_the_same(&into.text, &duplicate.text)
            && duplicate.expires_at == into.expires_at
            && duplicate.planned() == into.planned()
            && (into.refined || !duplicate.refined)
            && duplicate.origin <= into.origin
            && unlabelled
            && (into.standing || !duplicate.standing)
            && (duplicate.value.is_none() || same_value)
    };
    if yields(memory, &other) {
        return Some(Change::Merge { duplicate: Box::new(memory.clone()), into: other.id });
    }
    yields(&other, memory).then(|| Change::Merge { duplicate: Box::new(other), into: memory.id })
}

/// `unseen` says that no earlier run has compared the memory with the others.
pub async fn plan(db: Db<'_>, memory: &Memory, unseen: bool, now: Millis, zone: &TimeZone) -> Result<Option<Change>> {
    let lapsed = time::date(now - LAPSE, zone).to_string();
    Ok(match memory.status {
        Status::Pending if memory.origin == Origin::User && memory.mentions.0.len() > 1 => Some(Change::Confirm),
        Status::Pending => (now - memory.last_seen > LAPSE).then_some(Change::Dismiss),
        Status::Active
            if memory.kind == Kind::Todo
                && memory.planned().is_none_or(|plan| plan.repeats.is_none())
                && memory.event_date.as_ref().is_some_and(|day| *day < lapsed) =>
        {
            Some(Change::Expire)
        }
        Status::Active if unseen && !memory.session_only && !memory.is_rescued() && memory.detail.is_none() => {
            alike(db, memory).await?.into_iter().find_map(|other| compare(memory, other))
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::records::samples;

    #[test]
    fn only_what_says_the_same_is_merged_and_only_its_denial_raised() {
        for (earlier, later, expected) in [
            ("Ines keeps bees in the garden", "Ines keeps bees in her garden", "nothing"),
            ("Ines keeps bees in the garden", "Ines keeps the bees in a garden", "later merged"),
            ("Ines keeps bees near the garden shed", "Ines keeps brown bees near the garden shed", "nothing"),
            ("The garden rent is paid by Ines", "The garden rent is partly paid by Ines", "nothing"),
            ("Ines lived near the garden", "Ines lives near the garden", "nothing"),
            ("Ines keeps bees", "Ines does not keep bees", "conflict"),
            ("Ines keeps bees", "Tomas keeps bees", "nothing"),
            ("The heating goes on at night", "The heating goes off at night", "nothing"),
            ("Ines owes Tomas money", "Tomas owes Ines money", "nothing"),
        ] {
            let found = match compare(&samples::memory(2, later, 0), samples::memory(1, earlier, 0)) {
                Some(Change::Merge { into: 1, .. }) => "later merged",
                Some(Change::Merge { .. }) => "earlier merged",
                Some(_) => "conflict",
                None => "nothing",
            };
            assert_eq!(found, expected, "{earlier} | {later}");
        }
    }
}
