//! What the paper reports of its participants' mass judgments, against the user's participants.

use noisy_newton_observer::Task;

use super::cells::{Cells, fit_of, grand_means, multivariate};
use super::mass::{EXPERIMENT, curves};
use super::{DIRECTIONS, models};
use crate::error::Result;
use crate::findings::{Findings, listed};
use crate::part::Context;
use crate::replication::Replication;
use crate::sanborn_2013::mass::curves::falling;

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    if let Some(participants) = context.observed(EXPERIMENT.design) {
        let people = EXPERIMENT.of_people(&participants)?;
        let mut replication =
            Replication::new(context, EXPERIMENT.design, &participants, &people, findings)?;
        replication.f_ratio("interaction", |people| {
            multivariate(
                people,
                &[("background", 3), ("ratio", 8)],
                Cells::clone,
                "background × ratio",
            )
        })?;
        let means = curves(&grand_means(&replication.everyone())).means();
        replication.claim(
            "order",
            falling(&means),
            format!("P(a) {} (leftward, rest, rightward)", listed(means.clone())),
        );
        for (background, name) in DIRECTIONS.into_iter().enumerate() {
            replication.number(&format!("pse-{name}"), |people| {
                curves(&grand_means(people)).crossings()[background]
            });
        }
        let mut fits = Vec::new();
        for (frame, model) in ["absolute", "relative"].into_iter().zip(models(Task::Mass)?) {
            let predicted = EXPERIMENT.of_model(context, &model)?;
            replication.number(&format!("fit-{frame}"), |people| {
                fit_of(people, &predicted, predicted.len())
            });
            fits.push(fit_of(&replication.everyone(), &predicted, predicted.len()));
        }
        replication.claim(
            "relative-better",
            fits[1] > fits[0],
            format!("r² {} (absolute, relative)", listed(fits.clone())),
        );
    }
    findings.rest_need_raw_data("The participants' responses are not public.");
    Ok(())
}
