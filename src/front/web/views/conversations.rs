//! Episodes on a timeline.

use super::listing::chips_of_talk;
use crate::{
    Result,
    front::web::{
        filter,
        frame::Page,
        parts::{empty, heading, pager, scope_name},
        visit::{View, Visit},
    },
    memory::{browse::conversations::Conversation, episodes::TITLE_CHARS},
    model::{id::Id, records::episode::Episode, time},
};
use language::text;
use maud::{Markup, html};

const PAGE: usize = 20;
pub const DAY_FORMAT: &str = "%A, %-d %B %Y";

/// From when to when it went.
fn span(visit: &Visit, Episode { began_at, ended_at, .. }: &Episode) -> Markup {
    let [first, last] = [began_at, ended_at].map(|at| time::zoned(*at, &visit.engine.settings().zone).datetime());
    html! {
        span {
            @if first.date() != last.date() { (visit.moment(*began_at)) " to " }
            @else if (first.hour(), first.minute()) != (last.hour(), last.minute()) { (visit.time(*began_at, "%H:%M")) " to " }
            (visit.time(*ended_at, "%H:%M"))
        }
    }
}

fn entry(visit: &Visit, Conversation { episode, story, first }: &Conversation) -> Markup {
    let (id, from) = (Id::Message(first.id).to_string(), first.turn.to_string());
    let title = story
        .as_ref()
        .map_or_else(|| text::clip(&text::one_line(&first.text), TITLE_CHARS), |story| story.title.clone());
    // Its own summary starts with its title.
    let summary = story.iter().flat_map(|story| story.summary.lines().skip(usize::from(!story.is_written)));
    html! {
        li {
            a.words href=(visit.link(View::Conversations, &[("id", &id), ("turn", &from)])) dir="auto" {
                @if title.is_empty() { "(a tool call)" } @else { (title) }
            }
            @for line in summary { p.quiet dir="auto" { (line) } }
            p.meta { (span(visit, episode)) (scope_name(visit, episode.scope)) }
        }
    }
}

pub async fn show(visit: &Visit<'_>) -> Result<Page> {
    let (period, paging) = (filter::period(visit, &visit.query)?, visit.paging(PAGE).await?);
    let page = visit.engine.browse().conversations(&visit.scopes, period, paging).await?;
    let day = |one: &Conversation| time::date(one.episode.ended_at, &visit.engine.settings().zone);
    let content = html! {
        .split {
            (heading("Conversations", "The last to end comes first. To find one by its words, search."))
            (chips_of_talk(visit, View::Conversations))
        }
        .stack {
            (filter::form(visit, View::Conversations))
            @if page.rows.is_empty() && filter::is_set(&visit.query) {
                (empty("No conversations on those days", "Try other days, or clear the filter."))
            } @else if page.rows.is_empty() {
                (empty("No conversations yet", "Talk to your agent, or read in old chats: “openclaw keepsake backfill”."))
            }
            @for of_day in page.rows.chunk_by(|a, b| day(a) == day(b)) {
                section.card {
                    h2 { (visit.time(of_day[0].episode.ended_at, DAY_FORMAT)) }
                    ol.timeline { @for one in of_day { (entry(visit, one)) } }
                }
            }
        }
        (pager(visit, page.next))
    };
    Ok(Page::new(View::Conversations, "Conversations", content))
}
