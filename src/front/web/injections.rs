//! What the latest turns were given, and why.

use super::{
    frame::Page,
    parts::{empty, entry_with, heading, reasons, scope_link},
    visit::{View, Visit},
};
use crate::{Result, memory::browse::turns::Turn};
use language::text;
use maud::{Markup, html};

const TURNS: usize = 50;

fn turn(visit: &Visit, Turn { injection, entries }: &Turn) -> Markup {
    html! {
        section.card {
            .split {
                h2 { (visit.moment(injection.given_at)) }
                p.meta {
                    (scope_link(visit, injection.scope, View::Injections))
                    code { (text::clip(&injection.chat, 80)) }
                }
            }
            @if let Some(silence) = injection.silence {
                p.quiet { "Nothing was given: " (silence.explanation()) "." }
            } @else if entries.is_empty() {
                p.quiet { "What was given has since been forgotten." }
            }
            ol.entries {
                @for given in entries {
                    (entry_with(visit, &given.item, given.item.text(), reasons(given.score, &given.reasons)))
                }
            }
        }
    }
}

pub async fn show(visit: &Visit<'_>) -> Result<Page> {
    let turns = visit.engine.browse().latest_turns(&visit.scopes, TURNS).await?;
    let content = html! {
        (heading("Injections", "What was put before the model in each of the latest turns, and why."))
        @if turns.is_empty() { (empty("No turns yet", "Send your agent a message, and look again.")) }
        .stack { @for one in &turns { (turn(visit, one)) } }
    };
    Ok(Page { view: View::Injections, title: "Injections", content })
}
