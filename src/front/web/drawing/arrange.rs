//! Places the nodes of a graph: edges pull, nodes push. The same graph always gets the same picture.

pub type Point = [f64; 2];

const ROUNDS: usize = 300;
/// The room that a node and its label need.
const ROOM: Point = [112.0, 60.0];
/// In radians. Turning by it spreads the starting points evenly.
const GOLDEN_ANGLE: f64 = 2.399_963;

// These were set by judgement.
/// How hard every node is pulled to the middle.
const GRAVITY: f64 = 0.6;
/// Nodes that are nearer push as if this far apart, so that no force is infinite.
const LEAST_DISTANCE: f64 = 0.01;
/// Nodes that lie almost in a line are not stretched across the picture.
const LEAST_EXTENT: f64 = 0.5;
/// The share of `ROOM` that stays free at each border.
const MARGIN: f64 = 0.7;

fn difference(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

/// Fruchterman and Reingold's forces, with a pull to the middle that keeps unconnected nodes near.
fn relax(points: &mut [Point], edges: &[(usize, usize)], heat: f64) {
    let mut forces: Vec<Point> = points.iter().map(|point| point.map(|place| -GRAVITY * place)).collect();
    let mut push = |a: usize, b: usize, strength: fn(f64) -> f64| {
        let apart = difference(points[a], points[b]);
        let strength = strength(apart[0].hypot(apart[1]).max(LEAST_DISTANCE));
        for axis in 0..2 {
            forces[a][axis] += apart[axis] * strength;
            forces[b][axis] -= apart[axis] * strength;
        }
    };
    for a in 0..points.len() {
        (0..a).for_each(|b| push(a, b, |distance| distance.powi(-2)));
    }
    edges.iter().for_each(|&(a, b)| push(a, b, |distance| -distance));
    for (point, force) in points.iter_mut().zip(forces) {
        let scale = (heat / force[0].hypot(force[1])).min(1.0);
        *point = [point[0] + force[0] * scale, point[1] + force[1] * scale];
    }
}

fn fit(points: &mut [Point], size: Point) {
    for axis in 0..2 {
        let (low, high) =
            points.iter().fold((f64::MAX, f64::MIN), |(low, high), p| (low.min(p[axis]), high.max(p[axis])));
        let span = (size[axis] - ROOM[axis] * (2.0 * MARGIN)).min(points.len() as f64 * ROOM[axis]);
        for point in points.iter_mut() {
            point[axis] = size[axis] / 2.0 + (point[axis] - (low + high) / 2.0) / (high - low).max(LEAST_EXTENT) * span;
        }
    }
}

/// Moves apart the nodes whose labels would overlap.
fn separate(points: &mut [Point], size: Point) {
    for a in 0..points.len() {
        for b in 0..a {
            let apart = difference(points[a], points[b]);
            let overlap = [ROOM[0] - apart[0].abs(), ROOM[1] - apart[1].abs()];
            if overlap[0] > 0.0 && overlap[1] > 0.0 {
                let axis = usize::from(overlap[1] / ROOM[1] < overlap[0] / ROOM[0]);
                let shift = (overlap[axis] / 2.0).copysign(apart[axis]);
                points[a][axis] += shift;
                points[b][axis] -= shift;
            }
        }
    }
    for point in points {
        *point = [0, 1].map(|axis| point[axis].clamp(ROOM[axis] * MARGIN, size[axis] - ROOM[axis] * MARGIN));
    }
}

/// A point within `size` for each of `count` nodes. `edges` are pairs of their indexes.
pub fn arrange(count: usize, edges: &[(usize, usize)], size: Point) -> Vec<Point> {
    let spiral = |n: f64| [n.sqrt() * (n * GOLDEN_ANGLE).cos(), n.sqrt() * (n * GOLDEN_ANGLE).sin()];
    let mut points: Vec<Point> = (0..count).map(|n| spiral(n as f64)).collect();
    (0..ROUNDS).for_each(|round| relax(&mut points, edges, 1.0 - round as f64 / ROUNDS as f64));
    fit(&mut points, size);
    (0..ROUNDS).for_each(|_| separate(&mut points, size));
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_stay_in_the_picture_and_apart() {
        let (wide, narrow) = ([1080.0, 600.0], [380.0, 600.0]);
        for (count, size) in [(0, wide), (1, wide), (2, wide), (9, wide), (30, wide), (2, narrow), (10, narrow)] {
            let star: Vec<_> = (1..count).map(|n| (0, n)).collect();
            let all: Vec<_> = (0..count).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
            for edges in [Vec::new(), star, all] {
                let points = arrange(count, &edges, size);
                for (n, point) in points.iter().enumerate() {
                    assert!((0.0..size[0]).contains(&point[0]) && (0.0..size[1]).contains(&point[1]), "{point:?}");
                    for apart in points[..n].iter().map(|other| difference(*point, *other)) {
                        assert!(apart[0].abs() > ROOM[0] * 0.9 || apart[1].abs() > ROOM[1] * 0.9, "{count}: {apart:?}");
                    }
                }
            }
        }
    }
}
