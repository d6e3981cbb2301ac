//! The ratios against ε, as sampled.

use noisy_newton_modal::Ratios;
use noisy_newton_plot::{Axis, Figure, Panel, Series};

use crate::error::Result;
use crate::findings::Findings;
use crate::part::Context;

const QUESTIONS: [(&str, &str); 6] = [
    ("Gas particle", "gas/glance"),
    ("Gas particle in stereo", "gas/stereo"),
    ("Mode at rest", "rest/glance"),
    ("Ball: F_{floor}", "ball/floor"),
    ("Ball: F_{air}", "ball/air"),
    ("Ball: point Z", "point-z/velocity"),
];
const EPSILONS: [f64; 5] = [0.1, 0.03, 0.01, 0.003, 0.001];

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let mut panels = Vec::new();
    for (title, path) in QUESTIONS {
        let (modal, question) = super::question(path)?;
        let measured = modal.measure(&question, &EPSILONS, context.seed)?;
        let series = |style, label, ratio: fn(&Ratios<f64>) -> f64| {
            Series::condition(
                style,
                label,
                EPSILONS
                    .into_iter()
                    .zip(&measured.ratios)
                    .map(|(epsilon, ratios)| [epsilon, ratio(ratios)]),
            )
        };
        let resolutions = Axis::log("Resolution ε", 7e-4, 0.14).ticks_at([0.001, 0.01, 0.1]);
        let ratios = [
            series(0, "Prior ratio", |r| r.prior),
            series(2, "Likelihood ratio", |r| r.likelihood),
            series(1, "Posterior ratio", |r| r.posterior),
        ];
        panels.push(
            Panel::new(title, resolutions, Axis::log("Ratio", 1e-9 / 2.0, 1e10))
                .guide_at_y(1.0)
                .with(ratios),
        );
    }
    let caption = "Not in the paper. Sampled under uniform densities and equal weights; each line's slope is that ratio's \
                   order. The property is rest, except at Z, where it is being on the floor. An inference is reliable if \
                   the posterior ratio rises toward the left.";
    findings.figure(Figure::new(
        "ratios",
        "The three ratios as the resolution shrinks",
        caption,
        panels,
    ));
    Ok(())
}
