//! What the paper reports of its participants' ratings, against the user's participants.

use noisy_newton_observer::Task;

use super::causality::{DELAYS, EXPERIMENT, PER_DELAY, by_background, by_delay, by_ratio};
use super::cells::{Cells, fit_of, grand_means, multivariate};
use super::models;
use crate::error::Result;
use crate::findings::{Findings, listed};
use crate::part::Context;
use crate::replication::Replication;

const FACTORS: [(&str, usize); 3] = [("delay", 5), ("background", 3), ("ratio", 5)];

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    if let Some(participants) = context.observed(EXPERIMENT.design) {
        let people = EXPERIMENT.of_people(&participants)?;
        let mut replication =
            Replication::new(context, EXPERIMENT.design, &participants, &people, findings)?;
        tests(&mut replication)?;
        let delays = by_delay(&grand_means(&replication.everyone()));
        let levelled = (delays[3] - delays[4]).abs() < 0.1 * (delays[0] - delays[4]);
        replication.claim(
            "floor",
            levelled,
            format!("share of the scale {} at 0 to 280 ms", listed(delays)),
        );
        for (frame, model) in ["absolute", "relative"].into_iter().zip(models(Task::Causality)?) {
            let predicted = EXPERIMENT.of_model(context, &model)?;
            replication
                .number(&format!("fit-{frame}"), |people| fit_of(people, &predicted, PER_DELAY));
        }
    }
    findings.rest_need_raw_data("The participants' responses are not public.");
    Ok(())
}

fn tests(replication: &mut Replication<Cells>) -> Result<()> {
    replication.f_ratio("delay-ratio", |people| {
        multivariate(people, &FACTORS, Cells::clone, "delay × ratio")
    })?;
    // The three-way interaction has 32 degrees of freedom, so it has no multivariate test with 29 people.
    let others = ["delay × background", "background × ratio", "delay × background × ratio"];
    let ps: Vec<f64> = others
        .iter()
        .filter_map(|name| {
            Some(multivariate(&replication.everyone(), &FACTORS, Cells::clone, name)?.p())
        })
        .collect();
    replication.claim(
        "other-interactions",
        !ps.is_empty() && ps.iter().all(|&p| p > 0.05 / ps.len() as f64),
        format!("p = {}", listed(ps.clone())),
    );
    for (delay, seconds) in DELAYS.into_iter().enumerate() {
        replication.f_ratio(&format!("ratio-{:.0}", 1e3 * seconds), |people| {
            multivariate(people, &FACTORS[2..], |cells| by_ratio(cells, delay), "ratio")
        })?;
    }
    replication.f_ratio("background", |people| {
        multivariate(people, &FACTORS[1..2], by_background, "background")
    })?;
    for (name, other) in [("right-rest", 1), ("right-left", 0)] {
        replication
            .paired_t(name, |cells| by_background(cells)[other] - by_background(cells)[2])?;
    }
    Ok(())
}
