//! "Effect of Coefficient of Restitution": accuracy in Experiment 1.

use noisy_newton_fit::stats::mean;
use noisy_newton_plot::Figure;

use super::curves::{Curves, Judgment, falling, predicted};
use super::panels::{accuracy_panel, series};
use super::people::{mean_series, persons};
use super::{Experiment, models};
use crate::error::Result;
use crate::findings::Findings;
use crate::part::Context;

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let mut panels = Vec::new();
    let mut judgments = Vec::new();
    for (title, model) in models()? {
        judgments = predicted(context, Experiment(1), &model)?;
        let curves = Curves::of_accuracy(&judgments);
        let means = curves.means();
        let holds = match model.label.as_str() {
            "direct-perception" => means.iter().all(|mean| (mean - means[0]).abs() < 1e-9),
            _ => falling(&means),
        };
        findings.claim(&model.label, holds, curves.describe("accuracy", &means));
        panels.push(accuracy_panel(title).with(series(&curves)));
    }
    let mut footnote = String::new();
    if let Some(participants) = context.observed(&Experiment(1).name()) {
        let people = persons(Experiment(1), &participants)?;
        panels.insert(
            0,
            accuracy_panel(participants.title()).with(mean_series(&people, Curves::of_accuracy)),
        );
        footnote = participants.footnote();
    }
    let caption = "Expected accuracy of each model at its published parameters. Direct perception's three curves \
                   coincide. The text prints no human accuracies.";
    findings.figure(
        Figure::new("figure-03", "Figure 3. Accuracy in Experiment 1", caption, panels)
            .with_footnote(footnote),
    );
    boundary_claims(&judgments, findings);
    Ok(())
}

fn boundary_claims(judgments: &[Judgment], findings: &mut Findings) {
    let margin = |judgment: &Judgment| judgment.scene.velocities.heavier_margin();
    let separated = judgments
        .iter()
        .filter(|judgment| (margin(judgment) > 0.0) == (judgment.mass_ratio > 1.0))
        .count();
    findings.claim(
        "boundary",
        separated == judgments.len(),
        format!("{separated} of {} displays", judgments.len()),
    );

    let curves = Curves::of_accuracy(judgments);
    let distance = |&(e, _): &(f64, _)| {
        let margins = judgments
            .iter()
            .filter(|judgment| judgment.restitution == e)
            .map(|judgment| margin(judgment).abs());
        mean(&margins.collect::<Vec<_>>())
    };
    let distances: Vec<f64> = curves.0.iter().map(distance).collect();
    findings.claim(
        "nearer-boundary",
        falling(&distances),
        curves.describe("mean margin (cm/s)", &distances),
    );
}
