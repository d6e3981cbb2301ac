//! The Bernoulli likelihood of binary answers, with lapses.

use noisy_newton_observer::probability::logistic;

use crate::Tally;
use crate::optimise::Curvature;

/// The probabilities of yes and no before any lapse. Each keeps its precision near zero.
pub type Chances = [f64; 2];

pub fn chances(log_odds: f64) -> Chances {
    [logistic(log_odds), logistic(-log_odds)]
}

pub fn lapsed(p: f64, lapse: f64) -> f64 {
    lapse / 2.0 + (1.0 - lapse) * p
}

pub fn nll(tally: Tally, chances: Chances, lapse: f64) -> f64 {
    tally.nll(chances.map(|p| lapsed(p, lapse)))
}

/// Adds one tally's gradient and Fisher information. `slopes` are those of the probability before
/// any lapse, and the lapse rate comes with its slot if it is free.
pub fn add_curvature(
    tally: Tally,
    chances: Chances,
    slopes: impl Iterator<Item = (usize, f64)>,
    (lapse, lapse_slot): (f64, Option<usize>),
    curvature: &mut Curvature,
) {
    let [yes, no] = chances.map(|p| lapsed(p, lapse));
    if yes.min(no) < 1e-150 {
        return;
    }
    let slopes = slopes.map(|(slot, slope)| (slot, (1.0 - lapse) * slope));
    let lapse_slope = lapse_slot.map(|slot| (slot, 0.5 - chances[0]));
    let nll_slope = tally.reversed().yes / no - tally.yes / yes;
    curvature.add(slopes.chain(lapse_slope), nll_slope, tally.trials / (yes * no));
}
