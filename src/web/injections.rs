//! What the latest turns were given, and why.

use super::{
    frame::Page,
    parts::{empty, entry_with, heading, reasons, scope_link},
    visit::{View, Visit},
};
use crate::{
    Result,
    id::Id,
    store::{
        Db,
        injections::{Injected, Injection},
        items::Item,
    },
    text,
};
use maud::{Markup, html};

const TURNS: usize = 50;

fn turn(visit: &Visit, injection: &Injection, given: &[Injected], items: &[Item]) -> Markup {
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
            } @else if items.is_empty() {
                p.quiet { "What was given has since been forgotten." }
            }
            ol.entries {
                @for entry in given {
                    @if let Some(item) = items.iter().find(|item| item.id() == entry.item) {
                        (entry_with(visit, item, item.text(), reasons(entry.score, &entry.reasons)))
                    }
                }
            }
        }
    }
}

pub async fn show(visit: &Visit<'_>) -> Result<Page> {
    let read = async |db: Db<'_>| {
        let mut turns = Vec::new();
        for injection in db.injections(&visit.shown(), TURNS).await? {
            let given = db.injected(&injection).await?;
            let ids: Vec<Id> = given.iter().map(|entry| entry.item).collect();
            turns.push(turn(visit, &injection, &given, &db.items(&visit.everywhere(), &ids).await?));
        }
        Ok(turns)
    };
    let turns = visit.engine.store.read(read).await?;
    let content = html! {
        (heading("Injections", "What was put before the model in each of the latest turns, and why."))
        @if turns.is_empty() { (empty("No turns yet", "Send your agent a message, and look again.")) }
        .stack { @for turn in turns { (turn) } }
    };
    Ok(Page { view: View::Injections, title: "Injections", content })
}
