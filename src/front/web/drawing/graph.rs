//! Draws entities and what joins them: once for a wide screen and once, with fewer of them, for a phone.

use super::arrange::{Point, arrange};
use crate::{
    front::web::visit::Visit,
    memory::browse::entities::{Network, is_speaker, title},
    model::{id::Id, records::node::Node},
};
use language::text;
use maud::{Markup, html};
use std::collections::BTreeSet;

pub const DRAWN: usize = 24;

// Sizes are in the picture's own units, and were set by judgement.
/// Half the width of a letter, roughly, and half its height.
const HALF_LETTER: Point = [3.8, 8.0];
/// A node's radius grows by one with each of its first edges.
const SMALLEST_RADIUS: f64 = 8.0;
/// From the rim of a node to the middle of its label.
const LABEL_GAP: f64 = 11.0;
/// How far along an edge its name may stand, best first.
const NAME_PLACES: [f64; 5] = [0.5, 0.6, 0.4, 0.7, 0.3];
const LEAST_HEIGHT: f64 = 160.0;
const MOST_HEIGHT: f64 = 600.0;

struct Canvas {
    class: &'static str,
    most_nodes: usize,
    width: f64,
    height_per_node: f64,
}

const WIDE: Canvas = Canvas { class: "broad", most_nodes: DRAWN, width: 1080.0, height_per_node: 28.0 };
const PHONE: Canvas = Canvas { class: "narrow", most_nodes: 10, width: 380.0, height_per_node: 44.0 };

/// Room that something takes: its middle, and half its size.
struct Area(Point, Point);

impl Area {
    fn of_label([x, y]: Point, label: &str) -> Self {
        Self([x, y], [text::weight(label).min(2 * label.chars().count()) as f64 * HALF_LETTER[0], HALF_LETTER[1]])
    }

    fn meets(&self, other: &Self) -> bool {
        (0..2).all(|axis| (self.0[axis] - other.0[axis]).abs() < self.1[axis] + other.1[axis])
    }
}

/// The speaker has no name of their own, and is called after their scope.
pub fn name_of(visit: &Visit, node: &Node) -> String {
    match visit.scopes.get(node.scope).filter(|_| is_speaker(node)) {
        Some(scope) if scope.address().is_none() => "You".to_owned(),
        Some(scope) => scope.label(),
        None => title(node).to_owned(),
    }
}

/// A free place on an edge for its name. Without one, the name shows on hover.
fn place(name: &str, from: Point, to: Point, taken: &mut Vec<Area>) -> Option<Point> {
    let along = |share: f64| [0, 1].map(|axis| (from[axis] + (to[axis] - from[axis]) * share).round());
    let mut areas = NAME_PLACES.into_iter().map(|share| Area::of_label(along(share), name));
    let free = areas.find(|area| !name.is_empty() && !taken.iter().any(|other| other.meets(area)))?;
    taken.push(free);
    taken.last().map(|area| area.0)
}

fn drawing(visit: &Visit, Network { nodes, edges }: &Network, centre: Option<i64>, canvas: &Canvas) -> Markup {
    let nodes = &nodes[..nodes.len().min(canvas.most_nodes)];
    let size = [canvas.width, (LEAST_HEIGHT + canvas.height_per_node * nodes.len() as f64).min(MOST_HEIGHT)];
    let pairs: Vec<_> = edges.keys().copied().filter(|(_, to)| *to < nodes.len()).collect();
    let points: Vec<_> = arrange(nodes.len(), &pairs, size).into_iter().map(|point| point.map(f64::round)).collect();
    let radius =
        |n: usize| SMALLEST_RADIUS + pairs.iter().filter(|(from, to)| *from == n || *to == n).count().min(9) as f64;
    let label = |n: usize| text::clip(&text::one_line(&name_of(visit, &nodes[n])), 16);
    let below = |n: usize| [points[n][0], points[n][1] + radius(n) + LABEL_GAP];
    let areas = |n| [Area(points[n], [radius(n); 2]), Area::of_label(below(n), &label(n))];
    let mut taken: Vec<Area> = (0..nodes.len()).flat_map(areas).collect();
    html! {
        svg class=(canvas.class) viewBox={ "0 0 " (size[0]) " " (size[1]) } role="group" aria-label="Entity graph" {
            @for pair in &pairs {
                @let ([x1, y1], [x2, y2]) = (points[pair.0], points[pair.1]);
                line.loose[edges[pair].is_empty()] x1=(x1) y1=(y1) x2=(x2) y2=(y2) { title { (edges[pair]) } }
            }
            @for pair in &pairs {
                @let name = text::clip(&edges[pair], 20);
                @if let Some([x, y]) = place(&name, points[pair.0], points[pair.1], &mut taken) {
                    text.relation x=(x) y=(y) { (name) }
                }
            }
            @for (n, node) in nodes.iter().enumerate() {
                a class=(node.kind.word()) href=(visit.link_to(Id::Node(node.id)))
                    aria-current=[(centre == Some(node.id)).then_some("true")] {
                    title { (name_of(visit, node)) }
                    circle cx=(points[n][0]) cy=(points[n][1]) r=(radius(n)) {}
                    text x=(below(n)[0]) y=(below(n)[1]) { (label(n)) }
                }
            }
        }
    }
}

pub fn picture(visit: &Visit, network: &Network, centre: Option<i64>) -> Markup {
    let kinds: BTreeSet<_> = network.nodes.iter().take(DRAWN).map(|node| node.kind.word()).collect();
    html! {
        figure.card.graph {
            (drawing(visit, network, centre, &WIDE))
            (drawing(visit, network, centre, &PHONE))
            figcaption.meta {
                @for kind in kinds { span class={ "key " (kind) } { (kind) } }
                span { "A solid line is a stated relation; a dotted one joins two that a memory names together." }
            }
        }
    }
}
