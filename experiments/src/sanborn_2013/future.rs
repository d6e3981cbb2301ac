//! Two predictions that "Future Directions" proposes: the course of training, and single occlusions.

use noisy_newton_observer::Stimulus;
use noisy_newton_observer::physics::Velocities;
use noisy_newton_plot::{Axis, Figure, Panel};

use super::mass::bias::{pse_table, tabulate};
use super::mass::curves::{Curves, predicted, predicted_through};
use super::mass::panels::{bias_panel, restitution_series, series};
use super::mass::{EXPERIMENTS, Experiment};
use crate::error::Result;
use crate::findings::Findings;
use crate::part::Context;

/// Training trials, as multiples of the number that the prior from before the experiment is worth.
const AMOUNTS: [f64; 7] = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0];

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    training(context, findings)?;
    occlusion(context, findings)
}

fn training(context: &Context, findings: &mut Findings) -> Result<()> {
    let model = noisy_newton_models::parse("noisy-newton[prior=trained]")?;
    let (mut table, mut panels, mut rising) = (pse_table(), Vec::new(), Vec::new());
    for experiment in EXPERIMENTS {
        let mut course = Vec::new();
        for amount in AMOUNTS {
            let curves = Curves::of_bias(&predicted(
                context,
                experiment,
                &model.clone().with("training", amount / (1.0 + amount)),
            )?);
            tabulate(
                &mut table,
                experiment,
                &format!("noisy-newton after training of {amount}"),
                &curves,
            );
            course.push(curves);
        }
        let pses: Vec<Vec<f64>> = course.iter().map(Curves::pses).collect();
        let amounts = Axis::log("Training trials / worth of the prior", 7e-4, 1.4)
            .ticks_at([0.001, 0.01, 0.1, 1.0]);
        let mut panel = Panel::new(
            format!("Experiment {}", experiment.0),
            amounts,
            Axis::linear("PSE, faster / slower", 0.6, 1.1),
        )
        .guide_at_y(1.0);
        for (curve, (e, _)) in course[0].0.iter().enumerate() {
            rising.push(pses.is_sorted_by(|earlier, later| earlier[curve] < later[curve]));
            panel = panel.with([restitution_series(
                *e,
                AMOUNTS.iter().zip(&pses).map(|(&amount, pses)| [amount, pses[curve]]),
            )]);
        }
        panels.push(panel);
    }
    let count = rising.iter().filter(|&&rises| rises).count();
    let entry = findings.claim(
        "training-course",
        count == rising.len(),
        format!("the PSE rises steadily in {count} of {} conditions", rising.len()),
    );
    entry.note("Our choice of learning rule: after n trials, the velocities shown have prior probability n/(n + c).");
    let caption = "Not in the paper. After n training trials, the prior gives the initial velocities that are shown a \
                   probability of n/(n + c), where c is what the old prior is worth. Exact velocities explain a display \
                   so much better than a broad prior that most of the change comes well before n reaches c.";
    findings.figure(Figure::new("training-course", "The time course of training", caption, panels));
    findings.table("training-course", table);
    Ok(())
}

fn occlusion(context: &Context, findings: &mut Findings) -> Result<()> {
    let model = noisy_newton_models::parse("noisy-newton")?;
    let (mut table, mut panels, mut answered) = (pse_table(), Vec::new(), 0);
    for (hidden, name) in Velocities::NAMES.into_iter().enumerate() {
        let hide = |stimulus: Stimulus| Stimulus {
            seen: std::array::from_fn(|j| stimulus.seen[j].filter(|_| j != hidden)),
            ..stimulus
        };
        let judgments =
            predicted_through(context, Experiment(2).design()?.displays()?, &model, hide)?;
        answered += judgments.len();
        let curves = Curves::of_bias(&judgments);
        tabulate(&mut table, Experiment(2), &format!("noisy-newton, {name} occluded"), &curves);
        panels.push(
            bias_panel(&format!("{}_{{{}}} occluded", &name[..1], &name[2..]))
                .with(series(&curves)),
        );
    }
    findings
        .claim("single-occlusion", answered > 0, format!("all {answered} displays answered"))
        .note("Both rivals decline these displays.");
    let caption = "Not in the paper. Noisy Newton at its published parameters in Experiment 2, where a strikes b at rest.";
    findings.figure(Figure::new("single-occlusion", "Occlusion of one velocity", caption, panels));
    findings.table("single-occlusion", table);
    Ok(())
}
