//! The axes and series of the mass figures.

use noisy_newton_plot::{Axis, Panel, Series};

use super::curves::Curves;

/// The restitutions of both experiments. Each keeps its colour and marker in every figure.
pub const RESTITUTIONS: [f64; 4] = [1.0, 0.9, 0.5, 0.1];

pub fn restitution_series(e: f64, points: impl IntoIterator<Item = [f64; 2]>) -> Series {
    let style = RESTITUTIONS.iter().position(|&known| known == e).unwrap_or(RESTITUTIONS.len());
    Series::condition(style, format!("e = {e}"), points)
}

pub fn series(curves: &Curves) -> Vec<Series> {
    let points = |(level, tally): (f64, noisy_newton_fit::Tally)| [level.exp(), tally.proportion()];
    curves.0.iter().map(|(e, levels)| restitution_series(*e, levels.iter().map(points))).collect()
}

pub fn ratio_axis(label: &str) -> Axis {
    let ticks = [(1.0 / 3.0, "1/3"), (0.5, "1/2"), (1.0, "1"), (2.0, "2"), (3.0, "3")];
    Axis::log(label, 0.25, 4.0).ticks_named(ticks)
}

pub fn accuracy_panel(title: &str) -> Panel {
    let ratios =
        Axis::log("Mass ratio, heavier / lighter", 1.15, 3.25).ticks_at([1.25, 1.5, 2.0, 3.0]);
    Panel::new(title, ratios, Axis::linear("Proportion correct", 0.4, 1.02)).guide_at_y(0.5)
}

/// Axes for choices of the initially faster object.
pub fn bias_panel(title: &str) -> Panel {
    let axes = (
        ratio_axis("Mass ratio, faster / slower"),
        Axis::probability("P(faster is judged heavier)"),
    );
    Panel::new(title, axes.0, axes.1).guide_at_y(0.5).guide_at_x(1.0)
}
