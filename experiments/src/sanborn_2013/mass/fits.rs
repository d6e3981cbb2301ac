//! The comparison of the three models by AIC.
//!
//! Without the responses, each model in turn simulates the paper's participants. That tests the
//! method, and says nothing about people.

use noisy_newton_fit::criteria::{aic, weights};
use noisy_newton_fit::{Dataset, Fit, Problem, Tally, bootstrap};
use noisy_newton_observer::{Model, Task};
use noisy_newton_study::{Contest, CurveOptions, Reading, Trials, compare, psychometric, simulate};
use noisy_newton_tables::{Column, Group, Table};
use rayon::prelude::*;

use super::curves::predicted;
use super::{EXPERIMENTS, Experiment, models};
use crate::error::Result;
use crate::findings::Findings;
use crate::ledger::Verdict;
use crate::observed::Participants;
use crate::part::Context;
use crate::replication::Replication;

/// Resamples of participants behind each interval.
const BOOTSTRAP_DRAWS: usize = 1000;
/// Resamples behind the standard error of a fitted parameter.
const REFITS: usize = 60;

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let models = models()?.map(|(_, model)| model);
    let session = context.session(Task::Mass);
    let compare_on = |generator: &Model| -> Result<Table> {
        let mut both = Table::default();
        for experiment in EXPERIMENTS {
            both.append(simulated(context, experiment, generator)?);
        }
        let mut trials = Trials::new(both, Reading::default(), session)?;
        Ok(compare(&mut trials, &Contest::pooled(&models), session)?.ranking())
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
    observed_fits(context, &models, findings)?;
    findings
        .rest_need_raw_data("It is a fit to the participants' responses, which are not public.");
    Ok(())
}

/// As in the paper, one set of parameters is fitted to every experiment that was supplied, and each
/// experiment is then scored with it.
fn observed_fits(context: &Context, models: &[Model; 3], findings: &mut Findings) -> Result<()> {
    let supplied: Vec<_> = EXPERIMENTS
        .into_iter()
        .filter_map(|experiment| Some((experiment, context.observed(&experiment.name())?)))
        .collect();
    let Some((first, participants)) = supplied.first() else { return Ok(()) };
    let session = context.session(Task::Mass);
    let mut both = Table::default();
    supplied.iter().for_each(|(_, participants)| both.append(participants.trials.table().clone()));
    let mut both = Trials::new(both, Reading::default(), session)?;
    findings.table("mass-aic", compare(&mut both, &Contest::pooled(models), session)?.ranking());

    let datasets: Vec<_> = supplied
        .iter()
        .map(|(_, participants)| {
            participants
                .trials
                .dataset(&(0..participants.trials.scenes().len()).collect::<Vec<_>>())
        })
        .collect();
    let data = both.dataset(&(0..both.scenes().len()).collect::<Vec<_>>());
    let fits = models
        .iter()
        .map(|model| Problem::new(model, &data, context.seed)?.fit())
        .collect::<std::result::Result<Vec<_>, _>>()?;
    let people: Vec<_> = supplied
        .iter()
        .flat_map(|(experiment, participants)| {
            participants.people().into_iter().map(move |person| (*experiment, participants, person))
        })
        .collect();
    let mut replication =
        Replication::new(context, &first.name(), participants, &people, findings)?;
    for ((Experiment(number), _), data) in supplied.iter().zip(&datasets) {
        let score = |(model, fit): (&Model, &Fit)| {
            Ok(aic(
                Problem::new(model, data, context.seed)?.nll_at(&fit.values())?,
                fit.parameters(),
            ))
        };
        let aics = models.iter().zip(&fits).map(score).collect::<Result<Vec<f64>>>()?;
        let evidence = format!(
            "AIC {:.1}, {:.1}, {:.1} (direct perception, heuristic, noisy Newton)",
            aics[0], aics[1], aics[2]
        );
        replication.claim(
            &format!("heuristic-beats-direct-{number}"),
            aics[1] < aics[0],
            evidence.clone(),
        );
        replication.claim(
            &format!("noisy-newton-wins-{number}"),
            weights(&aics)[2] > 0.99,
            evidence,
        );
    }
    // Appendix A gives direct perception no lapse rate.
    for (model, names) in [
        (models[0].clone().with("lapse", 0), &["ratio_noise"][..]),
        (models[1].clone(), &["salience", "p_speed", "lapse"]),
    ] {
        let refit = |people: &[&(Experiment, &Participants, Group)]| {
            let rows = people.iter().flat_map(|(_, all, person)| {
                person
                    .rows
                    .iter()
                    .map(|&row| (row, all.trials.scenes()[row].stimulus, all.trials.tally(row)))
            });
            let data = Dataset::of_choices(Task::Mass, rows);
            Problem::new(&model, &data, context.seed)
                .and_then(|problem| problem.fit())
                .map_or(Vec::new(), |fit| fit.values())
        };
        let (estimates, resampled) = (
            refit(&replication.everyone()),
            bootstrap::resample(&people, REFITS, context.seed, "refits", refit),
        );
        for (place, name) in names.iter().enumerate() {
            let resampled: Vec<f64> =
                resampled.iter().filter_map(|values| values.get(place).copied()).collect();
            replication.value(name, estimates.get(place).copied().unwrap_or(f64::NAN), &resampled);
        }
    }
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
