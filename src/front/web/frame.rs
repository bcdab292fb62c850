//! What surrounds every view: the document, the search box, the menus and the error pages.

use super::{
    forms::{asking, hidden},
    http::{Response, STYLE, TAB_SCRIPT, status_of},
    notice::Done,
    parts::{number, sentence},
    visit::{View, Visit},
};
use crate::{Code, Error, model::scope::Scope};
use maud::{DOCTYPE, Markup, PreEscaped, html};

const MENU: [(View, &str); 9] = [
    (View::Overview, "Overview"),
    (View::Memories, "Memories"),
    (View::Conversations, "Conversations"),
    (View::People, "People"),
    (View::Agenda, "Agenda"),
    (View::Conflicts, "Conflicts"),
    (View::Trial, "Try a prompt"),
    (View::Injections, "Injections"),
    (View::Totals, "Totals"),
];
/// The menu lists this many scopes. With more, it has a filter.
const SCOPES: usize = 20;
const HEART: &str = "M16 28C7 21 3 16.5 3 11.5a7 7 0 0 1 13-3.6 7 7 0 0 1 13 3.6C29 16.5 25 21 16 28Z";

pub struct Page {
    pub view: View,
    /// Never stored text, as browsers keep titles in their history.
    pub title: &'static str,
    pub content: Markup,
    /// What has just been done, if the address does not say.
    pub done: Option<Done>,
}

impl Page {
    pub fn new(view: View, title: &'static str, content: Markup) -> Self {
        Self { view, title, content, done: None }
    }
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

fn search_box(visit: &Visit, view: View) -> Markup {
    html! {
        form.search role="search" {
            (hidden(visit.fields(visit.scopes.chosen(), View::Search)))
            input type="search" name="q" value=[visit.query.get("q").filter(|_| view == View::Search)]
                placeholder="Words or a question" aria-label="Search" autocomplete="off" dir="auto";
            button { "Search" }
        }
    }
}

/// Finds scopes by their name. Each then leads to `view`.
pub fn scope_filter(visit: &Visit, view: View, name: &str) -> Markup {
    let controls = html! {
        (hidden([("for", view.word())]))
        input name="name" value=(name) aria-label="Filter scopes" placeholder="Channel or id" autocomplete="off";
        button { "Find" }
    };
    asking(visit, View::Scopes, "row", controls)
}

fn scope_menu(visit: &Visit, view: View) -> Markup {
    let view = match view {
        View::Item | View::Forget => View::Memories,
        View::Scopes => View::Overview,
        view => view,
    };
    let kept =
        ["q", "kind", "status", "from", "to", "prompt"].map(|name| (name, visit.query.get(name).unwrap_or_default()));
    let name = |scope: Option<&Scope>| scope.map_or("All scopes".to_owned(), Scope::label);
    let (scopes, count) = (visit.scopes.iter().take(SCOPES).map(Some), visit.scopes.iter().count());
    html! {
        details.scopes {
            summary.chooser { span.unseen { "Scope: " } bdi { (name(visit.scopes.chosen())) } }
            .menu {
                @if count > SCOPES {
                    (scope_filter(visit, view, ""))
                    p.quiet { (SCOPES) " of " (number(count as i64)) " scopes. Find any other by its name." }
                }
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
}

pub fn page(visit: &Visit, status: u16, Page { view, title, content, done }: Page) -> Response {
    let done = done.or(visit.query.get("done").and_then(Done::from_word));
    let section = if view == View::Messages { View::Conversations } else { view };
    let body = html! {
        a.skip href="#content" { "Skip to content" }
        header {
            .bar {
                a.brand href=(visit.link(View::Overview, &[])) {
                    svg viewBox="0 0 32 32" aria-hidden="true" { path d=(HEART) {} }
                    "Keepsake"
                }
                (search_box(visit, view))
                (scope_menu(visit, view))
            }
            nav.views aria-label="Views" {
                @for (entry, name) in MENU {
                    a href=(visit.link(entry, &[])) aria-current=[(entry == section).then_some("page")] {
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
                noscript { p.notice { "This frame may not send a form. Use " code { "openclaw keepsake ui" } "." } }
            }
            @if let Some(done) = done { p.notice.good role="status" { (done.sentence()) } }
            (content)
        }
    };
    Response::html(status, visit.in_tab(), document(visit.in_tab(), title, body))
}

pub fn alert(visit: &Visit, error: &Error) -> Markup {
    html! { p.notice.bad role="alert" { (sentence(&visit.engine.screen().text(&error.message))) } }
}

/// `typed` keeps what was typed.
pub fn failure(visit: &Visit, error: &Error, typed: Markup) -> Response {
    let title = if error.code == Code::NotFound { "Not found" } else { "That did not work" };
    let content = html! {
        .stack {
            h1 { (title) }
            (alert(visit, error))
            (typed)
            @if error.code == Code::NotFound { p { "It may have been forgotten." } }
            p { a href=(visit.link(View::Overview, &[])) { "Go to the overview" } }
        }
    };
    page(visit, status_of(error), Page::new(View::Item, title, content))
}

/// A page for a request that is turned away. It shows nothing of the store.
pub fn refusal(status: u16, in_tab: bool, title: &str, advice: &str) -> Response {
    let body = html! { main { section.empty { h1 { (title) } p { (advice) } } } };
    Response::html(status, in_tab, document(in_tab, title, body))
}
