//! Kubricht & Lu (2018): "Physical and causal judgments for object collisions depend on relative motion".

mod causality;
mod causality_people;
mod cells;
mod diagrams;
mod mass;
mod mass_people;

use noisy_newton_fit::stats::Correlation;
use noisy_newton_observer::{Model, Task};
use noisy_newton_plot::{Colour, Line, Series};

use crate::ReproduceError;
use crate::error::Result;
use crate::findings::{Findings, listed, published_value};
use crate::part::Part;

pub const PARTS: &[Part] = &[
    Part { id: "kubricht-2018/diagrams", figures: &["figure-01", "figure-02"], run: diagrams::run },
    Part { id: "kubricht-2018/mass", figures: &["figure-03"], run: mass::run },
    Part { id: "kubricht-2018/mass-people", figures: &[], run: mass_people::run },
    Part {
        id: "kubricht-2018/causality",
        figures: &["figure-04", "thresholds"],
        run: causality::run,
    },
    Part { id: "kubricht-2018/causality-people", figures: &[], run: causality_people::run },
];

/// The background's velocities in cm/s, and their names.
pub const BACKGROUNDS: [f64; 3] = [-2.0, 0.0, 2.0];
pub const DIRECTIONS: [&str; 3] = ["leftward", "rest", "rightward"];

/// Noisy Newton with the paper's parameters, in the absolute and the relative frame.
pub fn models(task: Task) -> Result<[Model; 2]> {
    let in_frame = |frame: &str| {
        let model = noisy_newton_models::parse("noisy-newton")?.with("frame", frame);
        Ok::<_, ReproduceError>(
            noisy_newton_models::with_preset(&model, "kubricht-2018", task)
                .transpose()?
                .unwrap_or(model),
        )
    };
    Ok([in_frame("absolute")?, in_frame("relative")?])
}

/// Noisy Newton with free parameters, in each frame.
fn frames(settings: &str) -> Result<Vec<Model>> {
    let variant = |frame| {
        noisy_newton_models::parse(&format!("{frame}=noisy-newton[frame={frame}{settings}]"))
    };
    Ok(["absolute", "relative", "weighted"]
        .into_iter()
        .map(variant)
        .collect::<std::result::Result<_, _>>()?)
}

fn background_series(background: usize, points: impl IntoIterator<Item = [f64; 2]>) -> Series {
    Series::condition(background, format!("Background: {}", DIRECTIONS[background]), points)
}

fn absolute_series(points: impl IntoIterator<Item = [f64; 2]>) -> Series {
    Series::line(points, Colour::Black, Line::Dashed).labelled("Absolute motion")
}

/// Checks the printed intervals of r² against the printed r², by Fisher's z over `pairs` points.
fn printed_intervals(findings: &mut Findings, people_part: &str, pairs: usize) -> Result<()> {
    for frame in ["absolute", "relative"] {
        let id = format!("kubricht-2018/{people_part}/fit-{frame}");
        let (square, rounding) = (
            published_value(&id)?,
            noisy_newton_data::find(&id).map_or(0.0, |published| published.rounding()),
        );
        let interval = |square: f64| Correlation { r: square.sqrt(), pairs }.interval_of_square();
        for (end, name) in ["lower", "upper"].into_iter().enumerate() {
            let leeway = (interval(square + rounding)[end] - interval(square)[end]).abs();
            let entry = findings.number(&format!("{frame}-{name}"), interval(square)[end], leeway);
            entry.note(format!(
                "From the printed r² of {} over {pairs} points, by Fisher's z.",
                listed([square])
            ));
            if noisy_newton_data::find(&id)
                .is_some_and(|published| published.degrees_of_freedom() != [pairs as f64 - 2.0])
            {
                entry.note("The printed degrees of freedom imply more points, but the interval is as wide as for these.");
            }
            entry.if_differs("The paper does not give its method; an interval from the noncentral F distribution, or a bootstrap, would differ a little from ours.");
        }
    }
    Ok(())
}
