//! One file for each view.

mod agenda;
mod conflicts;
mod conversations;
pub mod forget;
mod injections;
pub mod item;
mod listing;
mod overview;
mod people;
mod provenance;
mod scopes;
mod search;
pub mod sharing;
mod totals;
mod transcript;
pub mod trial;

use super::{
    frame::Page,
    visit::{View, Visit},
};
use crate::{Code, Error, Result};

/// `None` for a page of one thing that is not asked for, or has just been forgotten. Its list stands in.
async fn of_one(visit: &Visit<'_>, show: impl AsyncFn(&Visit, &str) -> Result<Page>) -> Result<Option<Page>> {
    let Some(id) = visit.query.get("id") else { return Ok(None) };
    match show(visit, id).await {
        Err(error) if error.code == Code::NotFound && visit.query.get("done").is_some() => Ok(None),
        page => page.map(Some),
    }
}

pub async fn show(visit: &Visit<'_>) -> Result<Page> {
    let word = visit.query.get("view").unwrap_or(View::Overview.word());
    match View::from_word(word).ok_or_else(|| Error::new(Code::NotFound, "there is no such page"))? {
        View::Overview => overview::show(visit).await,
        view @ (View::Memories | View::Messages) => listing::show(visit, view).await,
        View::Conversations => match of_one(visit, transcript::show).await? {
            Some(page) => Ok(page),
            None => conversations::show(visit).await,
        },
        View::People => match of_one(visit, people::one).await? {
            Some(page) => Ok(page),
            None => people::all(visit).await,
        },
        View::Agenda => agenda::show(visit).await,
        View::Conflicts => conflicts::show(visit).await,
        View::Trial => trial::show(visit, visit.query.get("prompt").unwrap_or_default()).await,
        View::Injections => injections::show(visit).await,
        View::Totals => totals::show(visit).await,
        View::Scopes => Ok(scopes::show(visit)),
        View::Search => search::show(visit).await,
        View::Item => item::show(visit, visit.query.get("id").unwrap_or_default(), item::Draft::default()).await,
        View::Forget => forget::confirm(visit, &visit.query, None).await,
    }
}
