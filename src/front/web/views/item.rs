//! One memory or message, and the ways to change it.

use super::{conflicts, provenance};
use crate::{
    Error, Result,
    front::web::{
        entries::{Entry, list, tags},
        forms::{self, Action, button, button_for, changing, text_area},
        frame::{Page, alert},
        notice::Done,
        parts::card,
        visit::{View, Visit},
    },
    memory::{browse::item::Background, corrections::Offer},
    model::{
        id::Id,
        limits,
        records::{
            item::Item,
            memory::{Memory, Status},
            message::Message,
        },
        scope::Scope,
        visible,
    },
};
use language::text;
use maud::{Markup, html};

/// What a form that was sent leaves on the page.
#[derive(Default)]
pub struct Draft<'a> {
    /// A correction that has not been saved.
    pub typed: Option<&'a str>,
    pub error: Option<Error>,
}

/// The other memories that a correction may apply to.
async fn offers(visit: &Visit<'_>, memory: &Memory) -> Result<Markup> {
    let (offers, name) = visit.engine.browse().offers(memory).await?;
    let offers = Vec::from_iter(offers.into_iter().map(|Offer { memory, proposal }| (Item::Memory(memory), proposal)));
    let accept = |item: &Item, proposal: &str| {
        let controls = html! { (button_for(Action::Correct, "Change it to", proposal)) q dir="auto" { (text::clip(proposal, 320)) } };
        changing(visit, "buttons", &[("id", &item.id().to_string()), ("text", proposal)], controls)
    };
    let entries = offers.iter().map(|(item, proposal)| Entry {
        below: proposal.as_ref().map(|proposal| accept(item, proposal)).unwrap_or_default(),
        ..Entry::of(item)
    });
    let content = html! {
        p.quiet { "They have the words that you took out. Leave those that are right." }
        (list(visit, entries.collect()).await?)
        @if let Some(name) = &name {
            @let link = visit.link_in(visit.scopes.get(memory.scope), View::Messages, &[("q", name)]);
            p { a href=(link) { "Messages that still name " bdi { (name) } } ", which the agent may be given too" }
        }
    };
    Ok(html! { @if !offers.is_empty() || name.is_some() { .asking { (card("Are these wrong too?", None, content)) } } })
}

fn controls(
    visit: &Visit,
    item: &Item,
    Background { shared, stands_for, .. }: &Background,
    typed: Option<&str>,
) -> Markup {
    let (id, status) = (item.id().to_string(), item.memory().map(|memory| memory.status));
    let is_copy = item.memory().is_some() && stands_for.is_some();
    let has_words = !item.text().is_empty() && item.text().chars().count() <= limits::NOTE.most;
    let can_correct =
        stands_for.is_none() && has_words && matches!(status, None | Some(Status::Active | Status::Pending));
    let current = item.memory().filter(|memory| memory.status == Status::Active);
    // A copy whose original is gone can only be forgotten.
    let can_share = current.is_some() && (is_copy || !visit.scopes.get(item.scope()).is_some_and(Scope::is_shared));
    let controls = html! {
        @if can_correct || typed.is_some() {
            (text_area("What it should say", 4, typed.unwrap_or(item.text())))
            @if typed.is_some() { p.quiet { "This is not saved yet." } }
            (button(Action::Correct, "primary", "Save correction"))
        }
        .buttons {
            @if status == Some(Status::Revised) { (button(Action::Restore, "primary", "Go back to this wording")) }
            @else if item.memory().is_some_and(Memory::is_outdated) { (button(Action::Restore, "primary", "Make current again")) }
            @if let Some(memory) = current.filter(|_| !is_copy) {
                @if memory.pinned { (button(Action::Unpin, "", "Unpin")) } @else { (button(Action::Pin, "", "Pin")) }
            }
            @if can_share && *shared { (button(Action::Unshare, "", "Stop sharing")) }
            @else if can_share { (button(Action::Share, "", "Share")) }
            (button(Action::Preview, "danger", "Forget…"))
        }
        @if current.is_some() && !is_copy {
            p.quiet { "A pinned memory opens every new session. A shared one can be recalled by everyone." }
        } @else if can_correct && status.is_none() {
            p.quiet { "The transcript keeps what was said. The agent is given your correction instead." }
        }
    };
    let correct = can_correct.then(|| format!("correct {id} \"the right text\""));
    let commands = Vec::from_iter(correct.into_iter().chain([format!("forget {id}")]));
    html! { (changing(visit, "changing", &[("id", &id), ("was", if can_correct { "current" } else { "" })], controls)) (forms::read_only(visit, &commands)) }
}

fn words(visit: &Visit, item: &Item, Background { shared, stands_for, .. }: &Background) -> Markup {
    html! {
        article.card {
            p.meta { (tags(item)) @if *shared { span.tag.good { "shared" } } }
            p.whole.short[item.text().len() < 240] dir="auto" { (text::clip(item.text(), limits::NOTE.most)) }
            @for call in item.message().map(Message::calls).unwrap_or_default() {
                p.whole { code { (call.name) " " (text::clip(&visible::json(call.arguments.clone()).to_string(), 2_000)) } }
            }
            p.meta {
                @if item.message().is_some() { a href=(visit.link_to(item.id())) { "In its conversation" } }
                @if let Some(other) = stands_for {
                    span {
                        @if item.message().is_some() { "Corrected to: " } @else { "This is the shared copy. To correct it, open its original: " }
                        a href=(visit.link_to(Id::Memory(other.id))) { bdi { (text::clip(&other.text, 120)) } }
                    }
                }
            }
        }
    }
}

pub async fn show(visit: &Visit<'_>, id: &str, Draft { typed, error }: Draft<'_>) -> Result<Page> {
    let item = visit.item(id).await?;
    let background = visit.engine.browse().background(&visit.scopes, &item).await?;
    // The second click of a double one finds it unchanged.
    let is_corrected =
        matches!(visit.query.get("done").and_then(Done::from_word), Some(Done::Corrected | Done::Unchanged));
    let offers = match item.memory().filter(|_| is_corrected) {
        Some(memory) => offers(visit, memory).await?,
        None => Markup::default(),
    };
    let (words, controls) = (words(visit, &item, &background), controls(visit, &item, &background, typed));
    let title = if item.memory().is_some() { "Memory" } else { "Message" };
    let content = html! {
        h1.unseen { (title) }
        @if let Some(error) = &error { (alert(visit, error)) }
        @if !visit.back.is_empty() { p.back { a.quiet href=(visit.link_back(&[])) { "← Back" } } }
        .columns {
            .stack {
                (words)
                (offers)
                @if let Some(conflict) = background.conflict { .asking { (conflicts::card(visit, conflict)) } }
            }
            .stack.beside {
                (card("Change it", None, controls))
                (card("Details", None, provenance::details(visit, &item, &background.entities)))
            }
            .stack { (provenance::cards(visit, &item, background.history)) }
        }
    };
    Ok(Page::new(View::Item, title, content))
}
