//! The ways to change a memory: forms where the page may write, and the command to type where it may not.

use super::{
    parts::{command, sentence},
    visit::{View, Visit},
};
use crate::model::{
    id::Id,
    limits,
    records::{item::Item, memory::Status},
    row::word_enum,
    scope::Scope,
};
use maud::{Markup, html};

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
    pub typed: &'a str,
    pub why: String,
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

pub fn commands(id: Id, correctable: bool) -> Markup {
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
                @if !visit.scopes.get(memory.scope).is_some_and(Scope::is_shared) {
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
