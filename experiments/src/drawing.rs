//! Shapes that the papers' diagrams share.

use noisy_newton_plot::{Anchor, Colour, Figure, Line, Mark, Panel, Point};

/// The distance from a node's centre at which its arrows end, in pixels.
const NODE_CLEARANCE: f64 = 20.5;

/// The size of a diagram whose units are pixels, in a panel of `panel_size`.
pub fn pixel_extent([width, height]: [u32; 2]) -> Point {
    [f64::from(width) - 24.0, f64::from(height) - 40.0]
}

/// A figure of one diagram, whose units are pixels.
pub fn diagram(
    id: &str,
    title: &str,
    caption: &str,
    panel_size: [u32; 2],
    marks: Vec<Mark>,
) -> Figure {
    Figure {
        panel_size,
        ..Figure::new(
            id,
            title,
            caption,
            vec![Panel::diagram("", pixel_extent(panel_size)).with(marks)],
        )
    }
}

/// The name of a row of a diagram, at its left edge.
pub fn stage(y: f64, name: &str) -> Mark {
    Mark::Text([4.0, y], name.into(), Anchor::Left)
}

pub fn label(at: Point, text: &str) -> Mark {
    Mark::Text(at, text.into(), Anchor::Centre)
}

/// A square of side 30 whose centre is at `[x, y]`.
pub fn block([x, y]: Point, colour: Colour) -> Mark {
    let corners = [[-15.0, -15.0], [15.0, -15.0], [15.0, 15.0], [-15.0, 15.0]];
    Mark::Area(corners.map(|[dx, dy]| [x + dx, y + dy]).into(), colour, Line::Solid)
}

/// A labelled arrow of signed `length`, centred above the block at `[x, y]`.
pub fn velocity([x, y]: Point, length: f64, name: &str) -> [Mark; 2] {
    [
        Mark::Arrow([x - length / 2.0, y + 23.0], [x + length / 2.0, y + 23.0], Line::Solid),
        label([x, y + 36.0], name),
    ]
}

/// An arrow between the rims of two nodes.
pub fn edge(from: Point, to: Point, line: Line) -> Mark {
    let share = NODE_CLEARANCE / (to[0] - from[0]).hypot(to[1] - from[1]);
    let along = |share: f64| [0, 1].map(|n| from[n] + share * (to[n] - from[n]));
    Mark::Arrow(along(share), along(1.0 - share), line)
}

/// A dashed arrow with two heads between the rims of two nodes: a constraint, not a cause.
pub fn constraint(a: Point, b: Point) -> [Mark; 2] {
    let middle = [0, 1].map(|n| (a[n] + b[n]) / 2.0);
    [a, b].map(|end| match edge(middle, end, Line::Dashed) {
        Mark::Arrow(_, tip, line) => Mark::Arrow(middle, tip, line),
        other => other,
    })
}
