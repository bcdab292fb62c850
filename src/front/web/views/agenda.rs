//! What is ahead and left to do, to tick off or move.

use crate::{
    Result,
    front::web::{
        forms::{self, Action, button, button_for, changing},
        frame::Page,
        parts::{card, empty, heading, whom},
        visit::{View, Visit},
    },
    memory::agenda::{
        entry::{Entry, own_words},
        listing::{Asked, Listing, MOST},
    },
    model::{scope::Access, sorting::sort_by_key, time},
};
use jiff::civil::Date;
use language::text;
use maud::{Markup, html};
use std::cmp::Reverse;

/// How many of the items that are done or cancelled are listed.
const CLOSED: usize = 10;

pub async fn listing(visit: &Visit<'_>) -> Result<Listing> {
    visit.engine.agenda().list(&Access::over(visit.scopes.person()), &Asked::default(), visit.engine.now()).await
}

fn today(visit: &Visit) -> Date {
    time::date(visit.engine.now(), &visit.engine.settings().zone)
}

fn next_day(entry: &Entry) -> Option<Date> {
    entry.days.first().copied().or(entry.day)
}

fn controls(visit: &Visit, entry: &Entry, words: &str) -> Markup {
    let (id, day) = (("id", entry.id.as_str()), next_day(entry).map(|day| day.to_string()).unwrap_or_default());
    if !entry.is_open() {
        let can_reopen = entry.plan.once_of.is_none();
        return html! { @if can_reopen { (changing(visit, "buttons", &[id], button_for(Action::Reopen, "Reopen", words))) } };
    }
    let moving = html! {
        label { span { "Day" } input type="date" name="date" value=(day) required; }
        label { span { "Time" } input type="time" name="time" value=[entry.plan.time.map(|time| time.strftime("%H:%M"))]; }
        (button(Action::Move, "primary", "Move"))
        button name="action" value=(Action::Cancel.word()) formnovalidate { "Cancel it" }
    };
    // With its day, a second click does not tick off the next one too.
    let once = entry.plan.repeats.as_ref().map(|_| ("date", day.as_str()));
    html! {
        @if !visit.in_tab() {
            .buttons {
                (changing(visit, "", &Vec::from_iter([id].into_iter().chain(once)), button_for(Action::Tick, "Done", words)))
                details.moving {
                    summary.small aria-label={ "Move: " (text::clip(words, 80)) } { "Move…" }
                    (changing(visit, "row", &[id], moving))
                }
            }
        }
    }
}

fn when(entry: &Entry, today: Date) -> Markup {
    let is_late = entry.is_open()
        && entry.plan.repeats.is_none()
        && entry.plan.last_day.or(entry.day).is_some_and(|day| day < today);
    let written = |day: Date| match (day - today).get_days() {
        0 => "Today".to_owned(),
        1 => "Tomorrow".to_owned(),
        _ => day.strftime("%a %-d %b %Y").to_string(),
    };
    html! {
        @if is_late { span.tag.bad { "overdue" } }
        @if !entry.is_open() { span.tag { (entry.plan.state.word()) } }
        @if let Some(day) = next_day(entry) {
            time datetime=(day) {
                (written(day))
                @if let Some(time) = entry.plan.time { ", " (time.strftime("%H:%M")) }
                @if let Some(last) = entry.plan.last_day { " to " (written(last)) }
            }
        } @else if entry.plan.list.is_none() { span { "no day" } }
        @if let Some(repeats) = &entry.plan.repeats { span { "repeats " (repeats) } }
        @if let Some(list) = &entry.plan.list { span.tag { bdi { (list) } " list" } }
        @if entry.item.is_from_tool() { span.tag.warn { "from a tool, untrusted" } }
    }
}

pub fn entries(visit: &Visit, entries: &[Entry]) -> Markup {
    html! {
        @if !entries.is_empty() {
            ul.entries {
                @for entry in entries {
                    @let words = text::one_line(own_words(&entry.text));
                    li.planned.past[!entry.is_open()] {
                        .entry {
                            a.words href=(visit.link_to(entry.item.id())) dir="auto" { (words) }
                            p.meta { (when(entry, today(visit))) @if visit.in_tab() { code { (entry.id) } } }
                        }
                        (controls(visit, entry, &words))
                    }
                }
            }
        }
    }
}

pub async fn show(visit: &Visit<'_>) -> Result<Page> {
    let Listing { open, mut off, has_more } = listing(visit).await?;
    sort_by_key(&mut off, |entry| Reverse(entry.item.time()));
    let scope = visit.scopes.person();
    let adding = html! {
        label.grow { span { "Add to the agenda" } input name="text" required autocomplete="off" dir="auto"; }
        label { span { "Day" } input type="date" name="date"; }
        label { span { "Time" } input type="time" name="time"; }
        (button(Action::Plan, "primary", "Add"))
    };
    let content = html! {
        (heading("Agenda", &format!("What is ahead for {}. The soonest comes first, and what has no day last.", whom(&scope))))
        .stack {
            (changing(visit, "card row", &[], adding))
            @if open.is_empty() {
                (empty("Nothing is on the agenda", "Tell your agent of a plan, as in “Dentist on Friday at 4”, or add one."))
            } @else {
                (card("Open", None, entries(visit, &open)))
            }
            @if has_more { p.quiet { "These are the first " (MOST) ". “openclaw keepsake agenda” lists any days." } }
            @if !off.is_empty() { (card("Done or cancelled lately", None, entries(visit, &off[..off.len().min(CLOSED)]))) }
            (forms::read_only(visit, &["agenda done ID".to_owned(), "agenda move ID friday 4pm".to_owned()]))
        }
    };
    Ok(Page::new(View::Agenda, "Agenda", content))
}
