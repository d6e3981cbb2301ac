//! Appendix A: the results under the deterministic decision rule.

use super::EXPERIMENTS;
use super::bias::{pse_table, tabulate};
use super::curves::{Curves, falling, grows_as_restitution_falls, predicted};
use crate::error::Result;
use crate::findings::Findings;
use crate::part::Context;

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let model = noisy_newton_models::parse("noisy-newton[rule=maximising]")?;
    let mut table = pse_table();
    for experiment in EXPERIMENTS {
        let judgments = predicted(context, experiment, &model)?;
        let curves = Curves::of_bias(&judgments);
        let pses = curves.pses();
        findings.claim(
            &format!("bias-{}", experiment.0),
            grows_as_restitution_falls(&pses),
            curves.describe("PSE", &pses),
        );
        tabulate(&mut table, experiment, &model.label, &curves);
        if experiment.0 == 1 {
            let accuracy = Curves::of_accuracy(&judgments);
            findings.claim(
                "accuracy",
                falling(&accuracy.means()),
                accuracy.describe("accuracy", &accuracy.means()),
            );
        }
    }
    findings.table("mass-pses-maximising", table);
    Ok(())
}
