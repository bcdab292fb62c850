//! Changing a memory: forms where the page may write, and the command to type where it may not.

use super::{
    frame::{self, Page},
    http::{Fields, Response, status_of},
    item,
    parts::{command, entries, heading, sentence},
    visit::{View, Visit},
};
use crate::{
    Error, Result,
    forget::reach,
    id::Id,
    limits,
    scope::Scope,
    store::{db::word_enum, items::Item, memories::Status},
    text,
};
use maud::{Markup, html};

/// How many of the items that go with a forgotten one are listed.
const COPIES: usize = 100;

word_enum! {
    Action {
        Correct = "correct",
        Forget = "forget",
        Pin = "pin",
        Unpin = "unpin",
        Share = "share",
        Unshare = "unshare",
        Keep = "keep",
    }
}

impl Action {
    pub fn outcome(self) -> &'static str {
        match self {
            Self::Correct => "Corrected. The earlier wording is in its history.",
            Self::Forget => "Forgotten for good.",
            Self::Pin => "Pinned. It opens every new session.",
            Self::Unpin => "No longer pinned.",
            Self::Share => "Shared. Everyone who talks to this agent can recall it.",
            Self::Unshare => "No longer shared.",
            Self::Keep => "The conflict is settled.",
        }
    }
}

/// A correction that was not taken. What was typed goes back into the form.
pub struct Refused<'a> {
    typed: &'a str,
    why: String,
}

pub fn form(visit: &Visit, action: Action, id: Id, controls: Markup) -> Markup {
    html! {
        form method="post" action=(visit.link(View::Item, &[])) {
            input type="hidden" name="action" value=(action.word());
            input type="hidden" name="id" value=(id);
            (controls)
        }
    }
}

fn commands(id: Id, correctable: bool) -> Markup {
    html! {
        p.quiet { "This tab can only read. In a terminal:" }
        @if correctable { (command(&format!("openclaw keepsake correct {id} \"the right text\""))) }
        (command(&format!("openclaw keepsake forget {id}")))
        p.quiet { "For this page with buttons, which can also pin and share:" }
        (command("openclaw keepsake ui"))
    }
}

pub fn offer(visit: &Visit, item: &Item, is_shared: bool, refused: Option<Refused>) -> Markup {
    let id = item.id();
    let current = item.memory().filter(|memory| memory.status == Status::Active);
    if visit.in_tab() {
        return commands(id, current.is_some());
    }
    let button = |action, name: &str| form(visit, action, id, html! { button { (name) } });
    html! {
        @if let Some(Refused { why, .. }) = &refused { p.notice.bad role="alert" { (sentence(why)) } }
        @if current.is_some() || refused.is_some() {
            (form(visit, Action::Correct, id, html! {
                label for="text" { "What it should say" }
                textarea #text name="text" rows="4" required maxlength=(limits::NOTE.most) dir="auto" {
                    (refused.as_ref().map_or(item.text(), |refused| refused.typed))
                }
                button.primary { "Save correction" }
            }))
        }
        .buttons {
            @if let Some(memory) = current {
                @if memory.pinned { (button(Action::Unpin, "Unpin")) } @else { (button(Action::Pin, "Pin")) }
                // A shared copy whose original is gone can only be forgotten.
                @if !visit.scope(memory.scope).is_some_and(Scope::is_shared) {
                    @if is_shared { (button(Action::Unshare, "Stop sharing")) }
                    @else { (button(Action::Share, "Share")) }
                }
            }
            a.button.danger href=(visit.link(View::Forget, &[("id", &id.to_string())])) { "Forget…" }
        }
        @if current.is_some() {
            p.quiet { "A pinned memory opens every new session. A shared one can be recalled by everyone." }
        }
    }
}

/// Shows all that would go, before anything does.
pub async fn confirm_forget(visit: &Visit<'_>) -> Result<Page> {
    let item = visit.item(visit.query.get("id").unwrap_or_default()).await?;
    let id = item.id();
    let mut copies = visit.engine.store.read(async |db| reach(db, &item).await).await?;
    copies.remove(&id);
    let content = html! {
        (heading("Forget this?", "It is erased from Keepsake’s store, and cannot be brought back."))
        .stack {
            .card { (entries(visit, [item])) }
            @if !copies.is_empty() {
                section.card {
                    h2 { (text::count(copies.len(), "item goes", "items go")) " with it" }
                    (entries(visit, copies.into_values().take(COPIES)))
                }
            }
            @if visit.in_tab() {
                (commands(id, false))
            } @else {
                .buttons {
                    a.button href=(visit.link_to(id)) { "Cancel" }
                    (form(visit, Action::Forget, id, html! { button.primary.danger { "Forget for good" } }))
                }
            }
        }
    };
    Ok(Page { view: View::Forget, title: "Forget", content })
}

pub async fn perform(visit: &Visit<'_>, form: &Fields) -> Result<Response> {
    let action =
        form.get("action").and_then(Action::from_word).ok_or_else(|| Error::input("there is no such action"))?;
    let target = visit.item(form.get("id").unwrap_or_default()).await?;
    let (engine, access, id) = (visit.engine, visit.access_to(&target)?, &target.id().to_string());
    let done = ("done", action.word());
    let changed = match action {
        Action::Forget => {
            engine.forget(&access, id, None).await?;
            return Ok(Response::see_other(&visit.link(View::Memories, &[done])));
        }
        Action::Keep => {
            engine.resolve(&access, id).await?;
            return Ok(Response::see_other(&visit.link(View::Conflicts, &[done])));
        }
        Action::Pin | Action::Unpin => engine.pin(&access, id, action == Action::Pin).await?,
        Action::Share | Action::Unshare => engine.share(&access, id, action == Action::Share).await?,
        Action::Correct => {
            // Browsers send every line break as CRLF.
            let typed = form.get("text").unwrap_or_default().replace("\r\n", "\n");
            match engine.correct(&access, id, &typed).await {
                Ok(memory) => memory,
                Err(error) => {
                    let refused = Refused { typed: &typed, why: engine.screen.text(&error.message).into_owned() };
                    return Ok(frame::page(visit, status_of(&error), item::show(visit, id, Some(refused)).await?));
                }
            }
        }
    };
    Ok(Response::see_other(&visit.link(View::Item, &[("id", &Id::Memory(changed.id).to_string()), done])))
}
