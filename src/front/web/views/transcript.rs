//! One conversation, message by message.

use super::conversations::DAY_FORMAT;
use crate::{
    Error, Result,
    front::web::{
        frame::Page,
        parts::{heading, scope_name},
        visit::{ANCHOR, View, Visit},
    },
    memory::browse::conversations::{OPENING, Transcript},
    model::{
        id::Id,
        limits,
        records::{
            item::Item,
            message::{Message, Role},
        },
        time,
    },
};
use language::text;
use maud::{Markup, html};

fn speaker(message: &Message) -> String {
    let name = match message.role {
        Role::User => message.speaker.as_deref().unwrap_or("User"),
        Role::Assistant => "Assistant",
        Role::System => "System",
        Role::Tool => "Tool",
    };
    text::clip(name, 60)
}

fn line(visit: &Visit, message: &Message, is_found: bool) -> Markup {
    let most = if is_found { limits::NOTE.most } else { OPENING - 1 };
    let words = html! { p.whole dir="auto" { (text::clip(&message.text, most)) } };
    let is_aside = matches!(message.role, Role::Tool | Role::System) || message.is_foreign();
    html! {
        li class=(message.role.word()) id=[is_found.then_some(ANCHOR)] aria-current=[is_found.then_some("true")] {
            p.meta {
                strong { bdi { (speaker(message)) } }
                (visit.time(message.said_at, "%H:%M"))
                @if Item::Message(message.clone()).is_outdated() { span.tag.warn { "outdated" } }
                @if message.from_tool { span.tag.warn { "untrusted" } }
                a href=(visit.link_to_item(Id::Message(message.id), &[])) { "Correct or forget" }
            }
            @if message.text.is_empty() { p.quiet { "(a tool call)" } }
            @else if is_aside { details open[is_found] { summary.small { (text::clip(&text::one_line(&message.text), 60)) } (words) } }
            @else { (words) }
        }
    }
}

pub async fn show(visit: &Visit<'_>, id: &str) -> Result<Page> {
    let Item::Message(asked) = visit.item(id).await? else { return Err(Error::no_such("message", id)) };
    let from = visit.query.get("turn").map(str::parse).transpose().map_err(|_| Error::input("`turn` is a number"))?;
    let Transcript { story, messages, earlier, later } = visit.engine.browse().transcript(&asked, from).await?;
    let link = |turn: i64| visit.link(View::Conversations, &[("id", id), ("turn", &turn.to_string())]);
    let day = |message: &Message| time::date(message.said_at, &visit.engine.settings().zone);
    let summary = story.as_ref().filter(|story| story.is_written).map_or("", |story| &story.summary);
    let content = html! {
        .reading {
            (heading(story.as_ref().map_or("A conversation", |story| &story.title), summary))
            .stack {
                @if let Some(turn) = earlier { p { a.button rel="prev" href=(link(turn)) { "↑ Earlier messages" } } }
                @for of_day in messages.chunk_by(|a, b| day(a) == day(b)) {
                    section {
                        .split { h2 { (visit.time(of_day[0].said_at, DAY_FORMAT)) } p.meta { (scope_name(visit, asked.scope)) } }
                        ol.transcript {
                            @for message in of_day { (line(visit, message, from.is_none() && message.id == asked.id)) }
                        }
                    }
                }
                .buttons {
                    @if let Some(turn) = later { a.button rel="next" href=(link(turn)) { "↓ Later messages" } }
                    a.button.danger href=(visit.link(View::Forget, &[("conversation", id), ("back", &visit.back)])) {
                        "Forget this conversation…"
                    }
                }
            }
        }
    };
    Ok(Page::new(View::Conversations, "Conversation", content))
}
