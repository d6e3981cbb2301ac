//! The Bernoulli likelihood of binary answers, with lapses.

use noisy_newton_observer::probability::logistic;

use super::with_lapse;
use crate::Tally;
use crate::optimise::Curvature;

/// Both answers' probabilities, each computed so that it keeps its precision near zero.
fn probabilities(log_odds: f64, lapse: f64) -> [f64; 2] {
    [with_lapse(log_odds, lapse), with_lapse(-log_odds, lapse)]
}

pub fn nll(tally: Tally, log_odds: f64, lapse: f64) -> f64 {
    tally.nll(probabilities(log_odds, lapse))
}

/// Adds one tally's gradient and Fisher information. `slopes` are those of the probability before
/// any lapse, and the lapse rate comes with its slot if it is free.
pub fn add_curvature(
    tally: Tally,
    log_odds: f64,
    slopes: impl Iterator<Item = (usize, f64)>,
    (lapse, lapse_slot): (f64, Option<usize>),
    curvature: &mut Curvature,
) {
    let [yes, no] = probabilities(log_odds, lapse);
    if yes.min(no) < 1e-150 {
        return;
    }
    let slopes = slopes.map(|(slot, slope)| (slot, (1.0 - lapse) * slope));
    let lapse_slope = lapse_slot.map(|slot| (slot, 0.5 - logistic(log_odds)));
    let nll_slope = tally.reversed().yes / no - tally.yes / yes;
    curvature.add(slopes.chain(lapse_slope), nll_slope, tally.trials / (yes * no));
}
