//! Draws entities and what joins them: once for a wide screen and once, with fewer of them, for a phone.

use super::{
    arrange::{Point, arrange},
    visit::Visit,
};
use crate::{id::Id, store::nodes::Node, text};
use maud::{Markup, html};
use std::collections::{BTreeMap, BTreeSet};

pub const DRAWN: usize = 30;
const DRAWN_ON_PHONE: usize = 10;
/// Half the width of a letter, roughly.
const HALF_LETTER: f64 = 3.8;

/// For pairs of indexes into the nodes, the relation between them. It is empty if a memory merely names both.
pub type Edges = BTreeMap<(usize, usize), String>;

/// Room that something takes: its middle, and half its size.
struct Area(Point, Point);

impl Area {
    fn of_label([x, y]: Point, label: &str) -> Self {
        Self([x, y], [text::weight(label).min(2 * label.chars().count()) as f64 * HALF_LETTER, 8.0])
    }

    fn meets(&self, other: &Self) -> bool {
        (0..2).all(|axis| (self.0[axis] - other.0[axis]).abs() < self.1[axis] + other.1[axis])
    }
}

/// A free place on an edge for its name. Without one, the name shows on hover.
fn place(name: &str, from: Point, to: Point, taken: &mut Vec<Area>) -> Option<Point> {
    let along = |share: f64| [0, 1].map(|axis| (from[axis] + (to[axis] - from[axis]) * share).round());
    let mut areas = [0.5, 0.6, 0.4, 0.7, 0.3].into_iter().map(|share| Area::of_label(along(share), name));
    let free = areas.find(|area| !name.is_empty() && !taken.iter().any(|other| other.meets(area)))?;
    taken.push(free);
    taken.last().map(|area| area.0)
}

fn drawing(visit: &Visit, nodes: &[Node], edges: &Edges, centre: Option<i64>, class: &str, size: Point) -> Markup {
    let pairs: Vec<_> = edges.keys().copied().filter(|(_, to)| *to < nodes.len()).collect();
    let points: Vec<_> = arrange(nodes.len(), &pairs, size).into_iter().map(|point| point.map(f64::round)).collect();
    let radius = |n: usize| 8.0 + pairs.iter().filter(|(from, to)| *from == n || *to == n).count().min(9) as f64;
    let label = |n: usize| text::clip(&text::one_line(&nodes[n].name), 16);
    let below = |n: usize| [points[n][0], points[n][1] + radius(n) + 11.0];
    let areas = |n| [Area(points[n], [radius(n); 2]), Area::of_label(below(n), &label(n))];
    let mut taken: Vec<Area> = (0..nodes.len()).flat_map(areas).collect();
    html! {
        svg class=(class) viewBox={ "0 0 " (size[0]) " " (size[1]) } role="group" aria-label="Entity graph" {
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
                    title { (node.name) }
                    circle cx=(points[n][0]) cy=(points[n][1]) r=(radius(n)) {}
                    text x=(below(n)[0]) y=(below(n)[1]) { (label(n)) }
                }
            }
        }
    }
}

/// `nodes` come most important first.
pub fn picture(visit: &Visit, nodes: &[Node], edges: &Edges, centre: Option<i64>) -> Markup {
    let height = |count: usize, each: f64| (160.0 + each * count as f64).min(600.0);
    let (many, few) = (&nodes[..nodes.len().min(DRAWN)], &nodes[..nodes.len().min(DRAWN_ON_PHONE)]);
    let kinds: BTreeSet<_> = many.iter().map(|node| node.kind.word()).collect();
    html! {
        figure.card.graph {
            (drawing(visit, many, edges, centre, "broad", [1080.0, height(many.len(), 28.0)]))
            (drawing(visit, few, edges, centre, "narrow", [380.0, height(few.len(), 44.0)]))
            figcaption.meta {
                @for kind in kinds { span class={ "key " (kind) } { (kind) } }
                span { "A solid line is a stated relation; a dotted one joins two that a memory names together." }
            }
        }
    }
}
