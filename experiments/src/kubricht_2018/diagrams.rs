//! The paper's diagrams: three manipulations of a launch, and three backgrounds.

use noisy_newton_plot::{Colour, Figure, Line, Mark, Panel, Point, Series};

use crate::drawing::{label, pixel_extent, velocity};
use crate::error::Result;
use crate::findings::Findings;
use crate::part::Context;

pub fn run(_context: &Context, findings: &mut Findings) -> Result<()> {
    let caption = "Time runs downward. A: a stops short of b. B: b waits before it moves. C: b leaves more slowly (1) or \
                   faster (2) than a arrived. The first two weaken the impression of launching, and outcome 2 looks less causal than outcome 1.";
    let panels = [
        ("A. Gap", launch(24.0, false, &[(44.0, "v_{b}")])),
        ("B. Delay", launch(0.0, true, &[(44.0, "v_{b}")])),
        ("C. Speed ratio", launch(0.0, false, &[(24.0, "1"), (70.0, "2")])),
    ];
    findings.figure(figure(
        "figure-01",
        "Kubricht & Lu, Figure 1. Three manipulations of a launch",
        caption,
        [290, 300],
        panels,
    ));
    let caption = "Object a moves toward b, which is at rest on the screen, while the grid behind them moves at 2 cm/s or rests.";
    let panels =
        [("A. Leftward", grid(-1.0)), ("B. At rest", grid(0.0)), ("C. Rightward", grid(1.0))];
    findings.figure(figure(
        "figure-02",
        "Kubricht & Lu, Figure 2. The three backgrounds",
        caption,
        [290, 210],
        panels,
    ));
    Ok(())
}

fn figure(
    id: &str,
    title: &str,
    caption: &str,
    panel_size: [u32; 2],
    panels: [(&str, Vec<Mark>); 3],
) -> Figure {
    let panels =
        panels.map(|(title, marks)| Panel::diagram(title, pixel_extent(panel_size)).with(marks));
    Figure { panel_size, ..Figure::new(id, title, caption, panels.into()) }
}

fn discs([a, b]: [f64; 2], y: f64) -> [Mark; 2] {
    [Mark::Node([a, y], "a".into(), Colour::Pale), Mark::Node([b, y], "b".into(), Colour::White)]
}

/// A launch at three times, with an arrow for each way in which b may leave.
fn launch(gap: f64, waits: bool, outcomes: &[(f64, &str)]) -> Vec<Mark> {
    let (stop, start) = (112.0 - gap, 150.0);
    let mut marks: Vec<Mark> =
        [discs([36.0, start], 210.0), discs([stop, start], 125.0), discs([stop, 215.0], 25.0)]
            .concat();
    marks.extend(velocity([36.0, 213.0], 44.0, "u_{a}"));
    if gap > 0.0 || waits {
        marks.push(label([(stop + start) / 2.0, 156.0], if waits { "pause" } else { "gap" }));
    }
    for (row, &(length, name)) in outcomes.iter().enumerate() {
        marks.extend(velocity([215.0, 28.0 + 28.0 * row as f64], length, name));
    }
    marks
}

fn grid(direction: f64) -> Vec<Mark> {
    let line =
        |column: u8| -> [Point; 2] { [42.0, 165.0].map(|y| [14.0 + 34.0 * f64::from(column), y]) };
    let mut marks: Vec<Mark> =
        (0..8).map(|column| Series::line(line(column), Colour::Grey, Line::Solid).into()).collect();
    marks.extend(discs([65.0, 167.0], 95.0).into_iter().chain(velocity(
        [65.0, 98.0],
        44.0,
        "u_{a}",
    )));
    marks.extend((direction != 0.0).then_some({
        Mark::Arrow(
            [133.0 - 30.0 * direction, 28.0],
            [133.0 + 30.0 * direction, 28.0],
            Line::Dashed,
        )
    }));
    marks.push(label(
        [133.0, 10.0],
        if direction == 0.0 { "background rests" } else { "background moves" },
    ));
    marks
}
