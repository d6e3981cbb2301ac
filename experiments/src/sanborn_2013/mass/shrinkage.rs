//! Why the prior biases noisy Newton: the decision boundary of Figure 4 and the densities of Figure 6.

use noisy_newton_fit::stats::mean;
use noisy_newton_inference::{Beliefs, Seen, VelocitySum};
use noisy_newton_observer::physics::{Collision, mass_share};
use noisy_newton_plot::{Anchor, Axis, Colour, Figure, Line, Mark, Marker, Panel, Point, Series};
use rayon::prelude::*;

use super::curves::{Curves, predicted};
use super::panels::{RESTITUTIONS, restitution_series};
use super::{Experiment, published_beliefs};
use crate::error::Result;
use crate::findings::{Findings, listed};
use crate::part::Context;

/// The speed of a in the paper's example: the middle one of Experiment 2.
const SPEED: f64 = 3.18;
/// The densities are tabulated at multiples of this, in cm/s, out to this many on each side.
const STEP: f64 = 0.125;
const STEPS: i32 = 176;

type Density = Vec<Point>;

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let beliefs = published_beliefs()?;
    let seen = [SPEED, 0.0, 0.0, SPEED].map(Some);
    let sums = [VelocitySum::Initial, VelocitySum::Final];
    let both = |seen: Seen| -> Result<[Density; 2]> {
        Ok([density(&beliefs, &seen, sums[0])?, density(&beliefs, &seen, sums[1])?])
    };
    let (priors, posteriors) = (both([None; 4])?, both(seen)?);
    let likelihoods = [likelihood(&beliefs, [SPEED, 0.0]), likelihood(&beliefs, [0.0, SPEED])];

    let variances = priors.each_ref().map(|prior| moment(prior, 2));
    findings.claim(
        "prior-variance",
        variances[1] > variances[0],
        format!("variances {} (initial, final)", listed(variances)),
    );
    let gap = likelihoods[0]
        .iter()
        .zip(&likelihoods[1])
        .map(|(u, v)| (u[1] - v[1]).abs())
        .fold(0.0, f64::max);
    findings.claim(
        "equal-likelihoods",
        gap < 1e-6,
        format!("greatest difference {}", listed([gap])),
    );
    let means = posteriors.each_ref().map(|posterior| moment(posterior, 1));
    findings.claim(
        "posterior-means",
        means[0].abs() < means[1].abs(),
        format!("means {} (initial, final)", listed(means)),
    );
    prior_claim(context, findings)?;

    findings.figure(densities_figure([
        ("Prior", priors),
        ("Likelihood", likelihoods),
        ("Posterior", posteriors),
    ]));
    findings.figure(boundary_figure(means[0]));
    Ok(())
}

fn prior_claim(context: &Context, findings: &mut Findings) -> Result<()> {
    let model = noisy_newton_models::parse("noisy-newton")?;
    let mean_pse = |model| {
        Ok::<_, crate::ReproduceError>(mean(
            &Curves::of_bias(&predicted(context, Experiment(2), model)?).pses(),
        ))
    };
    let pses = [mean_pse(&model)?, mean_pse(&model.clone().with("sigma", 1000))?];
    let entry = findings.claim(
        "due-to-prior",
        pses[1].ln().abs() < pses[0].ln().abs(),
        format!("mean PSE {} (sigma = 2, 1000)", listed(pses)),
    );
    entry.note("Tested by flattening the prior in Experiment 2, which should weaken the bias.");
    Ok(())
}

fn grid() -> impl IndexedParallelIterator<Item = f64> {
    (-STEPS..STEPS + 1).into_par_iter().map(|step| f64::from(step) * STEP)
}

fn density(beliefs: &Beliefs, seen: &Seen, sum: VelocitySum) -> Result<Density> {
    grid().map(|value| Ok([value, beliefs.density_of_sum(seen, sum, value)?])).collect()
}

/// The convolution of two velocities' likelihoods, scaled to unit area.
fn likelihood(beliefs: &Beliefs, [first, second]: [f64; 2]) -> Density {
    let at = |sum: f64| {
        let splits = (-800..=800).map(|step| f64::from(step) * STEP / 4.0);
        let log = |truth: f64| {
            beliefs.noise.log_likelihood(first, truth)
                + beliefs.noise.log_likelihood(second, sum - truth)
        };
        [sum, splits.map(|truth| log(truth).exp()).sum()]
    };
    let unscaled: Density = grid().map(at).collect();
    let area = moment(&unscaled, 0);
    unscaled.into_iter().map(|[sum, height]| [sum, height / area]).collect()
}

fn moment(density: &Density, power: i32) -> f64 {
    density.iter().map(|[x, height]| x.powi(power) * height * STEP).sum()
}

fn densities_figure(kinds: [(&str, [Density; 2]); 3]) -> Figure {
    let axes = (
        Axis::linear("Sum of velocities (cm/s)", -8.0, 10.0).ticks_at([-8.0, -4.0, 0.0, 4.0, 8.0]),
        Axis::linear("Density (s/cm)", 0.0, 0.45),
    );
    let mut panel = Panel::new("", axes.0, axes.1);
    for ((kind, densities), colour) in
        kinds.into_iter().zip([Colour::Blue, Colour::Orange, Colour::Black])
    {
        let styles = [("u_{a} + u_{b}", Line::Solid), ("v_{a} + v_{b}", Line::Dashed)];
        for (density, (sum, line)) in densities.into_iter().zip(styles) {
            panel = panel
                .with([Series::line(density, colour, line).labelled(format!("{kind}, {sum}"))]);
        }
    }
    let caption = "For equal masses and e = 1, with u_a = v_b = 3.18 cm/s and u_b = v_a = 0 observed. The two \
                   likelihoods coincide. The narrower prior on the initial sum pulls its posterior nearer to zero, \
                   so a seems heavier.";
    Figure::new("figure-06", "Figure 6. Densities of the sums of velocities", caption, vec![panel])
}

fn boundary_figure(inferred_sum: f64) -> Figure {
    let panels = vec![
        boundary_panel("A. True initial sum", SPEED),
        boundary_panel("B. Inferred initial sum", inferred_sum),
    ];
    let caption = format!(
        "Final velocities of Experiment 2's displays with u_a = 3.18 cm/s. In the shaded region, v_a + v_b exceeds \
         u_a + u_b, so a is judged heavier (equation 5). A: lower restitution puts displays nearer the boundary. \
         B: with the posterior mean of u_a + u_b from Figure 6, {inferred_sum:.2} cm/s, the boundary passes \
         displays in which a is lighter."
    );
    Figure {
        panel_size: [360, 360],
        ..Figure::new("figure-04", "Figure 4. The decision boundary", caption, panels)
    }
}

fn boundary_panel(title: &str, sum: f64) -> Panel {
    let ([left, right], [bottom, top]) = ([-2.6, 3.4], [0.0, 5.0]);
    let heavier = vec![[sum - top, top], [right, top], [right, bottom], [sum, bottom]];
    let mut panel = Panel::new(
        title,
        Axis::linear("v_{a} (cm/s)", left, right),
        Axis::linear("v_{b} (cm/s)", bottom, top),
    )
    .with([Mark::Area(heavier, Colour::Pale, Line::None)])
    .with([
        Mark::Text([-1.3, 4.7], "a judged heavier".into(), Anchor::Left),
        Mark::Text([-2.4, 0.3], "b judged heavier".into(), Anchor::Left),
    ]);
    let sides = [("m_{a} > m_{b}", Marker::Cross, 1), ("m_{a} < m_{b}", Marker::Ring, -1)];
    for restitution in RESTITUTIONS {
        panel = panel.with([restitution_series(restitution, []).marked(Marker::None)]);
        for (_, marker, power) in sides {
            let collide = |ratio: f64| {
                Collision {
                    u_a: SPEED,
                    u_b: 0.0,
                    mass_share: mass_share(ratio.powi(power)),
                    restitution,
                }
                .velocities()
            };
            let points = [1.25, 1.5, 2.0, 3.0].map(collide).map(|after| [after.v_a, after.v_b]);
            panel = panel.with([restitution_series(restitution, points)
                .marked(marker)
                .joined(Line::None)
                .labelled("")]);
        }
    }
    panel.with(sides.map(|(label, marker, _)| {
        Series::line([], Colour::Black, Line::None).marked(marker).labelled(label)
    }))
}
