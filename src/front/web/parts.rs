//! Small pieces that several views share.

use super::visit::{Visit, cursor_text};
use crate::{
    memory::browse::pages::Cursor,
    model::scope::{Scope, ScopeId},
};
use maud::{Markup, html};

/// With commas between the thousands.
pub fn number(value: i64) -> String {
    if value < 1000 { value.to_string() } else { format!("{},{:03}", number(value / 1000), value % 1000) }
}

/// Makes a sentence of an error message, which has neither a capital nor a full stop.
pub fn sentence(message: &str) -> String {
    let first = message.ceil_char_boundary(1);
    format!("{}{}.", message[..first].to_uppercase(), message[first..].trim_end_matches('.'))
}

pub fn heading(title: &str, lead: &str) -> Markup {
    html! { hgroup { h1 { bdi { (title) } } @if !lead.is_empty() { p { (lead) } } } }
}

pub fn empty(title: &str, advice: &str) -> Markup {
    html! { section.empty { h2 { (title) } p { (advice) } } }
}

pub fn command(line: &str) -> Markup {
    html! { code.command { (line) } }
}

/// The scope of something, unless it goes without saying.
pub fn scope_name(visit: &Visit, id: ScopeId) -> Markup {
    let is_news = |scope: &&Scope| Some(*scope) != visit.scopes.chosen() && **scope != Scope::owner("main");
    html! { @if let Some(scope) = visit.scopes.get(id).filter(is_news) { bdi { (scope.label()) } } }
}

/// How a sentence refers to the person or the group of `scope`.
pub fn whom(scope: &Scope) -> String {
    if *scope == Scope::owner("main") { "you".to_owned() } else { scope.label() }
}

/// A card with a title, and perhaps a link to the whole of what it shows a part of.
pub fn card(title: &str, more: Option<(&str, String)>, content: Markup) -> Markup {
    html! {
        section.card {
            .split {
                h2 { (title) }
                @if let Some((name, link)) = more { a.quiet href=(link) { (name) } }
            }
            (content)
        }
    }
}

pub fn chip(link: &str, chosen: bool, name: &str) -> Markup {
    html! { a.chip href=(link) aria-current=[chosen.then_some("true")] { (name) } }
}

/// Links to the first and the next page of a list that is sorted by time.
pub fn pager(visit: &Visit, next: Option<Cursor>) -> Markup {
    let is_later_page = visit.query.get("before").is_some();
    html! {
        @if next.is_some() || is_later_page {
            nav.pager aria-label="Pages" {
                @if is_later_page { a.button href=(visit.link_back(&[("before", "")])) { "← Latest" } }
                @if let Some(next) = next {
                    a.button rel="next" href=(visit.link_back(&[("before", &cursor_text(next))])) { "Earlier →" }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_set_off() {
        for (value, shown) in [(0, "0"), (999, "999"), (1_000, "1,000"), (20_045, "20,045"), (1_002_003, "1,002,003")] {
            assert_eq!(number(value), shown);
        }
    }

    #[test]
    fn a_message_becomes_a_sentence() {
        for (message, shown) in
            [("no such page", "No such page."), ("it failed.", "It failed."), ("étrange", "Étrange.")]
        {
            assert_eq!(sentence(message), shown);
        }
    }
}
