//! Appendix C: why the heuristic cannot follow people at low restitution. Figure 14.

use noisy_newton_observer::physics::{Collision, mass_share};
use noisy_newton_plot::{Axis, Figure, Line, Marker, Panel};

use super::Experiment;
use super::curves::{Judgment, falling, predicted};
use super::panels::{RESTITUTIONS, restitution_series};
use crate::error::Result;
use crate::findings::{Findings, listed};
use crate::part::Context;

/// The ends of the figure's axes.
const RATIOS: [f64; 2] = [0.04, 4.0];
const STEEPEST: f64 = 12.0;

fn speed_ratio(mass_ratio: f64, restitution: f64) -> f64 {
    let after = Collision { u_a: 1.0, u_b: 0.0, mass_share: mass_share(mass_ratio), restitution }
        .velocities();
    after.v_b / after.v_a
}

/// The curve of one restitution from the ratio `far` toward its pole, as far as the figure shows it.
fn branch(e: f64, far: f64) -> Vec<[f64; 2]> {
    let edge = STEEPEST.copysign(far - e);
    let near = edge * e / (edge - 1.0 - e);
    let ratios = (0..=60).map(|step| near * (far / near).powf((f64::from(step) / 60.0).powi(2)));
    ratios.map(|ratio| [ratio, speed_ratio(ratio, e)]).collect()
}

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let trials = predicted(context, Experiment(2), &noisy_newton_models::parse("heuristic")?)?;
    let count = |side: &dyn Fn(&Judgment) -> bool, holds: &dyn Fn(f64, f64) -> bool| {
        let on_side = trials.iter().filter(|trial| side(trial)).map(|trial| trial.scene.velocities);
        let (all, passing) =
            (on_side.clone().count(), on_side.filter(|v| holds(v.v_a, v.v_b)).count());
        (passing == all, format!("{passing} of {all} displays"))
    };
    let (holds, evidence) =
        count(&|trial| trial.mass_ratio > trial.restitution, &|v_a, v_b| v_b > v_a && v_a > 0.0);
    findings.claim("above-pole", holds, evidence);
    let (holds, evidence) = count(&|trial| trial.mass_ratio < trial.restitution, &|v_a, v_b| {
        v_a < 0.0 && v_b + 1e-9 >= -v_a
    });
    findings.claim("below-pole", holds, evidence);

    let branches = RESTITUTIONS.map(|e| (e, RATIOS.map(|far| branch(e, far))));
    let misses = branches.iter().flat_map(|(e, sides)| {
        sides.iter().flatten().map(move |[r, y]| (y - r * (1.0 + e) / (r - e)).abs())
    });
    let worst = misses.fold(0.0, f64::max);
    findings.claim(
        "formula",
        worst < 1e-9,
        format!("greatest difference from equations 1 and 2: {}", listed([worst])),
    );
    let falls = branches
        .iter()
        .filter(|(_, [_, above])| falling(&above.iter().map(|[_, y]| *y).collect::<Vec<_>>()))
        .count();
    findings.claim(
        "falling",
        falls == branches.len(),
        format!("falls at {falls} of {} restitutions", branches.len()),
    );

    let ratios = Axis::log("Mass ratio m_{a} / m_{b}", RATIOS[0], RATIOS[1])
        .ticks_at([0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0]);
    let speeds = Axis::linear("Final velocity ratio v_{b} / v_{a}", -STEEPEST, STEEPEST);
    let mut panel = Panel::new("", ratios, speeds).guide_at_y(0.0);
    for (e, sides) in branches {
        panel = panel.with(sides.map(|side| restitution_series(e, side).marked(Marker::None)));
        panel = panel.with([restitution_series(e, [[e, -STEEPEST], [e, STEEPEST]])
            .marked(Marker::None)
            .joined(Line::Dotted)]);
    }
    let caption = "With b at rest before contact. Each dotted line marks m_a/m_b = e, where a stops dead. Left of it, \
                   a ricochets. Right of it, the ratio falls as a gets heavier, so the final-speed heuristic \
                   cannot choose a more often.";
    findings.figure(Figure::new(
        "figure-14",
        "Figure 14. The ratio of final velocities",
        caption,
        vec![panel],
    ));
    Ok(())
}
