//! The web page. It is the owner's, so it shows every scope. The gate admits a request and `answer` serves it.

mod actions;
mod arrange;
mod charts;
mod conflicts;
mod entities;
mod forget;
mod forms;
mod frame;
mod graph;
pub mod guard;
pub mod http;
mod injections;
mod item;
mod listing;
mod overview;
mod parts;
mod search;
mod visit;

use crate::{
    Code, Engine, Error, Result,
    model::{json, limits},
};
use frame::Page;
use guard::Admitted;
use http::{Fields, Response};
use serde::Deserialize;
use serde_json::{Value, json};
use visit::{View, Visit};

/// A request's body. The shim stops keeping one that is far too large, but counts on.
#[derive(Default, Deserialize)]
struct Body {
    text: String,
    bytes: usize,
}

async fn show(visit: &Visit<'_>) -> Result<Page> {
    let word = visit.query.get("view").unwrap_or(View::Overview.word());
    match View::from_word(word).ok_or_else(|| Error::new(Code::NotFound, "there is no such page"))? {
        View::Overview => overview::show(visit).await,
        View::Memories => listing::memories(visit).await,
        View::Messages => listing::messages(visit).await,
        View::Search => search::show(visit).await,
        View::Item => item::show(visit, visit.query.get("id").unwrap_or_default(), None).await,
        View::Forget => forget::confirm(visit).await,
        View::Conflicts => conflicts::show(visit).await,
        View::Injections => injections::show(visit).await,
        View::Entities => entities::show(visit).await,
    }
}

pub async fn answer(engine: &Engine, request: Admitted, payload: &str) -> Result<Value> {
    let body = json::read::<Option<Body>>(payload)?.unwrap_or_default();
    let visit = Visit::begin(engine, &request.query, request.token.as_deref()).await?;
    let answer = async || -> Result<Response> {
        visit.check_scope()?;
        if !request.writes {
            return Ok(frame::page(&visit, 200, show(&visit).await?));
        }
        limits::FORM.check(body.bytes)?;
        actions::perform(&visit, &Fields::read(&body.text)).await
    };
    let outcome = answer().await;
    Ok(json!(outcome.unwrap_or_else(|error| frame::failure(&visit, &error))))
}
