//! What the paper reports of its participants' causal judgments, against the user's participants.

use noisy_newton_fit::Tally;
use noisy_newton_fit::stats::{Correlation, Effect, Subject, anova, mean};

use super::EXPERIMENTS;
use super::launches::{Dimension, Person, agreement, asymmetry, benchmark, persons, stand_ins};
use crate::error::Result;
use crate::findings::{Findings, listed};
use crate::part::Context;
use crate::replication::{Replication, describe_f, effect, factors, mean_and_error};

/// A participant, and noisy Newton on the same trials.
type Pair = (Person, Person);

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let model = noisy_newton_models::parse("noisy-newton")?;
    for (experiment, design) in EXPERIMENTS.into_iter().enumerate() {
        let Some(participants) = context.observed(design) else { continue };
        let people = persons(experiment, &participants)?;
        let pairs: Vec<Pair> =
            people.iter().cloned().zip(stand_ins(context, &model, &people)?).collect();
        let mut replication = Replication::new(context, design, &participants, &pairs, findings)?;
        both_experiments(experiment + 1, &mut replication)?;
        if experiment == 0 { first(&mut replication)? } else { second(&mut replication)? }
    }
    findings.rest_need_raw_data("The participants' responses are not public.");
    Ok(())
}

/// The paper's mixed ANOVA, on all trials or on only the short or the long delays.
fn effects(people: &[&Pair], long_delays: Option<bool>) -> Vec<Effect> {
    let within = factors(
        &[("ratio", 2), ("gap", 2), ("delay", 2)][..if long_delays.is_some() { 2 } else { 3 }],
    );
    let subject = |(person, _): &&Pair| {
        let cells = person
            .cells()
            .into_iter()
            .enumerate()
            .filter(|(cell, _)| long_delays.is_none_or(|long| long == (cell % 2 == 1)));
        Subject { levels: vec![person.condition], cells: cells.map(|(_, share)| share).collect() }
    };
    anova(&within, &factors(&[("condition", 2)]), &people.iter().map(subject).collect::<Vec<_>>())
        .unwrap_or_default()
}

fn f_ratio(
    replication: &mut Replication<Pair>,
    name: &str,
    tested: &str,
    long_delays: Option<bool>,
) -> Result<()> {
    replication
        .f_ratio(name, |people| Some(effect(&effects(people, long_delays), tested)?.univariate))
}

/// Judges a claim that every chosen effect is significant at 0.05, or that none is after Bonferroni's correction.
fn significance(
    replication: &mut Replication<Pair>,
    name: &str,
    significant: bool,
    long_delays: Option<bool>,
    chosen: impl Fn(&str) -> bool,
) {
    let mut tests: Vec<Effect> = effects(&replication.everyone(), long_delays)
        .into_iter()
        .filter(|effect| chosen(&effect.name))
        .collect();
    tests.sort_by(|a, b| a.univariate.p().total_cmp(&b.univariate.p()));
    let (deciding, level) =
        if significant { (tests.last(), 0.05) } else { (tests.first(), 0.05 / tests.len() as f64) };
    let evidence = deciding.map_or("a participant has an empty cell".into(), |effect| {
        format!("{}: {}", effect.name, describe_f(effect.univariate))
    });
    replication.claim(
        name,
        deciding.is_some_and(|effect| (effect.univariate.p() < level) == significant),
        evidence,
    );
}

fn both_experiments(number: usize, replication: &mut Replication<Pair>) -> Result<()> {
    significance(replication, &format!("main-effects-{number}"), true, None, |name| {
        ["ratio", "gap", "delay"].contains(&name)
    });
    let reported = if number == 1 { "ratio × delay" } else { "condition × ratio × delay" };
    significance(replication, &format!("other-interactions-{number}"), false, None, |name| {
        name.contains('×') && name != reported
    });
    replication.number(&format!("correlation-{number}"), |people| {
        let means = |condition| {
            let cells: Vec<Vec<f64>> = people
                .iter()
                .filter(|(person, _)| person.condition == condition)
                .map(|(person, _)| person.cells())
                .collect();
            (0..8)
                .map(|cell| mean_and_error(cells.iter().map(|own| own[cell])).0)
                .collect::<Vec<_>>()
        };
        Correlation::of(&means(0), &means(1)).r
    });
    replication.number(&format!("agreement-{number}"), |people| {
        let predicted = people
            .iter()
            .flat_map(|(_, model)| &model.launches)
            .map(|launch| launch.causal.proportion());
        agreement(people.iter().flat_map(|(person, _)| &person.launches), predicted)
    });
    replication.number(&format!("benchmark-{number}"), |people| {
        let answers = people.iter().flat_map(|(person, _)| &person.launches);
        agreement(answers.clone(), benchmark(answers).into_iter().map(Tally::proportion))
    });
    replication
        .paired_t(&format!("asymmetry-t-{number}"), |(person, _)| asymmetry(&person.launches))
}

/// The mean over participants of the share of causal answers in some trials, less that in others.
fn contrast(people: &[&Pair], difference: impl Fn(&Person) -> f64) -> f64 {
    mean_and_error(people.iter().map(|(person, _)| difference(person))).0
}

fn first(replication: &mut Replication<Pair>) -> Result<()> {
    significance(replication, "condition-1", false, None, |name| name == "condition");
    replication
        .number("asymmetry-1", |people| contrast(people, |person| asymmetry(&person.launches)));
    let everyone = replication.everyone();
    let drops = [Dimension::Gap, Dimension::Delay].map(|dimension| {
        contrast(&everyone, |person| {
            person.share(|s| !dimension.is_high(s)) - person.share(|s| dimension.is_high(s))
        })
    });
    replication.claim(
        "falls-1",
        drops.iter().all(|&drop| drop > 0.0),
        format!("below the median less above it: {} (gap, delay)", listed(drops)),
    );
    let rise = contrast(&everyone, |person| {
        person.share(|s| (0.01..0.02).contains(&s.delay)) - person.share(|s| s.delay < 0.01)
    });
    replication.claim(
        "shortest-delay",
        rise > 0.0,
        format!("10 to 20 ms less 0 to 10 ms: {}", listed([rise])),
    );
    f_ratio(replication, "ratio-delay-1", "ratio × delay", None)
}

fn second(replication: &mut Replication<Pair>) -> Result<()> {
    let shares = [0, 1].map(|condition| {
        let group =
            replication.everyone().into_iter().filter(|(person, _)| person.condition == condition);
        mean(&group.map(|(person, _)| person.share(|_| true)).collect::<Vec<_>>())
    });
    replication.claim(
        "stronger-2",
        shares[0] > shares[1],
        format!("P(causal) {} (real or random, pure)", listed(shares)),
    );
    significance(replication, "short-delays-2", false, Some(false), |name| {
        name == "condition" || name.contains('×')
    });
    f_ratio(replication, "condition-2", "condition", None)?;
    f_ratio(replication, "three-way-2", "condition × ratio × delay", None)?;
    f_ratio(replication, "long-condition-2", "condition", Some(true))?;
    f_ratio(replication, "long-interaction-2", "condition × ratio", Some(true))
}
