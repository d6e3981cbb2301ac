//! What the paper reports of its participants' mass judgments, against the user's participants.

use noisy_newton_fit::stats::{Subject, anova};
use noisy_newton_plot::Series;

use super::curves::{Curves, Judgment, falling, grows_as_restitution_falls};
use super::panels::{RESTITUTIONS, restitution_series};
use super::{EXPERIMENTS, Experiment};
use crate::error::Result;
use crate::findings::{Findings, listed, published_value};
use crate::observed::{Participants, levels_of};
use crate::part::Context;
use crate::replication::{Replication, averaged, effect, factors};

/// The mass ratios of both experiments.
pub const RATIOS: [f64; 8] = [1.0 / 3.0, 0.5, 1.0 / 1.5, 0.8, 1.25, 1.5, 2.0, 3.0];

type Person = Vec<Judgment>;

/// People's PSE at restitution `e` and its upper 95% bound, as printed.
pub fn published_pse(Experiment(number): Experiment, e: f64) -> Result<(f64, f64)> {
    let value =
        |kind: &str| published_value(&format!("sanborn-2013/mass-people/{kind}-{number}-e{e}"));
    Ok((value("pse")?, value("upper")?))
}

/// Each participant's judgments.
pub fn persons(experiment: Experiment, participants: &Participants) -> Result<Vec<Person>> {
    let restitutions = &RESTITUTIONS[usize::from(experiment == Experiment(1))..];
    let trials = &participants.trials;
    let (ratios, es) = (
        levels_of(trials.table(), "mass_ratio", &RATIOS)?,
        levels_of(trials.table(), "restitution", restitutions)?,
    );
    let judgment = |&row: &usize| Judgment {
        scene: trials.scenes()[row],
        mass_ratio: RATIOS[ratios[row]],
        restitution: restitutions[es[row]],
        chose_a: trials.tally(row),
    };
    Ok(participants
        .people()
        .iter()
        .map(|person| person.rows.iter().map(judgment).collect())
        .collect())
}

/// The participants' mean curves, with standard errors.
pub fn mean_series(people: &[Person], curves: fn(&[Judgment]) -> Curves) -> Vec<Series> {
    let each: Vec<Curves> = people.iter().map(|person| curves(person)).collect();
    let series = |(e, levels): &(f64, noisy_newton_fit::psychometric::Levels)| {
        let (points, errors) = averaged(levels.iter().map(|(level, _)| {
            (level.exp(), each.iter().map(move |own| own.proportion(*e, level)))
        }));
        restitution_series(*e, points).with_errors(errors)
    };
    curves(&people.concat()).0.iter().map(series).collect()
}

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    for experiment in EXPERIMENTS {
        let Some(participants) = context.observed(&experiment.name()) else { continue };
        let people = persons(experiment, &participants)?;
        let mut replication =
            Replication::new(context, &experiment.name(), &participants, &people, findings)?;
        bias(experiment, &mut replication);
        if experiment == Experiment(1) {
            accuracy(&mut replication)?
        } else {
            slope(&mut replication)
        }
    }
    findings.rest_need_raw_data("The participants' responses are not public.");
    Ok(())
}

fn pooled(people: &[&Person]) -> Person {
    people.iter().copied().flatten().copied().collect()
}

fn bias(Experiment(number): Experiment, replication: &mut Replication<Person>) {
    let curves = Curves::of_bias(&pooled(&replication.everyone()));
    let pses = curves.pses();
    let mut uppers = Vec::new();
    for (&(e, _), &pse) in curves.0.iter().zip(&pses) {
        let resampled = replication.resampled(|people| {
            Curves::of_bias(&pooled(people)).only(e).pses().pop().unwrap_or(f64::NAN)
        });
        let [_, upper] = Replication::<Person>::interval(&resampled);
        replication.value(&format!("pse-{number}-e{e}"), pse, &resampled);
        replication.value(&format!("upper-{number}-e{e}"), upper, &resampled);
        uppers.push((e, upper));
    }
    let means = curves.means();
    replication.claim(
        &format!("bias-{number}"),
        means.iter().sum::<f64>() > 0.5 * means.len() as f64,
        curves.describe("chose the faster", &means),
    );
    replication.claim(
        &format!("pse-order-{number}"),
        grows_as_restitution_falls(&pses),
        curves.describe("PSE", &pses),
    );
    uppers.retain(|&(e, _)| number == 1 || e <= 0.5);
    let evidence = format!("upper bounds {}", listed(uppers.iter().map(|&(_, upper)| upper)));
    replication.claim(
        &format!("reliable-{number}"),
        uppers.iter().all(|&(_, upper)| upper < 1.0),
        evidence,
    );
}

fn slope(replication: &mut Replication<Person>) {
    let slope = |people: &[&Person]| {
        Curves::of_bias(&pooled(people)).only(0.1).slopes().pop().unwrap_or(f64::NAN)
    };
    let resampled = replication.resampled(slope);
    let [lower, upper] = Replication::<Person>::interval(&resampled);
    for (name, value) in
        [("slope", slope(&replication.everyone())), ("slope-lower", lower), ("slope-upper", upper)]
    {
        replication.value(name, value, &resampled);
    }
}

fn accuracy(replication: &mut Replication<Person>) -> Result<()> {
    let curves = Curves::of_accuracy(&pooled(&replication.everyone()));
    replication.claim(
        "accuracy-order",
        falling(&curves.means()),
        curves.describe("accuracy", &curves.means()),
    );
    let subject = |person: &&Person| {
        let own = Curves::of_accuracy(person);
        let cells = RATIOS[4..]
            .iter()
            .flat_map(|ratio| RESTITUTIONS[1..].iter().map(|&e| own.proportion(e, ratio.ln())));
        Subject { levels: Vec::new(), cells: cells.collect() }
    };
    let within = factors(&[("ratio", 4), ("restitution", 3)]);
    for (name, tested) in
        [("ratio", "ratio"), ("restitution", "restitution"), ("interaction", "ratio × restitution")]
    {
        replication.f_ratio(&format!("anova-{name}"), |people| {
            Some(
                effect(
                    &anova(&within, &[], &people.iter().map(subject).collect::<Vec<_>>()).ok()?,
                    tested,
                )?
                .univariate,
            )
        })?;
    }
    Ok(())
}
