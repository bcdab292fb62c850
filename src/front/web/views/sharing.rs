//! The question before somebody else's words are shown to every chat.

use crate::{
    Result,
    front::web::{
        forms::{Action, button, changing},
        frame::Page,
        parts::heading,
        visit::{View, Visit},
    },
    model::records::item::Item,
};
use language::text;
use maud::html;

/// `None` if it is the owner's own. `typed` is a correction that has not been saved.
pub async fn confirm(visit: &Visit<'_>, item: &Item, typed: Option<&str>) -> Result<Option<Page>> {
    let Some(scope) = visit.scopes.get(item.scope()).filter(|scope| scope.address().is_some()) else { return Ok(None) };
    let speaker = match item {
        Item::Memory(memory) => visit.engine.browse().speaker_if_shared(memory).await?,
        Item::Message(_) => scope.label(),
    };
    let id = item.id().to_string();
    let fields =
        Vec::from_iter([("id", &*id), ("confirmed", "yes")].into_iter().chain(typed.map(|typed| ("text", typed))));
    let buttons =
        html! { (button(Action::Return, "", "Cancel")) (button(Action::Share, "primary", "Share with everyone")) };
    let content = html! {
        (heading("Share somebody else’s words?", &format!("So far only {} can recall this.", scope.label())))
        .stack {
            .card {
                p.quiet { "Every chat and group of this agent could then be told, as said by " strong { bdi { (speaker) } } ":" }
                p.whole dir="auto" { (text::clip(item.text(), 2_000)) }
            }
            (changing(visit, "buttons", &fields, buttons))
        }
    };
    Ok(Some(Page::new(View::Item, "Share", content)))
}
