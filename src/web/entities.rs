//! The graph of people, places and things: those named most, or one entity's neighbours.

use super::{
    arrange::arrange,
    frame::Page,
    parts::{empty, entries, heading, number},
    visit::{View, Visit},
};
use crate::{
    Error, Result,
    catalog::graph::Walk,
    id::Id,
    store::{Db, items::Item, nodes::Node},
    text,
};
use maud::{Markup, html};
use std::collections::{BTreeMap, BTreeSet};

const DRAWN: usize = 30;
const LISTED: usize = 200;
const WIDTH: f64 = 1080.0;
/// With more edges than this, their names would hide the picture, and are shown on hover.
const NAMED_EDGES: usize = 24;

/// For pairs of indexes into the nodes, the relation between them. It is empty if a memory merely names both.
type Edges = BTreeMap<(usize, usize), String>;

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

fn picture(visit: &Visit, nodes: &[Node], edges: &Edges, centre: Option<i64>) -> Markup {
    let height = (200.0 + 24.0 * nodes.len() as f64).min(600.0);
    let points = arrange(nodes.len(), &edges.keys().copied().collect::<Vec<_>>(), [WIDTH, height]);
    let points: Vec<_> = points.into_iter().map(|point| point.map(f64::round)).collect();
    let kinds: BTreeSet<_> = nodes.iter().map(|node| node.kind.word()).collect();
    html! {
        figure.card.graph {
            .scrolls { svg viewBox={ "0 0 " (WIDTH) " " (height) } role="group" aria-label="Entity graph" {
                @for (&(from, to), name) in edges {
                    @let ([x1, y1], [x2, y2]) = (points[from], points[to]);
                    line.loose[name.is_empty()] x1=(x1) y1=(y1) x2=(x2) y2=(y2) { title { (name) } }
                    @if !name.is_empty() && edges.len() <= NAMED_EDGES {
                        text.relation x=((x1 + x2) / 2.0) y=((y1 + y2) / 2.0 + 4.0) { (text::clip(name, 20)) }
                    }
                }
                @for (n, (node, [x, y])) in nodes.iter().zip(&points).enumerate() {
                    @let radius = 8 + edges.keys().filter(|(from, to)| *from == n || *to == n).count().min(9);
                    a class=(node.kind.word()) href=(visit.link_to(Id::Node(node.id)))
                        aria-current=[(centre == Some(node.id)).then_some("true")] {
                        title { (node.name) }
                        circle cx=(x) cy=(y) r=(radius) {}
                        text x=(x) y=(y + radius as f64 + 17.0) { (text::clip(&text::one_line(&node.name), 18)) }
                    }
                }
            } }
            figcaption.meta {
                @for kind in kinds { span class={ "key " (kind) } { (kind) } }
                span { "A solid line is a stated relation; a dotted one joins two that a memory names together." }
            }
        }
    }
}

async fn most_named(db: Db<'_>, visit: &Visit<'_>) -> Result<Markup> {
    let named = db.most_named(&visit.shown(), LISTED).await?;
    let nodes: Vec<Node> = named.iter().take(DRAWN).map(|(node, _)| node.clone()).collect();
    Ok(html! {
        (heading("Entities", "The people, places and things that are named most. Choose one to see what is known of it."))
        @if nodes.is_empty() {
            (empty("No entities yet", "They appear as memories name people, places and organisations."))
        } @else {
            .stack {
                (picture(visit, &nodes, &edges_among(db, &nodes).await?, None))
                nav.chips aria-label="Entities" {
                    @for (node, links) in &named {
                        a.chip href=(visit.link_to(Id::Node(node.id))) { bdi { (text::clip(&node.name, 40)) } " " span { (number(*links)) } }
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
                    p.quiet { "These are the newest. " a href=(visit.link(View::Search, &[("q", &root.name)])) { "Search for more." } }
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
