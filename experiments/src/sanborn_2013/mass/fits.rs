//! The comparison of the three models by AIC.
//!
//! Without the responses, each model in turn simulates the paper's participants. That tests the
//! method, and says nothing about people.

use noisy_newton_fit::Tally;
use noisy_newton_observer::{Model, Task};
use noisy_newton_study::{CurveOptions, Trials, compare, psychometric, simulate};
use noisy_newton_tables::{Column, Table};
use rayon::prelude::*;

use super::curves::predicted;
use super::{EXPERIMENTS, Experiment, models};
use crate::error::Result;
use crate::findings::Findings;
use crate::ledger::Verdict;
use crate::part::Context;

/// Resamples of participants behind each interval.
pub const BOOTSTRAP_DRAWS: usize = 1000;

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let models = models()?.map(|(_, model)| model);
    let session = context.session(Task::Mass);
    let compare_on = |generator: &Model| -> Result<Table> {
        let mut both = Table::default();
        for experiment in EXPERIMENTS {
            both.append(simulated(context, experiment, generator)?);
        }
        Ok(compare(&mut Trials::new(both, Default::default(), session)?, &models, &[], session)?)
    };
    let mut rankings = Table::default();
    models
        .par_iter()
        .map(compare_on)
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .for_each(|ranking| rankings.append(ranking));
    findings.table("mass-aic-simulated", rankings);

    let mut intervals = Table::default();
    for experiment in EXPERIMENTS {
        let options = CurveOptions {
            by: vec!["restitution".into()],
            bootstrap: BOOTSTRAP_DRAWS,
            ..CurveOptions::new("faster_ratio")
        };
        let mut curves =
            psychometric(simulated(context, experiment, &models[2])?, &options, session)?;
        curves.insert(0, Column::new("experiment", vec![experiment.0.into(); curves.len()]));
        intervals.append(curves);
        models
            .iter()
            .try_for_each(|model| published_likelihoods(context, experiment, model, findings))?;
    }
    findings.table("mass-pses-simulated", intervals);
    findings
        .rest_need_raw_data("It is a fit to the participants' responses, which are not public.");
    Ok(())
}

fn simulated(context: &Context, experiment: Experiment, model: &Model) -> Result<Table> {
    let design = experiment.design()?;
    Ok(simulate(&design, model, design.participants, context.session(Task::Mass))?)
}

fn published_likelihoods(
    context: &Context,
    experiment: Experiment,
    model: &Model,
    findings: &mut Findings,
) -> Result<()> {
    let design = experiment.design()?;
    let trials = design.trials(design.participants, context.seed)?.len();
    let judgments = predicted(context, experiment, model)?;
    let entropy = judgments.iter().map(|judgment| Tally::least_nll(judgment.chose_a)).sum::<f64>()
        / judgments.len() as f64;
    let note = format!(
        "The printed values are not sums of Bernoulli terms in nats: on {trials} trials of its own making, this model \
         would expect an NLL of {:.0}. Nor are the responses public.",
        entropy * trials as f64
    );
    for measure in ["nll", "aic"] {
        findings
            .record(
                &format!("{measure}-{}-{}", experiment.0, model.label),
                Verdict::NotComparable,
                "",
            )
            .note(&note);
    }
    Ok(())
}
