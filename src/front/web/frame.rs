//! What surrounds every view: the document, the search box, the menus and the error pages.

use super::{
    forms::Action,
    http::{Response, STYLE, TAB_SCRIPT, status_of},
    parts::{number, sentence},
    visit::{View, Visit},
};
use crate::{Code, Error, model::scope::Scope};
use maud::{DOCTYPE, Markup, PreEscaped, html};

const MENU: [(View, &str); 6] = [
    (View::Overview, "Overview"),
    (View::Memories, "Memories"),
    (View::Messages, "Messages"),
    (View::Entities, "Entities"),
    (View::Injections, "Injections"),
    (View::Conflicts, "Conflicts"),
];
/// The menu lists this many scopes. Any other is reached from one of its items.
const SCOPES: usize = 200;
const HEART: &str = "M16 28C7 21 3 16.5 3 11.5a7 7 0 0 1 13-3.6 7 7 0 0 1 13 3.6C29 16.5 25 21 16 28Z";

pub struct Page {
    pub view: View,
    /// Never stored text, as browsers keep titles in their history.
    pub title: &'static str,
    pub content: Markup,
}

fn document(in_tab: bool, title: &str, body: Markup) -> Markup {
    let icon = format!(
        "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'%3E\
         %3Cpath fill='%23c2562f' d='{HEART}'/%3E%3C/svg%3E"
    );
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Keepsake" }
                link rel="icon" href=(icon);
                style { (PreEscaped(STYLE)) }
                @if in_tab { script { (PreEscaped(TAB_SCRIPT)) } }
            }
            body { (body) }
        }
    }
}

fn search_box(visit: &Visit) -> Markup {
    html! {
        form.search role="search" {
            @for (name, value) in visit.fields(visit.scopes.chosen(), View::Search) {
                input type="hidden" name=(name) value=(value);
            }
            input type="search" name="q" value=[visit.query.get("q")] placeholder="Words or a question"
                aria-label="Search" autocomplete="off" dir="auto";
            button { "Search" }
        }
    }
}

fn scope_menu(visit: &Visit, view: View) -> Markup {
    let view = if matches!(view, View::Item | View::Forget) { View::Memories } else { view };
    let kept = ["q", "kind", "status"].map(|name| (name, visit.query.get(name).unwrap_or_default()));
    let name = |scope: Option<&Scope>| scope.map_or("All scopes".to_owned(), Scope::label);
    let scopes = visit.scopes.iter().take(SCOPES).map(Some);
    html! {
        details.scopes {
            summary.chooser { span.unseen { "Scope: " } bdi { (name(visit.scopes.chosen())) } }
            ul {
                @for scope in std::iter::once(None).chain(scopes) {
                    li {
                        a href=(visit.link_in(scope, view, &kept))
                            aria-current=[(scope == visit.scopes.chosen()).then_some("true")] { bdi { (name(scope)) } }
                    }
                }
            }
        }
    }
}

pub fn page(visit: &Visit, status: u16, Page { view, title, content }: Page) -> Response {
    let done = visit.query.get("done").and_then(Action::from_word);
    let body = html! {
        a.skip href="#content" { "Skip to content" }
        header {
            .bar {
                a.brand href=(visit.link(View::Overview, &[])) {
                    svg viewBox="0 0 32 32" aria-hidden="true" { path d=(HEART) {} }
                    "Keepsake"
                }
                (search_box(visit))
                (scope_menu(visit, view))
            }
            nav.views aria-label="Views" {
                @for (entry, name) in MENU {
                    a href=(visit.link(entry, &[])) aria-current=[(entry == view).then_some("page")] {
                        (name)
                        @if entry == View::Conflicts && visit.scopes.conflicts() > 0 {
                            " " span.alarm { (number(visit.scopes.conflicts())) }
                        }
                    }
                }
            }
        }
        main #content tabindex="-1" {
            @if visit.in_tab() {
                noscript { p.notice { "This frame may not submit a search. Use " code { "openclaw keepsake ui" } "." } }
            }
            @if let Some(action) = done { p.notice.good role="status" { (action.outcome()) } }
            (content)
        }
    };
    Response::html(status, visit.in_tab(), document(visit.in_tab(), title, body))
}

pub fn failure(visit: &Visit, error: &Error) -> Response {
    let title = if error.code == Code::NotFound { "Not found" } else { "That did not work" };
    let content = html! {
        section.empty { h1 { (title) } p role="alert" { (sentence(&visit.engine.screen().text(&error.message))) } }
    };
    page(visit, status_of(error), Page { view: View::Item, title, content })
}

/// A page for a request that is turned away. It shows nothing of the store.
pub fn refusal(status: u16, in_tab: bool, title: &str, advice: &str) -> Response {
    let body = html! { main { section.empty { h1 { (title) } p { (advice) } } } };
    Response::html(status, in_tab, document(in_tab, title, body))
}
