//! "Comparison to Other Models of Causality", and the fits to the causality experiments.

use noisy_newton_fit::stats::Correlation;
use noisy_newton_fit::{Dataset, Problem, Tally};
use noisy_newton_observer::{Masses, Model, Stimulus, Task};
use noisy_newton_study::SIMULATED_FROM;
use noisy_newton_tables::{Cell, Table};
use rayon::prelude::*;

use super::EXPERIMENTS;
use super::launches::{
    Launch, agreement, asymmetry, benchmark, expected, extreme_pairs, persons, share, stand_ins,
};
use crate::error::Result;
use crate::findings::{Findings, listed};
use crate::ledger::Verdict;
use crate::part::Context;

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let models = noisy_newton_models::parse_list("noisy-newton,weighted-averaging,hebbian")?;
    let mut agreements =
        Table::with_columns(["experiment", "noisy_newton", "benchmark", SIMULATED_FROM]);
    for (experiment, design) in EXPERIMENTS.into_iter().enumerate() {
        let (number, participants) =
            (experiment + 1, context.observed_or_simulated(design, &models[0])?);
        let people = persons(experiment, &participants)?;
        let answers: Vec<Launch> =
            people.iter().flat_map(|person| person.launches.clone()).collect();
        let predicted: Vec<Launch> = stand_ins(context, &models[0], &people)?
            .into_iter()
            .flat_map(|person| person.launches)
            .collect();
        let binned = benchmark(answers.iter());
        let percentages = [
            agreement(answers.iter(), predicted.iter().map(|launch| launch.causal.yes)),
            agreement(answers.iter(), binned.iter().map(|bin| bin.proportion())),
        ];
        let generator =
            participants.trials.table().find(SIMULATED_FROM).map(|column| column.cells[0].clone());
        agreements.push([
            number.into(),
            percentages[0].into(),
            percentages[1].into(),
            generator.unwrap_or_default(),
        ]);

        if context.observed(design).is_some() {
            findings.table(
                &format!("causality-{number}-aic"),
                context.ranking(&participants, Task::Causality, &models)?,
            );
        } else if number == 2 {
            findings.table(
                "causality-2-aic-simulated",
                context.ranking(&participants, Task::Causality, &models)?,
            );
        }
        published_likelihoods(number, findings)?;
        if number == 1 {
            rivals(context, &models[1..], &answers, &predicted, &binned, findings)?;
        }
    }
    findings.table("causality-agreement", agreements);
    Ok(())
}

fn published_likelihoods(number: usize, findings: &mut Findings) -> Result<()> {
    let design = crate::designs::load(EXPERIMENTS[number - 1])?;
    let trials = (design.participants * design.trials_each()?) as f64;
    let note = format!(
        "On {trials} trials a coin has an NLL of {:.0}. A far larger value is what a confident model with no lapse rate \
         gets from a few contrary answers, and so depends on the responses and on how zeros were handled.",
        Tally { yes: trials / 2.0, trials }.least_nll()
    );
    for measure in ["nll", "aic"] {
        findings
            .record(&format!("{measure}-{number}"), Verdict::NotComparable, Cell::Empty)
            .note(&note);
    }
    // Every trial has its own level of three factors, and every level a value and a weight.
    let entry = findings.number(&format!("averaging-aic-{number}"), 2.0 * 6.0 * trials, 0.0);
    entry
        .note("Six parameters per trial, and an NLL of zero.")
        .if_differs("The printed value is what 8,800 trials give, so 200 were probably lost.");
    Ok(())
}

/// The rivals, fitted to noisy Newton's expected answers, or to the answers themselves.
fn rivals(
    context: &Context,
    models: &[Model],
    answers: &[Launch],
    predicted: &[Launch],
    binned: &[Tally],
    findings: &mut Findings,
) -> Result<()> {
    let fit_to = |model: &Model, launches: &[Launch]| -> Result<(Model, f64)> {
        let data = Dataset::of_choices(
            Task::Causality,
            launches.iter().enumerate().map(|(row, launch)| (row, launch.stimulus, launch.causal)),
        );
        let fit = Problem::new(model, &data, context.seed)?.fit()?;
        Ok((
            fit.estimates.iter().fold(model.clone(), |model, estimate| {
                model.with(&estimate.parameter.name, estimate.parameter.value)
            }),
            fit.nll,
        ))
    };
    let fitted: Vec<(Model, f64)> = [(&models[0], answers), (&models[1], predicted)]
        .par_iter()
        .map(|(model, data)| fit_to(model, data))
        .collect::<Result<_>>()?;
    let stimuli: Vec<Stimulus> = answers.iter().map(|launch| launch.stimulus).collect();
    for ((model, _), name) in fitted.iter().zip(["averaging", "hebbian"]) {
        let told = |masses| {
            expected(
                context,
                model,
                &stimuli
                    .iter()
                    .map(|&stimulus| Stimulus { masses: Some(masses), ..stimulus })
                    .collect::<Vec<_>>(),
            )
        };
        let effect = share(&told(Masses::Equal)?, |_| true) - share(&told(Masses::Free)?, |_| true);
        let entry = findings.claim(
            &format!("{name}-instructions"),
            effect == 0.0,
            format!("equal less free: {}", listed([effect])),
        );
        entry.note("Fitted to one set of instructions and given the other, it has nothing that they could change. Compare causality/stronger.");
    }

    let chances =
        |launches: &[Launch]| launches.iter().map(|launch| launch.causal.yes).collect::<Vec<_>>();
    let r =
        Correlation::of(&chances(&expected(context, &fitted[1].0, &stimuli)?), &chances(predicted))
            .r;
    let entry =
        findings.claim("hebbian-similar", r > 0.9, format!("r = {} over trials", listed([r])));
    entry.note("Our network, with its four read-out parameters fitted to noisy Newton's predictions. We read 'similar' as r above 0.9.");
    entry.if_differs("It adds the evidence of its two lower maps, where noisy Newton multiplies.");

    let least: f64 = answers
        .iter()
        .zip(binned)
        .map(|(launch, bin)| launch.causal.nll([bin.proportion(), bin.reversed().proportion()]))
        .sum();
    let entry = findings.claim(
        "averaging-bounded",
        fitted[0].1 >= least,
        format!("NLL {:.1} against the benchmark's {least:.1}", fitted[0].1),
    );
    entry.note("With five bins per factor, on the participants of Figure 11, who are simulated unless data were supplied.");
    let perfect: f64 = answers
        .iter()
        .map(|launch| Tally::expected(launch.causal.proportion().round()).least_nll())
        .sum();
    findings
        .number("averaging-nll", perfect + 0.0, 0.0)
        .note("With its own levels, each trial's answer can be given probability 1.");

    let pairs = extreme_pairs(context, 200)?;
    let signs = [1, 5].map(|level| {
        expected(
            context,
            &fitted[0]
                .0
                .clone()
                .with("ratio_value_1", 0)
                .with("ratio_value_5", 0)
                .with(&format!("ratio_value_{level}"), 1),
            &pairs,
        )
    });
    let signs = signs
        .into_iter()
        .map(|launches| Ok(asymmetry(&launches?)))
        .collect::<Result<Vec<f64>>>()?;
    findings.claim(
        "averaging-asymmetry",
        signs[0] * signs[1] < 0.0,
        format!("asymmetry {} with other values of its extreme ratios", listed(signs.clone())),
    );
    Ok(())
}
