//! What the latest turns were asked and sent, and why.

use crate::{
    Result,
    front::web::{
        entries::reasons,
        frame::Page,
        parts::{empty, heading, scope_name},
        visit::{View, Visit},
    },
    memory::{
        browse::turns::{Given, Turn},
        recall::block,
    },
    model::records::injection::Silence,
};
use language::text;
use maud::{Markup, html};

const TURNS: usize = 50;

/// Says why a prompt got nothing, or nothing but what came for another reason.
pub fn silence(silence: Option<Silence>, has_entries: bool) -> Markup {
    let opening = if has_entries { "Nothing came for the prompt itself: " } else { "Nothing was given: " };
    html! { @if let Some(silence) = silence { p.quiet { (opening) (silence.explanation()) "." } } }
}

fn entry(visit: &Visit, Given { item, score, reasons: why, line, .. }: &Given) -> Markup {
    html! {
        li {
            .entry {
                a.words.sent[line.is_some()] href=(visit.link_to(item.id())) dir="auto" {
                    (line.as_deref().unwrap_or("The words of this entry are no longer kept."))
                }
                (reasons(*score, why))
            }
        }
    }
}

fn turn(visit: &Visit, Turn { injection, entries }: &Turn) -> Markup {
    let lines = Vec::from_iter(entries.iter().filter_map(|given| given.line.clone()));
    let forgotten = injection.size.saturating_sub(entries.len());
    html! {
        section.card {
            .split {
                h2 { (visit.moment(injection.given_at)) }
                p.meta { (scope_name(visit, injection.scope)) code { (text::clip(&injection.chat, 80)) } }
            }
            @if let Some(prompt) = &injection.prompt { blockquote.prompt dir="auto" { (prompt) } }
            @else { p.quiet { "The prompt is not kept: it was not captured, or it has been forgotten." } }
            (silence(injection.silence, injection.size > 0))
            @if !entries.is_empty() { ol.entries { @for given in entries { (entry(visit, given)) } } }
            @if forgotten > 0 { p.quiet { (text::count(forgotten, "entry has", "entries have")) " since been forgotten." } }
            @if !lines.is_empty() && lines.len() == injection.size {
                details {
                    summary.small { "The whole block" }
                    pre.block { (block::wrap(lines.into_iter().chain(injection.closing.clone()))) }
                }
            }
        }
    }
}

pub async fn show(visit: &Visit<'_>) -> Result<Page> {
    let turns = visit.engine.browse().latest_turns(&visit.scopes, TURNS).await?;
    let content = html! {
        (heading("Injections", "What was put before the model in each turn, word for word, and why. The latest comes first."))
        @if turns.is_empty() { (empty("No turns yet", "Send your agent a message and look again, or try a prompt here.")) }
        .stack { @for one in &turns { (turn(visit, one)) } }
    };
    Ok(Page::new(View::Injections, "Injections", content))
}
