//! Experiment 2: ratings of causality on a moving background. Figure 4, and what the threshold means.

use noisy_newton_fit::stats::mean;
use noisy_newton_observer::{Model, Task};
use noisy_newton_plot::{Axis, Figure, Panel, Series};
use noisy_newton_tables::{Cell, Table};

use super::cells::{Cells, Factorial};
use super::{BACKGROUNDS, absolute_series, background_series, frames, models, printed_intervals};
use crate::error::Result;
use crate::findings::{Findings, listed};
use crate::part::Context;
use crate::replication::averaged;

pub const DELAYS: [f64; 5] = [0.0, 0.07, 0.14, 0.21, 0.28];
const RATIOS: [f64; 5] = [0.5, 0.7, 1.0, 1.4, 2.0];
/// The cells at one delay.
pub const PER_DELAY: usize = 15;

pub const EXPERIMENT: Factorial = Factorial {
    design: "kubricht-2018/causality",
    task: Task::Causality,
    factors: &[("delay", &DELAYS), ("background", &BACKGROUNDS), ("speed_ratio", &RATIOS)],
};

/// A tenth of the rating scale: what we take to be an observable difference, and the floor's height.
const OBSERVABLE: f64 = 0.1;
const CONVENTION: &str = "The paper does not say what its threshold is a density over; we take the Weber transforms. \
                          causality-thresholds.csv has the other conventions.";

fn cell(delay: usize, background: usize, ratio: usize) -> usize {
    delay * PER_DELAY + background * RATIOS.len() + ratio
}

pub fn by_delay(cells: &Cells) -> Vec<f64> {
    cells.chunks(PER_DELAY).map(mean).collect()
}

/// The means with no delay, by background.
pub fn by_background(cells: &Cells) -> Vec<f64> {
    cells[..PER_DELAY].chunks(RATIOS.len()).map(mean).collect()
}

/// The means at one delay, by speed ratio.
pub fn by_ratio(cells: &Cells, delay: usize) -> Vec<f64> {
    (0..RATIOS.len())
        .map(|ratio| mean(&[0, 1, 2].map(|background| cells[cell(delay, background, ratio)])))
        .collect()
}

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let [absolute_model, relative_model] = models(Task::Causality)?;
    let (absolute, relative) = (
        EXPERIMENT.of_model(context, &absolute_model)?,
        EXPERIMENT.of_model(context, &relative_model)?,
    );
    let floored = conventions(context, &relative_model, findings)?;

    findings.number("stimuli", EXPERIMENT.stimuli()?, 0.0);
    let blind = by_background(&absolute);
    findings.claim(
        "absolute-blind",
        blind.iter().all(|&p| p == blind[0]),
        format!("P(causal) {}", listed(blind.clone())),
    );
    // With no delay the ratings are at their ceiling, so backgrounds and ratios are compared over all delays.
    let over_delays = |place: &dyn Fn(usize, usize) -> usize, count: usize| {
        mean(
            &(0..DELAYS.len())
                .flat_map(|d| (0..count).map(move |n| (d, n)))
                .map(|(d, n)| relative[place(d, n)])
                .collect::<Vec<_>>(),
        )
    };
    let backgrounds = [0, 1, 2].map(|background| {
        over_delays(&|delay, ratio| cell(delay, background, ratio), RATIOS.len())
    });
    let evidence = format!("P(causal) {} (leftward, rest, rightward)", listed(backgrounds));
    findings
        .claim("rightward-lower", backgrounds[2] < backgrounds[0], evidence.as_str())
        .note(CONVENTION)
        .note(format!(
            "The difference is {}, far less than the paper describes.",
            listed([backgrounds[0] - backgrounds[2]])
        ));
    findings
        .claim("leftward-like-rest", (backgrounds[0] - backgrounds[1]).abs() < OBSERVABLE, evidence)
        .note(CONVENTION);
    let ratios = [0, 1, 2, 3, 4].map(|ratio| {
        over_delays(&|delay, background| cell(delay, background, ratio), BACKGROUNDS.len())
    });
    let entry = findings.claim(
        "peak",
        ratios.iter().all(|&p| p <= ratios[2]),
        format!("P(causal) {} at ratios 0.5 to 2", listed(ratios)),
    );
    entry.note(CONVENTION).if_differs("With k_v = 0.319 and w = 0.059 the noise is over 5 cm/s, so the curve is almost flat from 1 to 1.4, and 1.4 is just higher.");
    let delays = by_delay(&relative);
    let entry = findings.claim(
        "floor",
        reaches_floor(&delays),
        format!("P(causal) {} at 0 to 280 ms", listed(delays.clone())),
    );
    entry.note(CONVENTION).if_differs(format!(
        "Conventions that do give a floor from 210 ms on: {}.",
        if floored.is_empty() { "none".into() } else { floored.join("; ") }
    ));
    printed_intervals(findings, "causality-people", PER_DELAY)?;

    let participants = context.observed_or_simulated(EXPERIMENT.design, &relative_model)?;
    if context.observed(EXPERIMENT.design).is_some() {
        findings.table(
            "causality-aic",
            context.ranking(&participants, Task::Causality, &frames(",gap=ignored")?)?,
        );
    }
    let figure =
        figure(participants.title(), &EXPERIMENT.of_people(&participants)?, &absolute, &relative);
    findings.figure(figure.with_footnote(participants.footnote()));
    Ok(())
}

/// Whether the ratings start high, and are within a tenth of the scale of zero from 210 ms on.
fn reaches_floor(by_delay: &[f64]) -> bool {
    by_delay[0] > 0.5 && by_delay[3..].iter().all(|&p| p < OBSERVABLE)
}

/// Tries each reading of the threshold, and returns those that give the paper's floor.
fn conventions(context: &Context, model: &Model, findings: &mut Findings) -> Result<Vec<String>> {
    // The paper subscripts its w as w_v. A delay with its own w has the noise k_t w_v / w_t on ours,
    // and a density over its transform that is lower by the same factor.
    let own_curvature =
        |w_t: f64| model.clone().with("k_t", 0.004 * 0.059 / w_t).with("p_r", 2e-5 * w_t / 0.059);
    let readings = [
        ("Over the observations", model.clone().with("density", "observed")),
        ("Over their transforms", model.clone()),
        ("Transforms, w = 0.15 for delay", own_curvature(0.15)),
        ("Transforms, w = 1 for delay", own_curvature(1.0)),
    ];
    let mut table = Table::with_columns([
        "convention",
        "0_ms",
        "70_ms",
        "140_ms",
        "210_ms",
        "280_ms",
        "leftward",
        "rest",
        "rightward",
    ]);
    let delays = Axis::linear("Delay (ms)", -15.0, 295.0).ticks_at(DELAYS.map(|delay| 1e3 * delay));
    let (mut panel, mut floored) =
        (Panel::new("", delays, Axis::probability("P(causal)")), Vec::new());
    for (style, (name, model)) in readings.into_iter().enumerate() {
        let cells = EXPERIMENT.of_model(context, &model)?;
        table.push(
            [name.into()].into_iter().chain(
                [by_delay(&cells), by_background(&cells)].concat().into_iter().map(Cell::from),
            ),
        );
        floored.extend(reaches_floor(&by_delay(&cells)).then(|| name.to_lowercase()));
        panel = panel.with([Series::condition(
            style,
            name,
            DELAYS.iter().zip(by_delay(&cells)).map(|(delay, p)| [1e3 * delay, p]),
        )]);
    }
    let caption = "Not in the paper. Its threshold of 2e-5 is a density, but it does not say over what, nor whether the delay \
                   shares the velocities' w. Each curve is one reading, averaged over speeds, ratios and backgrounds.";
    findings.figure(Figure::new(
        "thresholds",
        "Kubricht & Lu's threshold under four conventions",
        caption,
        vec![panel],
    ));
    findings.table("causality-thresholds", table);
    Ok(floored)
}

fn figure(who: &str, people: &[Cells], absolute: &Cells, relative: &Cells) -> Figure {
    let rating = |share: f64| 1.0 + 8.0 * share;
    let axes = |title: &str, delay: usize| {
        let ratios = Axis::log("Speed ratio u_{a} / v_{b}", 0.44, 2.3).ticks_at([0.5, 1.0, 2.0]);
        Panel::new(
            format!("{title}, {:.0} ms", 1e3 * DELAYS[delay]),
            ratios,
            Axis::linear("Rating", 0.7, 9.3).ticks_at([1.0, 3.0, 5.0, 7.0, 9.0]),
        )
    };
    let observed = (0..DELAYS.len()).map(|delay| {
        axes(who, delay).with([0, 1, 2].map(|background| {
            let values = |ratio: usize| {
                people.iter().map(move |cells| rating(cells[cell(delay, background, ratio)]))
            };
            let (points, errors) = averaged(RATIOS.into_iter().zip((0..).map(values)));
            background_series(background, points).with_errors(errors)
        }))
    });
    let modelled = (0..DELAYS.len()).map(|delay| {
        let points = |cells: &Cells, background| {
            [0, 1, 2, 3, 4]
                .map(|ratio| [RATIOS[ratio], rating(cells[cell(delay, background, ratio)])])
        };
        axes("Model", delay)
            .with(
                [0, 1, 2]
                    .map(|background| background_series(background, points(relative, background))),
            )
            .with([absolute_series(points(absolute, 0))])
    });
    let caption = "Ratings from 1 to 9 at five delays, averaged over the three speeds of a. The model has the paper's \
                   parameters, with its threshold read as a density over the Weber transforms; its probability is mapped \
                   linearly onto the scale. The text prints no human ratings.";
    let figure = Figure::new(
        "figure-04",
        "Kubricht & Lu, Figure 4. Ratings of causality",
        caption,
        observed.chain(modelled).collect(),
    );
    Figure { columns: DELAYS.len(), panel_size: [225, 240], ..figure }
}
