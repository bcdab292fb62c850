//! The web page. It is the owner's, so it shows every scope. The gate admits a request and `answer` serves it.

mod actions;
mod drawing;
mod entries;
mod filter;
mod forms;
mod frame;
pub mod guard;
pub mod http;
mod notice;
mod parts;
mod views;
mod visit;

use crate::{
    Engine, Result,
    model::{json, limits},
};
use guard::Admitted;
use http::{Fields, Response};
use serde::Deserialize;
use serde_json::{Value, json};
use visit::Visit;

/// A request's body. The shim stops keeping one that is far too large, but counts on.
#[derive(Default, Deserialize)]
struct Body {
    text: String,
    bytes: usize,
}

pub async fn answer(engine: &Engine, request: Admitted, payload: &str) -> Result<Value> {
    let body = json::read::<Option<Body>>(payload)?.unwrap_or_default();
    let visit = Visit::begin(engine, &request.query, request.token.as_deref()).await?;
    let fits = limits::FORM.check(body.bytes);
    let form = Fields::read(if fits.is_ok() { &body.text } else { "" });
    let answer = async || -> Result<Response> {
        visit.check_scope().and(fits)?;
        match request.writes {
            true => actions::perform(&visit, &form).await,
            false => Ok(frame::page(&visit, 200, views::show(&visit).await?)),
        }
    };
    let outcome = answer().await;
    Ok(json!(outcome.unwrap_or_else(|error| frame::failure(&visit, &error, forms::again(&visit, &form)))))
}
