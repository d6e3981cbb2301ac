//! A test of noisy Newton's variants against people: the ten PSEs and one slope that the two collision
//! papers print. Each variant is fitted to two experiments, and scored on the third.

use noisy_newton_fit::psychometric::{self, Family, Levels};
use noisy_newton_fit::{FitError, Tally, least_squares};
use noisy_newton_observer::physics::{Collision, mass_share};
use noisy_newton_observer::probability::logistic;
use noisy_newton_observer::{LAPSE, Prepared, Stimulus, Task};
use noisy_newton_plot::{Axis, Figure, Line, Panel, Series};
use noisy_newton_tables::{Cell, Table};
use rayon::prelude::*;

use crate::error::Result;
use crate::findings::{Findings, published_value};
use crate::kubricht_2018::{BACKGROUNDS, DIRECTIONS};
use crate::part::{Context, Part};
use crate::sanborn_2013::mass::EXPERIMENTS;
use crate::sanborn_2013::mass::panels::RESTITUTIONS;
use crate::sanborn_2013::mass::people::{RATIOS, published_pse};

pub const PARTS: &[Part] = &[Part { id: "across-papers/held-out", figures: &["held-out"], run }];

/// The variants, listed before any was fitted. All see velocities relative to the background.
const VARIANTS: [(&str, &str); 7] = [
    ("published", "sigma=2,k_v=0.1,w=0.15"),
    ("fitted", ""),
    ("bounded e", "e_max=0.2:1"),
    ("Beta e", "e_prior=beta"),
    ("rest mode", "modes=rest"),
    ("equal mode", "modes=equal"),
    ("elastic mode", "modes=elastic"),
];
const NAMES: [&str; 3] = ["2013, Experiment 1", "2013, Experiment 2", "2018, Experiment 1"];
/// The unit of the residuals, in log ratio for a PSE and per log ratio for the slope. It only sets
/// when a fit stops, since all have the same.
const UNIT: f64 = 0.1;

/// One psychometric curve, and people's PSE on it.
struct Condition {
    experiment: usize,
    /// For each mass ratio in turn, the displays at each speed. In all of them, a is the faster.
    stimuli: Vec<Stimulus>,
    pse: f64,
    /// People's slope, where that is printed.
    slope: Option<f64>,
}

/// Two Gauss-Legendre speeds stand in for each experiment's evenly spaced ones.
fn condition(experiment: usize, restitution: f64, background: f64, pse: f64) -> Condition {
    let (middle, width) = [(3.879, 1.27), (3.18, 2.667), (3.2, 2.95)][experiment];
    let display = |ratio: f64, side: f64| {
        let u_a = middle + side * width / 12f64.sqrt();
        let collision = Collision {
            u_a,
            u_b: if experiment == 0 { u_a - 6.35 } else { 0.0 },
            mass_share: mass_share(ratio),
            restitution,
        };
        Stimulus { background, ..collision.velocities().into() }
    };
    Condition {
        experiment,
        stimuli: RATIOS
            .into_iter()
            .flat_map(|ratio| [display(ratio, -1.0), display(ratio, 1.0)])
            .collect(),
        pse,
        slope: None,
    }
}

fn conditions() -> Result<Vec<Condition>> {
    let mut conditions = Vec::new();
    for (index, experiment) in EXPERIMENTS.into_iter().enumerate() {
        for &e in &RESTITUTIONS[1 - index..] {
            let slope = (index == 1 && e == 0.1)
                .then(|| published_value("sanborn-2013/mass-people/slope"))
                .transpose()?;
            conditions.push(Condition {
                slope,
                ..condition(index, e, 0.0, published_pse(experiment, e)?.0)
            });
        }
    }
    for (background, name) in BACKGROUNDS.into_iter().zip(DIRECTIONS) {
        conditions.push(condition(
            2,
            0.9,
            background,
            published_value(&format!("kubricht-2018/mass-people/pse-{name}"))?,
        ));
    }
    Ok(conditions)
}

impl Condition {
    /// The model's PSE and slope. The 2013 paper fits a curve; the 2018 paper gives no method, so
    /// there we interpolate wherever the curve crosses one half.
    fn predict(&self, model: &Prepared, values: &[f64]) -> std::result::Result<[f64; 2], FitError> {
        let chances = model
            .predict(&self.stimuli, values)?
            .into_iter()
            .map(|outcome| outcome.map_or(f64::NAN, |p| logistic(p.log_odds)));
        let levels: Levels = RATIOS
            .iter()
            .flat_map(|ratio| [ratio.ln(); 2])
            .zip(chances.map(Tally::expected))
            .collect();
        let fitted = || psychometric::fit(&levels, Family::default()).ok()?.location();
        Ok([
            levels
                .crossing()
                .filter(|_| self.experiment == 2)
                .or_else(fitted)
                .map_or(f64::NAN, f64::exp),
            levels.slope(),
        ])
    }
}

fn fit(model: &Prepared, conditions: &[&Condition]) -> std::result::Result<Vec<f64>, FitError> {
    least_squares(&model.parameters, |values| {
        let mut residuals = Vec::new();
        for condition in conditions {
            let [pse, slope] = condition.predict(model, values)?;
            residuals.extend(
                [(pse / condition.pse).ln()]
                    .into_iter()
                    .chain(condition.slope.map(|printed| slope - printed))
                    .map(|miss| miss / UNIT),
            );
        }
        Ok(residuals)
    })
}

fn rms(conditions: &[Condition], predictions: &[[f64; 2]]) -> f64 {
    (conditions
        .iter()
        .zip(predictions)
        .map(|(condition, [pse, _])| (pse / condition.pse).ln().powi(2))
        .sum::<f64>()
        / conditions.len() as f64)
        .sqrt()
}

fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let conditions = conditions()?;
    let sloped = conditions.iter().position(|condition| condition.slope.is_some()).unwrap_or(0);
    let mut table = Table::with_columns([
        "variant",
        "parameters",
        "rms_fitted",
        "rms_held_out",
        "slope_held_out",
        "estimates_from_all",
    ]);
    let mut panels = Vec::new();
    let test = |(_, settings): &(&str, &str)| {
        let model =
            noisy_newton_models::parse(&format!("noisy-newton[frame=relative,{settings}]"))?
                .with(LAPSE, 0)
                .prepare(Task::Mass, &[], context.seed)?;
        // Leaving out the fourth of three experiments gives the fit to all.
        let without = |left_out: usize| {
            fit(
                &model,
                &conditions
                    .iter()
                    .filter(|condition| condition.experiment != left_out)
                    .collect::<Vec<_>>(),
            )
        };
        let fits = (0..=NAMES.len())
            .into_par_iter()
            .map(without)
            .collect::<std::result::Result<Vec<_>, _>>()?;
        let predict = |fit: fn(&Condition) -> usize| {
            conditions
                .iter()
                .map(|c| c.predict(&model, &fits[fit(c)]))
                .collect::<std::result::Result<Vec<_>, _>>()
        };
        let free =
            model.parameters.iter().zip(&fits[NAMES.len()]).filter(|(parameter, _)| parameter.free);
        let estimates: Vec<String> =
            free.map(|(parameter, value)| format!("{} = {value:.2}", parameter.name)).collect();
        Ok((predict(|_| NAMES.len())?, predict(|condition| condition.experiment)?, estimates))
    };
    for ((name, _), (fitted, held_out, estimates)) in
        VARIANTS.iter().zip(VARIANTS.par_iter().map(test).collect::<Result<Vec<_>>>()?)
    {
        let scores = [rms(&conditions, &fitted), rms(&conditions, &held_out), held_out[sloped][1]]
            .map(|score| Cell::from((score * 1e3).round() / 1e3));
        table.push(
            [(*name).into(), estimates.len().into()]
                .into_iter()
                .chain(scores)
                .chain([estimates.join("; ").into()]),
        );
        let axis = |label| Axis::log(label, 0.15, 1.5).ticks_at([0.25, 0.5, 1.0]);
        let series = NAMES.into_iter().enumerate().map(|(experiment, label)| {
            let points = conditions
                .iter()
                .zip(&held_out)
                .filter(|(condition, _)| condition.experiment == experiment);
            Series::condition(
                experiment,
                label,
                points.map(|(condition, [pse, _])| [condition.pse, *pse]),
            )
            .joined(Line::None)
        });
        let diagonal =
            Series::line([[0.15, 0.15], [1.5, 1.5]], noisy_newton_plot::Colour::Grey, Line::Dotted);
        panels.push(
            Panel::new(
                format!("{name}: {:.2}", rms(&conditions, &held_out)),
                axis("People's PSE"),
                axis("Held-out PSE"),
            )
            .with([diagonal])
            .with(series),
        );
    }
    let caption = "Not in the papers. Each experiment's PSEs are predicted from a fit to the other two; titles give the RMS error \
                   in log ratio. Eleven numbers are few, and have sampling errors of their own, so small differences \
                   between variants mean nothing. held-out.csv has the fitted values, which lie at the limits of \
                   the noise that is searched and are not plausible as sensory noise.";
    findings.figure(Figure {
        columns: 4,
        panel_size: [250, 250],
        ..Figure::new("held-out", "Variants of noisy Newton against people's PSEs", caption, panels)
    });
    findings.table("held-out", table);
    Ok(())
}
