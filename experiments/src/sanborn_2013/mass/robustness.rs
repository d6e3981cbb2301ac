//! The robustness analyses of the mass judgments, over 17 parameter sets.

use noisy_newton_fit::stats::mean;
use noisy_newton_observer::{Model, Task};
use noisy_newton_tables::{Cell, Table};
use rayon::prelude::*;

use super::curves::{Curves, falling, more_biased, predicted, predicted_occluded};
use super::{EXPERIMENTS, Experiment};
use crate::error::Result;
use crate::findings::Findings;
use crate::part::Context;
use crate::sanborn_2013::parameter_sets::{parameter_sets, share_of_sets};

/// One parameter set in one experiment; each list has a value per restitution.
struct Outcome {
    restitutions: Vec<f64>,
    accuracy: Vec<f64>,
    plain: Vec<f64>,
    occluded: Vec<f64>,
    trained: Vec<f64>,
}

impl Outcome {
    fn of(context: &Context, experiment: Experiment, model: &Model) -> Result<Self> {
        let judgments = predicted(context, experiment, model)?;
        let accuracy = Curves::of_accuracy(&judgments);
        Ok(Self {
            restitutions: accuracy.0.iter().map(|(e, _)| *e).collect(),
            accuracy: accuracy.means(),
            plain: Curves::of_bias(&judgments).pses(),
            occluded: Curves::of_bias(&predicted_occluded(context, experiment, model)?).pses(),
            trained: Curves::of_bias(&predicted(
                context,
                experiment,
                &model.clone().with("prior", "trained"),
            )?)
            .pses(),
        })
    }
}

/// A test of one set, in which every comparison of log PSEs is tilted in its favour by a margin.
type Test = fn(&Outcome, f64) -> bool;

/// About two standard errors of a log PSE from one simulated run of an experiment.
const SIMULATION_NOISE: f64 = 0.05;

fn all_below(pses: &[f64], limits: &[f64], margin: f64) -> bool {
    pses.iter().zip(limits).all(|(pse, limit)| pse.ln() < limit.ln() + margin)
}

/// The paper does not define its tests. These read "bias" as a PSE below 1, and "more" as lower.
const TESTS: [(&str, Test); 4] = [
    ("mean-bias", |set, margin| all_below(&[mean(&set.plain)], &[1.0], margin)),
    ("every-bias", |set, margin| all_below(&set.plain, &[1.0; 4], margin)),
    ("occluded", |set, margin| all_below(&set.occluded, &set.plain, margin)),
    ("trained", |set, margin| all_below(&set.plain, &set.trained, margin)),
];

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let sets = parameter_sets(Task::Mass, &["sigma", "k_v", "w"])?;
    let mut table = Table::with_columns([
        "experiment",
        "parameters",
        "restitution",
        "accuracy",
        "pse",
        "pse_occluded",
        "pse_trained",
    ]);
    for experiment in EXPERIMENTS {
        let outcomes: Vec<Outcome> = sets
            .par_iter()
            .map(|model| Outcome::of(context, experiment, model))
            .collect::<Result<_>>()?;
        for (model, outcome) in sets.iter().zip(&outcomes) {
            for row in 0..outcome.restitutions.len() {
                let columns = [
                    &outcome.restitutions,
                    &outcome.accuracy,
                    &outcome.plain,
                    &outcome.occluded,
                    &outcome.trained,
                ];
                table.push(
                    [experiment.0.into(), model.label.as_str().into()]
                        .into_iter()
                        .chain(columns.map(|column| Cell::from(column[row]))),
                );
            }
        }
        let count =
            |holds: &dyn Fn(&Outcome) -> bool| outcomes.iter().filter(|set| holds(set)).count();
        for (name, test) in TESTS {
            let holds = outcomes.iter().map(|set| test(set, 0.0));
            let entry = share_of_sets(findings, &format!("{name}-{}", experiment.0), &sets, holds);
            entry.note("A bias is a PSE below 1, and a greater bias a lower PSE.");
            if name == "trained" {
                let nearer = count(&|set| more_biased(&set.plain, &set.trained));
                entry.note(format!(
                    "If training must instead bring every PSE nearer to 1, {nearer} sets pass."
                ));
            }
            let [fewest, most] =
                [-SIMULATION_NOISE, SIMULATION_NOISE].map(|margin| count(&|set| test(set, margin)));
            entry.if_differs(format!(
                "Our predictions are exact, and the paper's were simulated: moving each PSE by {}% gives from \
                 {fewest} to {most} sets. Nor does the paper say how it found a PSE beyond the tested ratios.",
                100.0 * SIMULATION_NOISE,
            ));
        }
        if experiment.0 == 1 {
            share_of_sets(
                findings,
                "accuracy-order",
                &sets,
                outcomes.iter().map(|set| falling(&set.accuracy)),
            );
        }
    }
    findings.table("mass-robustness", table);
    Ok(())
}
