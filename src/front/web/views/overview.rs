//! The first page: what the assistant believes of a person, what is ahead, and what it needs to be told.

use super::{agenda, conflicts};
use crate::{
    Result,
    front::web::{
        entries::{Entry, list, list_of},
        forms::{self, Action, button_for, changing},
        frame::Page,
        parts::{card, empty, heading, whom},
        visit::{View, Visit},
    },
    memory::browse::{pages::Paging, person::Person},
    model::records::item::Item,
};
use maud::{Markup, html};

const AHEAD: usize = 6;
const QUESTIONS: usize = 3;

/// `unconfirmed` are facts that the person has yet to be asked about, or to answer for.
async fn questions(visit: &Visit<'_>, unconfirmed: &[Item]) -> Result<Markup> {
    let conflicts = visit.engine.browse().conflicts(&visit.scopes, Paging::first(QUESTIONS)).await?;
    let answers = |item: &Item| {
        let id = item.id().to_string();
        let forget = visit.link(View::Forget, &[("id", &id), ("back", &visit.back)]);
        let controls =
            html! { (button_for(Action::Keep, "Keep it", item.text())) a.button.small href=(forget) { "Forget…" } };
        changing(visit, "buttons", &[("id", &id)], controls)
    };
    let entries = unconfirmed.iter().take(2 * QUESTIONS).map(|item| Entry { below: answers(item), ..Entry::of(item) });
    let (unconfirmed_list, is_any) = (list(visit, entries.collect()).await?, !conflicts.rows.is_empty());
    let content = html! {
        .stack {
            @for conflict in conflicts.rows {
                div { h3 { (conflicts::question(&conflict)) } (conflicts::sides(visit, conflict)) }
            }
            @if !unconfirmed.is_empty() { div { h3 { "Was this right to keep?" } (unconfirmed_list) } }
        }
    };
    let more = conflicts.next.map(|_| ("All conflicts", visit.link(View::Conflicts, &[])));
    Ok(html! { @if is_any || !unconfirmed.is_empty() { .asking { (card("Needs an answer", more, content)) } } })
}

pub async fn show(visit: &Visit<'_>) -> Result<Page> {
    let (browse, scope) = (visit.engine.browse(), visit.scopes.person());
    let Person { opening, lately, unconfirmed } = browse.person(&scope).await?;
    let [opening, lately, unconfirmed] =
        [opening, lately, unconfirmed].map(|all| Vec::from_iter(all.into_iter().map(Item::Memory)));
    let ahead = agenda::listing(visit).await?.open;
    let profile = html! {
        p.quiet {
            @if opening.is_empty() { "Nothing yet. Tell your agent your name, home, work or allergies, or add them here." }
            @else if scope.is_group() { "Each member’s new session opens with their own." }
            @else { "Every new session opens with this. Choose a line to correct it." }
        }
        .compact { (list_of(visit, &opening).await?) }
    };
    let agenda = html! {
        @if ahead.is_empty() { p.quiet { "Nothing is ahead. Mention a plan to your agent, or add one to the agenda." } }
        (agenda::entries(visit, &ahead[..ahead.len().min(AHEAD)]))
    };
    let learned = html! {
        @if lately.is_empty() { p.quiet { "No memories yet. They come as you talk to your agent." } }
        (list_of(visit, &lately).await?)
    };
    let has_others = visit.scopes.iter().any(|other| *other != scope && !other.is_shared());
    let lead = match has_others && visit.scopes.chosen() != Some(&scope) {
        true => "To see that of somebody else, choose their scope.",
        false => "",
    };
    let content = html! {
        (heading(&format!("What your assistant believes about {}", whom(&scope)), lead))
        .stack {
            @if visit.scopes.iter().next().is_none() {
                (empty("Nothing is remembered yet", "Talk to your agent, add a memory, or run “openclaw keepsake import”."))
            }
            (questions(visit, &unconfirmed).await?)
            .pair {
                .stack {
                    (card("Profile", None, profile))
                    (card("Agenda", Some(("The whole agenda", visit.link(View::Agenda, &[]))), agenda))
                }
                .stack {
                    (forms::add(visit))
                    (card("Learned lately", Some(("All memories", visit.link(View::Memories, &[]))), learned))
                }
            }
            (forms::read_only(visit, &["add \"what to remember\"".to_owned()]))
        }
    };
    Ok(Page::new(View::Overview, "Overview", content))
}
