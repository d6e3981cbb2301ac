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

/// About the standard error of a log PSE from an experiment's worth of simulated trials.
const SIMULATION_NOISE: f64 = 0.03;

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

/// Whether two lists of PSEs come within simulation noise of each other anywhere.
fn close(these: &[f64], those: &[f64]) -> bool {
    these
        .iter()
        .zip(those)
        .any(|(this, that)| (this.ln().abs() - that.ln().abs()).abs() < SIMULATION_NOISE)
}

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
        let mut judge = |name: &str,
                         holds: fn(&Outcome) -> bool,
                         is_close: fn(&Outcome) -> bool| {
            let entry = share_of_sets(
                findings,
                &format!("{name}-{}", experiment.0),
                &sets,
                outcomes.iter().map(holds),
            );
            entry.if_differs(format!(
                "Our predictions are exact and the paper's were simulated. In {} sets some PSE is within {}% of the value \
                 that it is compared with, so simulation noise could reverse the call; the paper also does not say how it \
                 defined a bias.",
                outcomes.iter().filter(|outcome| is_close(outcome)).count(),
                100.0 * SIMULATION_NOISE,
            ));
        };
        judge("mean-bias", |set| mean(&set.plain) < 1.0, |set| close(&[mean(&set.plain)], &[1.0]));
        judge(
            "every-bias",
            |set| set.plain.iter().all(|&pse| pse < 1.0),
            |set| close(&set.plain, &[1.0; 4]),
        );
        judge(
            "occluded",
            |set| more_biased(&set.occluded, &set.plain),
            |set| close(&set.occluded, &set.plain),
        );
        judge(
            "trained",
            |set| more_biased(&set.plain, &set.trained),
            |set| close(&set.trained, &set.plain),
        );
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
