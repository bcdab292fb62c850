//! What follows from a correction: the memory's entities, its plan, and the other memories that may need the same.

use super::{entities::following::follow, forget::copies::holding_on, remember::revision::Revision};
use crate::{
    Result,
    model::{
        records::{
            memory::{Memory, Status},
            plan::Plan,
        },
        row::Json,
        sorting::sort_by_key,
        time,
    },
    store::{Db, postings::Shelf},
};
use jiff::tz::TimeZone;
use language::{
    changes::{Swap, signs, swapped, swaps},
    plans,
    terms::{likeness, terms},
};
use std::{cmp::Reverse, collections::BTreeSet};

/// So many of the newest memories are read for each name, and so many are offered.
const READ: usize = 200;
const OFFERED: usize = 20;
const NAMES: usize = 8;

/// A current memory that still has the words which a correction took out of another.
pub struct Offer {
    pub memory: Memory,
    /// Its text with the same correction, if that can be worked out.
    pub proposal: Option<String>,
}

pub struct Corrected {
    pub memory: Memory,
    pub is_changed: bool,
    pub offers: Vec<Offer>,
}

async fn swaps_between(db: Db<'_>, earlier: &Memory, memory: &Memory) -> Result<Vec<Swap>> {
    let nodes = Vec::from_iter(db.nodes_of(&[memory.scope], &[earlier.id]).await?.into_values().flatten());
    Ok(swaps(&earlier.text, &memory.text, &Vec::from_iter(nodes.iter().map(|node| node.name.as_str()))))
}

/// A name that was taken out of `memory`, and that a message still has which is not known to be outdated.
pub async fn name_still_said(db: Db<'_>, earlier: &Memory, memory: &Memory) -> Result<Option<String>> {
    for Swap { from, .. } in
        swaps_between(db, earlier, memory).await?.into_iter().filter(|swap| swap.is_name).take(NAMES)
    {
        let ids = Vec::from_iter(holding_on(db, memory.scope, &[Shelf::Messages], &terms(&from), OFFERED).await?);
        if db.items(&[memory.scope], &ids).await?.iter().any(|said| !said.is_outdated()) {
            return Ok(Some(from));
        }
    }
    Ok(None)
}

/// Those most like the `earlier` wording of `memory` come first.
pub async fn offers(db: Db<'_>, earlier: &Memory, memory: &Memory) -> Result<Vec<Offer>> {
    let (scopes, swaps) = ([memory.scope], swaps_between(db, earlier, memory).await?);
    let (signs, mut ids) = (signs(&swaps), BTreeSet::new());
    for sign in signs.iter().take(NAMES) {
        ids.extend(holding_on(db, memory.scope, &[Shelf::Memories], sign, READ).await?);
    }
    let mut others = db.memories(&scopes, &Vec::from_iter(ids.into_iter().filter_map(|id| id.memory()))).await?;
    // The index also has their keys.
    let says_it = |other: &Memory| {
        let own = terms(&other.text);
        signs.iter().any(|sign| sign.iter().all(|term| own.contains(term)))
    };
    others.retain(|other| {
        other.id != memory.id && other.status == Status::Active && !other.session_only && says_it(other)
    });
    let told = |memory: &Memory| format!("{} {}", memory.subject, memory.text);
    sort_by_key(&mut others, |other| Reverse(((1000.0 * likeness(&told(earlier), &told(other))) as i64, other.id)));
    // The text of a record is made from its fields.
    let offer =
        |memory: Memory| Offer { proposal: swapped(&memory.text, &swaps).filter(|_| memory.detail.is_none()), memory };
    Ok(others.into_iter().take(OFFERED).map(offer).collect())
}

/// Gives `memory` the time of day that its new words have. If the rules had put the `earlier` words on the agenda, it
/// takes their place there.
async fn follow_plan(db: Db<'_>, earlier: &Memory, memory: &mut Memory, zone: &TimeZone) -> Result<()> {
    let when = |text: &str| {
        let (days, time) = plans::when(text, time::date(memory.last_seen, zone));
        (days.map(|days| days.last.to_string()), time)
    };
    let ((day_before, time_before), (day, time)) = (when(&earlier.text), when(&memory.text));
    if memory.plan.is_none() {
        let hints = db.plans_behind(earlier).await?;
        let Some(hint) = hints.last().filter(|last| hints.iter().all(|hint| hint.thread == last.thread)) else {
            return Ok(());
        };
        // A later word on it has the last say.
        if db.hints(hint.scope, &[hint.thread]).await?.last().is_some_and(|(last, _)| last.message != hint.message) {
            return Ok(());
        }
        db.save_memory(&Memory { plan: Some(hint.plan.clone()), ..earlier.clone() }).await?;
        let day = if day == day_before { hint.day.clone() } else { day };
        if day.is_none() && !hint.plan.0.task {
            return Ok(());
        }
        let plan = Plan { last_day: hint.plan.0.last_day.filter(|_| day == hint.day), ..hint.plan.0.clone() };
        (memory.event_date, memory.plan) = (day, Some(Json(plan)));
    }
    memory.plan.iter_mut().filter(|_| time != time_before).for_each(|plan| plan.0.time = time);
    db.save_memory(memory).await
}

pub async fn follow_up(db: Db<'_>, Revision { mut memory, earlier }: Revision, zone: &TimeZone) -> Result<Corrected> {
    let Some(earlier) = earlier else { return Ok(Corrected { memory, is_changed: false, offers: Vec::new() }) };
    follow_plan(db, &earlier, &mut memory, zone).await?;
    follow(db, &memory, Some(&earlier), zone).await?;
    Ok(Corrected { offers: offers(db, &earlier, &memory).await?, memory, is_changed: true })
}
