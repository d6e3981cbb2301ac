//! Figures 1 to 3, drawn from their captions and the text.

use noisy_newton_modal::ball::World;
use noisy_newton_observer::physics::ball::Vector;
use noisy_newton_plot::{Anchor, Axis, Colour, Figure, Line, Mark, Marker, Panel, Point, Series};

use crate::drawing::{label, pixel_extent};
use crate::error::Result;
use crate::findings::Findings;
use crate::part::Context;

const SIZE: [u32; 2] = [340, 320];
const FLOOR: [Vector; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];

/// A point of the unit box, in the pixels of a panel.
pub fn seen(vector: Vector) -> Point {
    image_in_panel(World::default().camera.project(vector))
}

pub fn image_in_panel([right, up]: [f64; 2]) -> Point {
    [42.0 + 175.0 * right, 40.0 + 175.0 * up]
}

/// A panel with the box's edges, and its floor shaded.
pub fn boxed(title: &str) -> Panel {
    let raised = |[x, y, _]: Vector| [x, y, 1.0];
    let edges = (0..4).flat_map(|n| {
        [[FLOOR[n], raised(FLOOR[n])], [raised(FLOOR[n]), raised(FLOOR[(n + 1) % 4])]]
    });
    let panel = Panel::diagram(title, pixel_extent(SIZE)).with([Mark::Area(
        FLOOR.map(seen).into(),
        Colour::Pale,
        Line::Solid,
    )]);
    panel.with(edges.map(|edge| Series::line(edge.map(seen), Colour::Grey, Line::Solid)))
}

pub fn figure(id: &str, title: &str, caption: &str, panels: Vec<Panel>) -> Figure {
    Figure { panel_size: SIZE, ..Figure::new(id, title, caption, panels) }
}

fn dot(at: Point, colour: Colour) -> Mark {
    Series::line([at], colour, Line::None).marked(Marker::Circle).into()
}

pub fn run(_context: &Context, findings: &mut Findings) -> Result<()> {
    let caption = "A: velocity has a mode at the origin, one in the horizontal plane, and one that fills the space. B: position \
                   has a mode on the floor, and one that fills the box.";
    let positions = boxed("B. Position").with([
        label(seen([0.5, 0.4, 0.0]), "on the floor"),
        label(seen([0.3, 0.5, 0.55]), "in the air"),
    ]);
    findings.figure(figure(
        "figure-01",
        "Jepson et al., Figure 1. The modes of a ball in a box",
        caption,
        vec![velocities(), positions],
    ));

    let axes = ["v_{1}(t)", "v_{1}(t + dt)"].map(|name| {
        Axis::linear(format!("{name}, as a share of the top speed"), -1.0, 1.0)
            .ticks_at([-1.0, 0.0, 1.0])
    });
    let [x, y] = axes;
    let slice = Panel::new("", x, y).with([
        Mark::Area(
            vec![[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]],
            Colour::Pale,
            Line::None,
        ),
        Series::line([[-1.0, -1.0], [1.0, 1.0]], Colour::Blue, Line::Solid)
            .labelled("Smooth motion")
            .into(),
        Series::line([[0.0, 0.0]], Colour::Vermilion, Line::None)
            .marked(Marker::Square)
            .labelled("At rest")
            .into(),
        Mark::Text([-0.85, 0.6], "collisions".into(), Anchor::Left),
        Mark::Text([0.85, -0.6], "collisions".into(), Anchor::Right),
    ]);
    let caption = "One component of the velocity at two successive times. Rest is a point, smooth motion a line, and collisions fill the plane.";
    findings.figure(Figure {
        panel_size: [400, 390],
        ..Figure::new(
            "figure-02",
            "Jepson et al., Figure 2. Modes over two frames",
            caption,
            vec![slice],
        )
    });

    let paths: [(&str, [Vector; 3]); 3] = [
        ("X", [[0.2, 0.45, 0.85], [0.55, 1.0, 0.65], [0.6, 0.45, 0.55]]),
        ("Y", [[0.05, 0.35, 0.45], [0.22, 0.35, 0.0], [0.42, 0.35, 0.4]]),
        ("Z", [[0.55, 0.2, 0.0], [0.72, 0.4, 0.0], [0.89, 0.6, 0.0]]),
    ];
    let marks = paths.into_iter().flat_map(|(name, path)| {
        let [from, at, to] = path.map(seen);
        [
            Series::line([from, at], Colour::Black, Line::Solid).into(),
            Mark::Arrow(at, to, Line::Solid),
            dot(at, Colour::Vermilion),
            label([at[0] + 11.0, at[1] - 7.0], name),
        ]
    });
    let caption = "The image velocity jumps at X and Y, which is a key feature for a collision. At Z it is smooth, and the image \
                   cannot tell rolling from flight.";
    findings.figure(figure(
        "figure-03",
        "Jepson et al., Figure 3. Three trajectories",
        caption,
        vec![boxed("").with(marks)],
    ));
    Ok(())
}

fn velocities() -> Panel {
    let at = |[x, y, z]: Vector| seen([x + 0.5, y + 0.5, z + 0.25]);
    let plane = FLOOR.map(|[x, y, _]| at([x - 0.5, y - 0.5, 0.0]));
    let axes =
        [([0.7, 0.0, 0.0], "v_{1}"), ([0.0, 0.85, 0.0], "v_{2}"), ([0.0, 0.0, 0.85], "v_{3}")];
    let axes = axes.into_iter().flat_map(|(end, name)| {
        [Mark::Arrow(at([0.0; 3]), at(end), Line::Solid), label(at(end.map(|x| 1.12 * x)), name)]
    });
    let names = [
        ([-0.02, -0.17, 0.0], "at rest"),
        ([-0.27, 0.15, 0.0], "rolling"),
        ([-0.33, 0.0, 0.55], "flight"),
    ]
    .map(|(place, name)| label(at(place), name));
    Panel::diagram("A. Velocity", pixel_extent(SIZE))
        .with([Mark::Area(plane.into(), Colour::Pale, Line::None)])
        .with(axes)
        .with(names)
        .with([dot(at([0.0; 3]), Colour::Vermilion)])
}
