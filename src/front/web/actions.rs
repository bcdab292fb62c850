//! Carries out a form that was sent.

use super::{
    forms::Action,
    frame::{self, Page},
    http::{Fields, Response, status_of},
    notice::Done,
    views::{forget, item, item::Draft, sharing, trial},
    visit::{View, Visit},
};
use crate::{
    Code, Error, Result,
    front::{
        api::agenda::{self, Order},
        slash::agenda::addition,
    },
    memory::{
        curate::{Consent, looks_the_same},
        facts::conflicts::Resolved,
        remember::notes::Author,
    },
    model::{
        id::Id,
        records::{
            item::Item,
            memory::{Memory, Origin},
        },
        scope::Access,
        time,
    },
};

/// In bytes. Links on the page repeat their address, and Node takes 16 KB of headers.
const SHORT_PROMPT: usize = 500;

fn back(visit: &Visit, done: Done) -> Response {
    Response::see_other(&visit.link_back(&[("done", done.word())]))
}

fn to_item(visit: &Visit, id: Id, done: Done) -> Response {
    Response::see_other(&visit.link_to_item(id, &[("done", done.word())]))
}

/// A second click, or a tab that was left open, finds gone what it was to deal with.
fn unless_gone<T>(outcome: Result<T>, id: &str) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.code == Code::NotFound && Id::parse(id).is_some() => Ok(None),
        outcome => outcome.map(Some),
    }
}

async fn add(visit: &Visit<'_>, form: &Fields) -> Result<Response> {
    let access = Access::over(visit.scopes.person());
    let saved = visit.engine.curate().remember(&access, &form.typed().unwrap_or_default()).await?;
    Ok(to_item(visit, Id::Memory(saved.memory.id), if saved.is_new { Done::Added } else { Done::Known }))
}

async fn settle(visit: &Visit<'_>, id: &str) -> Result<Response> {
    let Some(item) = unless_gone(visit.item(id).await, id)? else { return Ok(back(visit, Done::Already)) };
    let resolved = unless_gone(visit.engine.facts().resolve(&visit.access_to(item.scope())?, id).await, id)?;
    Ok(match (resolved, visit.query.get("view")) {
        (Some(Resolved { was_settled: false, .. }), Some("item")) => to_item(visit, item.id(), Done::Settled),
        (Some(Resolved { was_settled: false, .. }), _) => back(visit, Done::Settled),
        // It may have been settled the other way, which the memory's own page shows.
        _ => to_item(visit, item.id(), Done::Already),
    })
}

async fn change_agenda(visit: &Visit<'_>, form: &Fields, action: agenda::Action, done: Done) -> Result<Response> {
    let (engine, id) = (visit.engine, form.get("id").unwrap_or_default());
    let access = match action {
        agenda::Action::Add if form.get("text").is_none_or(|text| text.trim().is_empty()) => {
            return Err(Error::input("there is nothing to add: the text is empty"));
        }
        agenda::Action::Add => Access::over(visit.scopes.person()),
        _ => match unless_gone(visit.item(id).await, id)? {
            Some(item) => visit.access_to(engine.browse().original(&visit.scopes, &item).await?.scope())?,
            None => return Ok(back(visit, Done::Already)),
        },
    };
    let field = |name: &str| form.get(name).map(str::to_owned);
    let mut order = Order {
        action: Some(action),
        id: field("id"),
        text: field("text"),
        // With a day, only that one of a recurring item would be cancelled.
        date: field("date").filter(|_| action != agenda::Action::Cancel),
        time: field("time").filter(|_| action != agenda::Action::Cancel),
        ..Order::default()
    };
    let by = Author::new(&access.caller, Origin::User, engine.now());
    if let Some(words) = order.text.clone().filter(|_| order.date.is_none()) {
        let said = addition(words, Order::default(), time::date(by.at, &engine.settings().zone));
        (order.date, order.time, order.repeats) = (said.date, order.time.or(said.time), said.repeats);
    }
    let outcome = unless_gone(order.carry_out(engine, &access, &by).await, id)?;
    let is_news = outcome.is_some_and(|outcome| outcome.entries.iter().any(|entry| entry.item.time() >= by.at));
    Ok(back(visit, if is_news { done } else { Done::Already }))
}

/// Gives the item to show next, and what has been done.
async fn change(visit: &Visit<'_>, action: Action, item: &Item, typed: &str) -> Result<(Id, Done)> {
    let original = visit.engine.browse().original(&visit.scopes, item).await?;
    let (curate, access, id) = (visit.engine.curate(), visit.access_to(original.scope())?, &item.id().to_string());
    let changed = |memory: Option<Memory>, done, otherwise| match memory {
        Some(memory) => (Id::Memory(memory.id), done),
        None => (item.id(), otherwise),
    };
    let (memory, done) = match action {
        Action::Correct => {
            let corrected = curate.correct(&access, id, typed).await?.map(|corrected| corrected.memory);
            return Ok(changed(corrected, Done::Corrected, Done::Unchanged));
        }
        Action::Restore => return Ok(changed(curate.restore(&access, id).await?, Done::Restored, Done::Already)),
        Action::Pin => (curate.pin(&access, id, true).await?, Done::Pinned),
        Action::Unpin => (curate.pin(&access, id, false).await?, Done::Unpinned),
        Action::Share => (curate.share(&access, id, true).await?, Done::Shared),
        _ => (curate.share(&access, id, false).await?, Done::Unshared),
    };
    Ok((Id::Memory(memory.id), done))
}

/// Every button on an item's page sends the correction along, and gets it back unless it is saved.
async fn on_item(visit: &Visit<'_>, action: Action, form: &Fields) -> Result<Response> {
    let item = visit.item(form.get("id").unwrap_or_default()).await?;
    let typed = form.typed().filter(|typed| !looks_the_same(item.text(), typed));
    let shown = async |id: Id, status: u16, done: Option<Done>, error: Option<Error>| {
        let page = item::show(visit, &id.to_string(), Draft { typed: typed.as_deref(), error }).await?;
        Ok(frame::page(visit, status, Page { done, ..page }))
    };
    match action {
        Action::Return => return shown(item.id(), 200, None, None).await,
        Action::Preview if typed.is_none() => {
            let id = item.id().to_string();
            return Ok(Response::see_other(&visit.link(View::Forget, &[("id", &id), ("back", &visit.back)])));
        }
        Action::Correct if form.get("was").is_some() && item.memory().is_some_and(Memory::is_outdated) => {
            let why =
                "something newer has replaced this meanwhile: see its history. Save again to have yours hold instead";
            return shown(item.id(), 409, None, Some(Error::input(why))).await;
        }
        Action::Preview => return Ok(frame::page(visit, 200, forget::confirm(visit, form, typed.as_deref()).await?)),
        Action::Share if form.get("confirmed").is_none() => {
            if let Some(question) = sharing::confirm(visit, &item, typed.as_deref()).await? {
                return Ok(frame::page(visit, 200, question));
            }
        }
        _ => {}
    }
    match change(visit, action, &item, &form.typed().unwrap_or_default()).await {
        Ok((id, done)) if typed.is_none() || action == Action::Correct => Ok(to_item(visit, id, done)),
        Ok((id, done)) => shown(id, 200, Some(done), None).await,
        Err(error) => shown(item.id(), status_of(&error), None, Some(error)).await,
    }
}

pub async fn perform(visit: &Visit<'_>, form: &Fields) -> Result<Response> {
    let action = form.get("action").and_then(Action::from_word);
    match action.ok_or_else(|| Error::input("there is no such action"))? {
        Action::Add => add(visit, form).await,
        Action::Keep => settle(visit, form.get("id").unwrap_or_default()).await,
        Action::Try => Ok(match form.typed().unwrap_or_default() {
            // A page with an address of its own can be gone back to.
            prompt if prompt.len() < SHORT_PROMPT => {
                Response::see_other(&visit.link(View::Trial, &[("prompt", &prompt)]))
            }
            prompt => frame::page(visit, 200, trial::show(visit, &prompt).await?),
        }),
        Action::Forget => {
            let report = forget::carry_out(visit, &forget::Chosen::named_in(form)?, Consent::All).await?;
            Ok(back(visit, if report.is_erased { Done::Forgotten } else { Done::Already }))
        }
        Action::Plan => change_agenda(visit, form, agenda::Action::Add, Done::Planned).await,
        Action::Tick => change_agenda(visit, form, agenda::Action::Done, Done::Ticked).await,
        Action::Move => change_agenda(visit, form, agenda::Action::Change, Done::Moved).await,
        Action::Cancel => change_agenda(visit, form, agenda::Action::Cancel, Done::Cancelled).await,
        Action::Reopen => change_agenda(visit, form, agenda::Action::Reopen, Done::Reopened).await,
        action => on_item(visit, action, form).await,
    }
}
