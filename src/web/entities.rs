//! People, places and things: those named most, or one entity's neighbours.

use super::{
    frame::Page,
    graph::{DRAWN, Edges, picture},
    parts::{empty, entries, heading, number},
    visit::{View, Visit},
};
use crate::{
    Error, Result,
    catalog::graph::Walk,
    id::Id,
    scope::Scope,
    store::{Db, items::Item, nodes::Node},
    text,
};
use maud::{Markup, html};

const LISTED: usize = 200;

async fn edges_among(db: Db<'_>, nodes: &[Node]) -> Result<Edges> {
    let mut edges = Edges::new();
    for (from, node) in nodes.iter().enumerate() {
        for (other, relation) in db.neighbours(node).await? {
            let Some(to) = nodes.iter().position(|node| Id::Node(node.id) == other).filter(|to| *to != from) else {
                continue;
            };
            let name = edges.entry((from.min(to), from.max(to))).or_default();
            if name.is_empty() {
                *name = relation.trim_start_matches("tie:").replace('_', " ");
            }
        }
    }
    Ok(edges)
}

async fn most_named(db: Db<'_>, visit: &Visit<'_>) -> Result<Markup> {
    let named = db.most_named(&visit.shown(), LISTED).await?;
    let nodes: Vec<Node> = named.iter().take(DRAWN).map(|(node, _)| node.clone()).collect();
    Ok(html! {
        (heading("Entities", "The people, places and things that are named most. Choose one to see its memories."))
        @if nodes.is_empty() {
            (empty("No entities yet", "They appear as memories name people, places and organisations."))
        } @else {
            .stack {
                (picture(visit, &nodes, &edges_among(db, &nodes).await?, None))
                nav.chips aria-label="Entities" {
                    @for (node, links) in &named {
                        @let scope = visit.scope(node.scope).map(Scope::label);
                        a.chip href=(visit.link_to(Id::Node(node.id))) title=[scope] {
                            bdi { (text::clip(&node.name, 40)) } " " span { (number(*links)) }
                        }
                    }
                }
            }
        }
    })
}

async fn around(db: Db<'_>, visit: &Visit<'_>, id: &str) -> Result<Markup> {
    let row = Id::parse(id).and_then(Id::node).unwrap_or_default();
    let root = db.entity(&visit.everywhere(), row).await?.ok_or_else(|| Error::no_such("entity", id))?;
    let graph =
        Walk { scopes: &[root.scope], own_sessions: &[], depth: 1, breadth: DRAWN }.from(db, root.clone()).await?;
    let nodes: Vec<Node> = graph.entities.into_iter().map(|(node, _)| node).collect();
    Ok(html! {
        hgroup {
            h1 { bdi { (root.name) } }
            p { (root.kind.word()) @if let Some(scope) = visit.scope(root.scope) { " · " bdi { (scope.label()) } } }
        }
        .stack {
            @if nodes.len() > 1 { (picture(visit, &nodes, &edges_among(db, &nodes).await?, Some(root.id))) }
            section.card {
                h2 { "Memories that name it" }
                @if graph.memories.is_empty() { p.quiet { "None that is current." } }
                (entries(visit, graph.memories.into_iter().map(|(memory, ..)| Item::Memory(memory))))
                @if graph.truncated {
                    @let search = visit.link(View::Search, &[("q", &root.name)]);
                    p.quiet { "These are the newest. " a href=(search) { "Search for more." } }
                }
            }
        }
    })
}

pub async fn show(visit: &Visit<'_>) -> Result<Page> {
    let read = async |db: Db<'_>| match visit.query.get("id") {
        Some(id) => around(db, visit, id).await,
        None => most_named(db, visit).await,
    };
    Ok(Page { view: View::Entities, title: "Entities", content: visit.engine.store.read(read).await? })
}
