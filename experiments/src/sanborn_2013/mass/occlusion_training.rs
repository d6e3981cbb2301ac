//! "Effect of Occlusion" and "Effect of Training": Figure 8.

use noisy_newton_plot::Figure;
use noisy_newton_tables::Cell;

use super::bias::{pse_table, tabulate};
use super::curves::{Curves, more_biased, predicted, predicted_occluded};
use super::panels::{bias_panel, series};
use super::{EXPERIMENTS, models};
use crate::error::Result;
use crate::findings::{Findings, listed};
use crate::ledger::Verdict;
use crate::part::Context;

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let [(_, direct), (_, heuristic), (_, model)] = models()?;
    let mut table = pse_table();
    let mut rows = [Vec::new(), Vec::new()];
    for experiment in EXPERIMENTS {
        let number = experiment.0;
        let plain = Curves::of_bias(&predicted(context, experiment, &model)?).pses();
        let occluded = Curves::of_bias(&predicted_occluded(context, experiment, &model)?);
        let trained = Curves::of_bias(&predicted(
            context,
            experiment,
            &model.clone().with("prior", "trained"),
        )?);
        let against_plain = |curves: &Curves| {
            format!(
                "{}; otherwise {}",
                curves.describe("PSE", &curves.pses()),
                listed(plain.clone())
            )
        };

        let entry = findings.claim(
            &format!("occluded-{number}"),
            more_biased(&occluded.pses(), &plain),
            against_plain(&occluded),
        );
        entry.note(
            "A PSE below 1/3 lies beyond the tested ratios, and comes from the fitted curve.",
        );
        let entry = findings.claim(
            &format!("trained-{number}"),
            more_biased(&plain, &trained.pses()),
            against_plain(&trained),
        );
        entry.note(
            "Bias is the distance of the log PSE from zero, and must shrink at every restitution.",
        );
        for (row, (letter, name, curves)) in
            rows.iter_mut().zip([("A", "occluded", &occluded), ("B", "trained", &trained)])
        {
            tabulate(&mut table, experiment, &format!("noisy-newton, {name}"), curves);
            row.push(
                bias_panel(&format!("{letter}. Experiment {number}, {name}")).with(series(curves)),
            );
        }
    }
    let decline = [direct, heuristic]
        .iter()
        .filter(|rival| predicted_occluded(context, EXPERIMENTS[0], rival).is_err())
        .count();
    findings
        .claim("rivals-occluded", decline == 2, format!("{decline} of 2 decline"))
        .note("This follows from how Appendix A defines them.");
    for name in ["people-occluded", "people-trained"] {
        findings
            .record(name, Verdict::NotComparable, Cell::Empty)
            .note("A result of other studies, which the paper cites without numbers.");
    }
    let caption = "Noisy Newton at its published parameters. A: only the final velocities are seen. B: the prior \
                   holds only the initial velocities that are shown. Compare Figures 5 and 7.";
    findings.figure(Figure::new(
        "figure-08",
        "Figure 8. Occlusion and training",
        caption,
        rows.concat(),
    ));
    findings.table("mass-pses-occluded-trained", table);
    Ok(())
}
