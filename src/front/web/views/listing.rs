//! Memories or messages, to filter, and to choose some of for forgetting.

use crate::{
    Result,
    front::web::{
        drawing::graph::name_of,
        entries::{Entry, list},
        filter,
        forms::{self, Action, button_for, changing, hidden},
        frame::Page,
        parts::{chip, empty, heading, pager},
        visit::{View, Visit},
    },
    memory::browse::pages::{Filter, Listed},
    model::{
        id::Id,
        records::{item::Item, memory::Status},
    },
};
use language::text;
use maud::{Markup, html};

const PAGE: usize = 50;
/// The id of the form that the check boxes belong to. It cannot enclose them, since entries have forms of their own.
const CHOSEN: &str = "chosen";

/// Leads to the conversations, or to the single messages.
pub fn chips_of_talk(visit: &Visit, view: View) -> Markup {
    html! {
        nav.chips aria-label="Conversations or messages" {
            @for (other, name) in [(View::Conversations, "By conversation"), (View::Messages, "By message")] {
                (chip(&visit.link(other, &[]), other == view, name))
            }
        }
    }
}

fn head(visit: &Visit, Filter { listed, about, .. }: &Filter) -> Markup {
    let lead = match listed {
        Listed::Current => "What holds now. The last to be said comes first.",
        Listed::Past => "What was replaced, rejected or corrected, or has ended. The last to be said comes first.",
        Listed::Messages => "What was said, with secrets taken out. The latest comes first.",
    };
    let status =
        |status, own, name| chip(&visit.link_back(&[("status", status), ("before", "")]), *listed == own, name);
    html! {
        .split {
            (heading(if *listed == Listed::Messages { "Messages" } else { "Memories" }, lead))
            @if *listed == Listed::Messages { (chips_of_talk(visit, View::Messages)) } @else {
                nav.chips aria-label="Status" { (status("", Listed::Current, "Current")) (status("past", Listed::Past, "Past")) }
            }
        }
        @if let Some(about) = about {
            p.notice {
                "Only those that name " a href=(visit.link_to(Id::Node(about.node.id))) { bdi { (name_of(visit, &about.node)) } } "."
            }
        }
    }
}

fn entry<'a>(visit: &Visit, item: &'a Item) -> Entry<'a> {
    let (id, name) = (item.id().to_string(), text::clip(item.text(), 80));
    let can_return = item.memory().is_some_and(|memory| memory.is_outdated() && memory.status != Status::Revised);
    Entry {
        before: html! { input type="checkbox" form=(CHOSEN) name="id" value=(id) aria-label={ "Select: " (name) }; },
        below: html! {
            @if can_return {
                (changing(visit, "buttons", &[("id", &id)], button_for(Action::Restore, "Make current", item.text())))
            }
        },
        ..Entry::of(item)
    }
}

fn nothing(visit: &Visit, listed: Listed) -> Markup {
    match listed {
        Listed::Messages if filter::is_set(&visit.query) => {
            empty("No message fits the filter", "Messages are matched by whole words. Try fewer, or other days.")
        }
        _ if filter::is_set(&visit.query) => {
            empty("No memory fits the filter", "Try fewer words, any kind, or other days.")
        }
        Listed::Current => {
            empty("No memories yet", "Talk to your agent, add one above, or run “openclaw keepsake import”.")
        }
        Listed::Past => {
            empty("No past memories", "A memory comes here when it is replaced or corrected. See “Current”.")
        }
        Listed::Messages => {
            empty("No messages yet", "Talk to your agent, or read in old chats: “openclaw keepsake backfill”.")
        }
    }
}

pub async fn show(visit: &Visit<'_>, view: View) -> Result<Page> {
    let filter = filter::read(visit, &visit.query).await?;
    let page = visit.engine.browse().items(&visit.scopes, &filter, visit.paging(PAGE).await?).await?;
    let entries = list(visit, page.rows.iter().map(|item| entry(visit, item)).collect()).await?;
    let is_filtered = filter::is_set(&visit.query);
    let content = html! {
        (head(visit, &filter))
        .stack {
            @if filter.listed == Listed::Current && !is_filtered { (forms::add(visit)) }
            (filter::form(visit, view))
            @if page.rows.is_empty() { (nothing(visit, filter.listed)) } @else {
                @if is_filtered {
                    p {
                        a.button.danger href=(visit.link(View::Forget, &[("all", "yes"), ("back", &visit.back)])) {
                            "Forget all that fit the filter…"
                        }
                    }
                }
                .card.choosing {
                    (entries)
                    form.buttons.foot id=(CHOSEN) {
                        (hidden(visit.fields(visit.scopes.chosen(), View::Forget).into_iter().chain([("back", &*visit.back)])))
                        button.danger { "Forget the selected…" }
                    }
                }
            }
        }
        (pager(visit, page.next))
    };
    Ok(Page::new(view, if view == View::Messages { "Messages" } else { "Memories" }, content))
}
