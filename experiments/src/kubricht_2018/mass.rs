//! Experiment 1: mass judgments on a moving background. Figure 3.

use noisy_newton_fit::Tally;
use noisy_newton_fit::psychometric::Levels;
use noisy_newton_observer::Task;
use noisy_newton_plot::{Axis, Figure, Line, Panel};
use noisy_newton_tables::{Cell, Table};

use super::cells::{Cells, Factorial};
use super::{
    BACKGROUNDS, DIRECTIONS, absolute_series, background_series, frames, models, printed_intervals,
};
use crate::error::Result;
use crate::findings::{Findings, listed, published_value};
use crate::part::Context;
use crate::replication::averaged;
use crate::sanborn_2013::mass::curves::{Curves, falling};
use crate::sanborn_2013::mass::panels::ratio_axis;
use crate::sanborn_2013::mass::people::RATIOS;

pub const EXPERIMENT: Factorial = Factorial {
    design: "kubricht-2018/mass",
    task: Task::Mass,
    factors: &[("background", &BACKGROUNDS), ("mass_ratio", &RATIOS)],
};

/// Other readings of the paper's parameters, tried because its model's PSEs are not reproduced.
const READINGS: [(&str, &str, &str); 5] = [
    ("f(x) without w, as its appendix prints it", "w", "1"),
    ("sigma = 4", "sigma", "4"),
    ("sigma² = 2", "sigma", "1.41421"),
    ("k² = 0.1", "k_v", "0.316228"),
    ("the maximising rule", "rule", "maximising"),
];

/// A curve over mass ratio for each background.
pub fn curves(cells: &Cells) -> Curves {
    let levels = |row: &[f64]| {
        RATIOS
            .iter()
            .zip(row)
            .map(|(ratio, &p)| (ratio.ln(), Tally::expected(p)))
            .collect::<Levels>()
    };
    Curves(BACKGROUNDS.into_iter().zip(cells.chunks(RATIOS.len()).map(levels)).collect())
}

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let [absolute_model, relative_model] = models(Task::Mass)?;
    let (absolute, relative) = (
        EXPERIMENT.of_model(context, &absolute_model)?,
        EXPERIMENT.of_model(context, &relative_model)?,
    );
    let mut table = Table::with_columns(["reading", "method", "leftward", "rest", "rightward"]);
    let mut tabulate = |reading: &str, cells: &Cells| {
        for (method, pses) in
            [("interpolation", curves(cells).crossings()), ("fitted curve", curves(cells).pses())]
        {
            table.push(
                [reading.into(), method.into()].into_iter().chain(pses.into_iter().map(Cell::from)),
            );
        }
    };
    tabulate("as described", &relative);
    for (reading, name, value) in READINGS {
        tabulate(
            reading,
            &EXPERIMENT.of_model(context, &relative_model.clone().with(name, value))?,
        );
    }
    findings.table("mass-pses", table);

    findings.number("stimuli", EXPERIMENT.stimuli()?, 0.0);
    let (pses, absolute_pses) = (curves(&relative).crossings(), curves(&absolute).crossings());
    findings.claim(
        "absolute-blind",
        absolute_pses.iter().all(|&pse| pse == absolute_pses[0]),
        format!("PSE {}", listed(absolute_pses.clone())),
    );
    findings.claim(
        "absolute-bias",
        absolute_pses[0] < 1.0 && absolute[..RATIOS.len()].is_sorted(),
        format!("P(a) {}", listed(absolute[..RATIOS.len()].to_vec())),
    );
    findings.claim(
        "order",
        falling(&[pses[2], pses[1], pses[0]]),
        format!("PSE {} (leftward, rest, rightward)", listed(pses.clone())),
    );
    for (name, pse) in DIRECTIONS.into_iter().zip(pses).chain([("absolute", absolute_pses[0])]) {
        findings.number(&format!("pse-{name}"), pse, 0.0).note("By interpolation in log ratio; the paper gives no method.").if_differs(
            "A fitted curve does not recover the printed values either, nor does any other reading in mass-pses.csv. The \
             likely reason is a difference in the paper's implementation, or in how it found a PSE.",
        );
    }
    printed_intervals(findings, "mass-people", 24)?;

    let participants = context.observed_or_simulated(EXPERIMENT.design, &relative_model)?;
    let suffix = if context.observed(EXPERIMENT.design).is_some() { "" } else { "-simulated" };
    findings.table(
        &format!("mass-aic{suffix}"),
        context.ranking(&participants, Task::Mass, &frames("")?)?,
    );
    figure(context, &absolute, &relative, findings)
}

fn figure(
    context: &Context,
    absolute: &Cells,
    relative: &Cells,
    findings: &mut Findings,
) -> Result<()> {
    let axes = |title: &str| {
        Panel::new(
            title,
            ratio_axis("Mass ratio m_{a} / m_{b}"),
            Axis::probability("P(a is judged heavier)"),
        )
        .guide_at_y(0.5)
        .guide_at_x(1.0)
    };
    let points = |cells: &Cells, background: usize| {
        RATIOS
            .into_iter()
            .zip(&cells[background * RATIOS.len()..])
            .map(|(ratio, &p)| [ratio, p])
            .collect::<Vec<_>>()
    };

    let rows = Axis::linear("Background velocity (cm/s)", -3.0, 3.0).ticks_at(BACKGROUNDS);
    let mut printed =
        Panel::new("People: printed PSEs", ratio_axis("PSE, as mass ratio m_{a} / m_{b}"), rows)
            .guide_at_x(1.0);
    for (background, name) in DIRECTIONS.into_iter().enumerate() {
        let pse = published_value(&format!("kubricht-2018/mass-people/pse-{name}"))?;
        printed = printed.with([background_series(background, [[pse, BACKGROUNDS[background]]])
            .joined(Line::None)
            .labelled("")]);
    }
    let (mut panels, mut footnote) = (vec![printed], String::new());
    if let Some(participants) = context.observed(EXPERIMENT.design) {
        let people = EXPERIMENT.of_people(&participants)?;
        panels.push(axes(participants.title()).with([0, 1, 2].map(|background| {
            let values = |level: usize| {
                people.iter().map(move |cells| cells[background * RATIOS.len() + level])
            };
            let (points, errors) = averaged(RATIOS.into_iter().zip((0..).map(values)));
            background_series(background, points).with_errors(errors)
        })));
        footnote = participants.footnote();
    }
    let relative =
        [0, 1, 2].map(|background| background_series(background, points(relative, background)));
    panels.push(axes("Noisy Newton").with(relative).with([absolute_series(points(absolute, 0))]));
    let caption = "Averaged over the eight speeds of a. Coloured curves take velocities relative to the background. With \
                   absolute velocities, every background gives the curve at rest. For people, the text prints only PSEs.";
    findings.figure(
        Figure::new(
            "figure-03",
            "Kubricht & Lu, Figure 3. Mass judgments on a moving background",
            caption,
            panels,
        )
        .with_footnote(footnote),
    );
    Ok(())
}
