//! People, projects, places and things: those of one scope, those with some name, and all about one.

use crate::{
    Error, Result,
    front::web::{
        drawing::graph::{DRAWN, name_of, picture},
        entries::list_of,
        forms::asking,
        frame::Page,
        parts::{card, empty, heading, scope_name, whom},
        visit::{View, Visit},
    },
    memory::browse::{
        entities::{Group, Named, Subject, is_speaker},
        pages::{Filter, Listed, Paging},
    },
    model::{id::Id, limits, records::node::Class},
};
use language::claim::EntityKind;
use maud::{Markup, html};

/// How many of each kind are listed beside the others, and on a page of their own.
const OF_EACH: usize = 40;
const PAGE: usize = 200;
/// How many facts, past facts and mentions an entity's page has.
const ITEMS: usize = 10;
const KINDS: [(EntityKind, &str); 6] = [
    (EntityKind::Person, "People"),
    (EntityKind::Project, "Projects"),
    (EntityKind::Organization, "Organisations"),
    (EntityKind::Place, "Places"),
    (EntityKind::Concept, "Concepts"),
    (EntityKind::Other, "Other things"),
];

fn names(visit: &Visit, listed: &[Named], with_scope: bool) -> Markup {
    html! {
        ul.chips {
            @for Named { node, roles, .. } in listed {
                li {
                    a.chip href=(visit.link_to(Id::Node(node.id))) {
                        bdi { (name_of(visit, node)) }
                        @if let Some(role) = roles.first() { " " span { bdi { (role) } } }
                        @if with_scope { " " span { (scope_name(visit, node.scope)) } }
                    }
                }
            }
        }
    }
}

async fn found(visit: &Visit<'_>, letters: &str) -> Result<Markup> {
    limits::LABEL.check(letters.chars().count())?;
    let listed = visit.engine.browse().people_called(&visit.scopes, letters, PAGE).await?;
    Ok(html! {
        @if listed.is_empty() {
            (empty("Nobody and nothing has that name", "Try fewer letters, or search for the word in what was said."))
            p.pager { a.button href=(visit.link(View::Search, &[("q", letters)])) { "Search all messages" } }
        } @else {
            (card("Found", None, names(visit, &listed, true)))
        }
    })
}

async fn by_kind(visit: &Visit<'_>) -> Result<Markup> {
    let (browse, scope) = (visit.engine.browse(), visit.scopes.person());
    let read_kind = |word| EntityKind::from_word(word).ok_or_else(|| Error::input("there is no such kind of entity"));
    let only = visit.query.get("sort").map(read_kind).transpose()?;
    let skipped =
        visit.query.get("skip").map_or(Ok(0), str::parse::<u32>).map_err(|_| Error::input("`skip` is a number"))?;
    let kinds =
        Vec::from_iter(KINDS.iter().map(|(kind, _)| *kind).filter(|kind| only.is_none_or(|only| only == *kind)));
    let groups = browse.people(&scope, &kinds, if only.is_some() { PAGE } else { OF_EACH }, skipped as usize).await?;
    let network = if only.is_none() { browse.network(&scope, DRAWN).await? } else { Default::default() };
    let group = |Group { kind, listed, has_more }: &Group| {
        let skip = only.map(|_| (skipped as usize + PAGE).to_string()).unwrap_or_default();
        let more = has_more.then(|| ("More", visit.link(View::People, &[("sort", kind.word()), ("skip", &skip)])));
        card(
            KINDS.iter().find(|(own, _)| own == kind).map_or("", |(_, title)| title),
            more,
            names(visit, listed, false),
        )
    };
    Ok(html! {
        @if groups.is_empty() {
            (empty("Nobody yet", "Tell your agent of somebody, as in “My sister Ines lives in Porto”, or choose another scope."))
        }
        .pair[only.is_none()] { @for one in &groups { (group(one)) } }
        @if !network.edges.is_empty() { (picture(visit, &network, None)) }
    })
}

pub async fn all(visit: &Visit<'_>) -> Result<Page> {
    let letters = visit.query.get("name").unwrap_or_default().trim();
    let listed = if letters.is_empty() { by_kind(visit).await? } else { found(visit, letters).await? };
    let lead = match (letters, visit.scopes.chosen()) {
        ("", _) => format!("Those spoken of by {}, in the order of their names.", whom(&visit.scopes.person())),
        (_, Some(scope)) => format!("Those in {}, in the order of their names.", scope.label()),
        (_, None) => "Those in all scopes, in the order of their names.".to_owned(),
    };
    let controls = html! {
        label.grow { span { "Name, nickname or role" } input name="name" value=(letters) autocomplete="off" dir="auto"; }
        button { "Find" }
    };
    let content = html! {
        (heading("People and projects", &lead))
        .stack { (asking(visit, View::People, "row filter", controls)) (listed) }
    };
    Ok(Page::new(View::People, "People and projects", content))
}

async fn items(visit: &Visit<'_>, subject: &Subject, listed: Listed) -> Result<Markup> {
    let (title, view, status, none) = match listed {
        Listed::Current => ("Current facts", View::Memories, "", "None. What was said of it is under Mentions."),
        Listed::Past => ("History", View::Memories, "past", "Nothing about it has changed."),
        Listed::Messages => ("Mentions", View::Messages, "", "No message names it."),
    };
    let filter = Filter { about: Some(subject.clone()), ..Filter::all(listed) };
    let page = visit.engine.browse().items(&visit.scopes, &filter, Paging::first(ITEMS)).await?;
    let link = visit.link(view, &[("about", &Id::Node(subject.node.id).to_string()), ("status", status)]);
    let content = html! { @if page.rows.is_empty() { p.quiet { (none) } } (list_of(visit, &page.rows).await?) };
    Ok(card(title, page.next.map(|_| ("Show all", link)), content))
}

pub async fn one(visit: &Visit<'_>, id: &str) -> Result<Page> {
    let subject = visit.engine.browse().subject(&visit.scopes, id).await?;
    let (node, name) = (&subject.node, name_of(visit, &subject.node));
    let (named, network) = visit.engine.browse().neighbourhood(node, DRAWN).await?;
    let (roles, other_names) = named.map(|named| (named.roles, named.other_names)).unwrap_or_default();
    let content = html! {
        hgroup {
            h1 { bdi { (name) } }
            p.meta {
                span class={ "tag " (node.kind.word()) } { (node.kind.word()) }
                @for role in roles { bdi { (role) } }
                @if !other_names.is_empty() { span { "also called " bdi { (other_names.join(", ")) } } }
                (scope_name(visit, node.scope))
            }
            @if let Some(description) = &node.detail.0.description { p dir="auto" { (description) } }
        }
        .stack {
            .pair {
                .stack { (items(visit, &subject, Listed::Current).await?) (items(visit, &subject, Listed::Past).await?) }
                (items(visit, &subject, Listed::Messages).await?)
            }
            @if !network.edges.is_empty() { (picture(visit, &network, Some(node.id))) }
            @if node.class == Class::Entity && !is_speaker(node) {
                p {
                    a.button.danger href=(visit.link(View::Forget, &[("id", id), ("back", &visit.back)])) {
                        "Forget all that was said of it…"
                    }
                }
            }
        }
    };
    Ok(Page::new(View::People, "People and projects", content))
}
