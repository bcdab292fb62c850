//! The forms that change memory, and those that only ask. The tab has only the latter.

use super::{
    http::Fields,
    parts::command,
    visit::{View, Visit},
};
use crate::model::{row::word_enum, scope::Scope};
use language::text;
use maud::{Markup, html};

word_enum! {
    Action {
        Add = "add",
        Correct = "correct",
        Restore = "restore",
        Pin = "pin",
        Unpin = "unpin",
        Share = "share",
        Unshare = "unshare",
        Keep = "keep",
        Forget = "forget",
        // These three change nothing. They are sent as forms so that what has been typed comes along.
        Preview = "preview",
        Return = "return",
        Try = "try",
        // On the agenda.
        Plan = "plan",
        Tick = "tick",
        Move = "move",
        Cancel = "cancel",
        Reopen = "reopen",
    }
}

pub fn hidden<'a>(fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> Markup {
    html! { @for (name, value) in fields { input type="hidden" name=(name) value=(value); } }
}

/// A form that leads to `view`.
pub fn asking(visit: &Visit, view: View, class: &str, controls: Markup) -> Markup {
    html! { form class=(class) { (hidden(visit.fields(visit.scopes.chosen(), view))) (controls) } }
}

/// A form whose buttons say what is to be done. It is sent to the page that it stands on.
pub fn changing(visit: &Visit, class: &str, fields: &[(&str, &str)], controls: Markup) -> Markup {
    let page = match visit.query.get("view").and_then(View::from_word) {
        Some(View::Item | View::Forget) => visit.link(View::Item, &[("back", &visit.back)]),
        _ => visit.link_back(&[]),
    };
    html! {
        @if !visit.in_tab() {
            form class=(class) method="post" action=(page) { (hidden(fields.iter().copied())) (controls) }
        }
    }
}

pub fn button(action: Action, class: &str, name: &str) -> Markup {
    html! { button class=(class) name="action" value=(action.word()) { (name) } }
}

/// For a list, where a screen reader must also say which entry it is for.
pub fn button_for(action: Action, name: &str, entry: &str) -> Markup {
    html! {
        button.small name="action" value=(action.word()) aria-label={ (name) ": " (text::clip(entry, 80)) } { (name) }
    }
}

pub fn text_area(label: &str, rows: u8, text: &str) -> Markup {
    html! {
        label for="text" { (label) }
        // A browser drops a line break at the start.
        textarea #text name="text" rows=(rows) dir="auto" { "\n" (text) }
    }
}

pub fn add(visit: &Visit) -> Markup {
    let scope = visit.scopes.person();
    let controls = html! {
        label.grow {
            span { "Add a memory" @if scope != Scope::owner("main") { " for " bdi { (scope.label()) } } }
            input name="text" required autocomplete="off" dir="auto" placeholder="I keep bees";
        }
        (button(Action::Add, "primary", "Add"))
    };
    changing(visit, "card row", &[], controls)
}

/// In the tab, says how to do what it cannot.
pub fn read_only(visit: &Visit, commands: &[String]) -> Markup {
    html! {
        @if visit.in_tab() {
            div {
                p.quiet { "This tab can only read. In a terminal:" }
                @for line in commands { (command(&format!("openclaw keepsake {line}"))) }
                p.quiet { "For this page with all its buttons:" }
                (command("openclaw keepsake ui"))
            }
        }
    }
}

/// A `form` that failed, to send once more. Empty unless something was typed into it.
pub fn again(visit: &Visit, form: &Fields) -> Markup {
    let Some(typed) = form.typed().filter(|typed| !typed.trim().is_empty()) else { return Markup::default() };
    let others = Vec::from_iter(form.iter().filter(|(name, _)| *name != "text"));
    changing(visit, "card", &others, html! { (text_area("What you typed", 4, &typed)) button { "Try again" } })
}
