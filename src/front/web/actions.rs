//! Carries out a form that was sent.

use super::{
    forget,
    forms::{Action, Refused},
    frame,
    http::{Fields, Response, status_of},
    item,
    visit::{View, Visit},
};
use crate::{Error, Result, memory::curate::Consent, model::id::Id};

pub async fn perform(visit: &Visit<'_>, form: &Fields) -> Result<Response> {
    let action =
        form.get("action").and_then(Action::from_word).ok_or_else(|| Error::input("there is no such action"))?;
    let target = visit.item(form.get("id").unwrap_or_default()).await?;
    let access = visit.scopes.access_to(target.scope()).ok_or_else(|| Error::internal("an item has no scope"))?;
    let (engine, id) = (visit.engine, &target.id().to_string());
    let done = ("done", action.word());
    let changed = match action {
        Action::Forget => {
            forget::forget(visit, &target, Consent::All).await?;
            return Ok(Response::see_other(&visit.link(View::Memories, &[done])));
        }
        Action::Keep => {
            engine.facts().resolve(&access, id).await?;
            return Ok(Response::see_other(&visit.link(View::Conflicts, &[done])));
        }
        Action::Pin | Action::Unpin => engine.curate().pin(&access, id, action == Action::Pin).await?,
        Action::Share | Action::Unshare => engine.curate().share(&access, id, action == Action::Share).await?,
        Action::Correct => {
            // Browsers send every line break as CRLF.
            let typed = form.get("text").unwrap_or_default().replace("\r\n", "\n");
            match engine.curate().correct(&access, id, &typed).await {
                Ok(memory) => memory,
                Err(error) => {
                    let refused = Refused { typed: &typed, why: engine.screen().text(&error.message).into_owned() };
                    return Ok(frame::page(visit, status_of(&error), item::show(visit, id, Some(refused)).await?));
                }
            }
        }
    };
    Ok(Response::see_other(&visit.link(View::Item, &[("id", &Id::Memory(changed.id).to_string()), done])))
}
