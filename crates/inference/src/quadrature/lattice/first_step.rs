//! The step of the first lattice, and whether that lattice needs no second to check it.
//!
//! The error of a lattice depends on a few pure numbers: the step in standard deviations, the
//! factors' skew, the tilt, and the distance from Δ = 0, where all the limits meet. The constants
//! here keep it well under the promised tolerance; `tests/properties.rs` sweeps the range.

use crate::quadrature::peak::Peak;
use crate::quadrature::term::Term;

/// The step for Gaussian factors, in standard deviations of the narrowest.
const GAUSSIAN_STEP: f64 = 0.74;
/// The most that the tilt may change a factor's log over one step.
const TILT_PER_STEP: f64 = 1.0;
/// One lattice suffices up to this skew, and this tilt per standard deviation.
const MOST_SKEW: f64 = 0.25;
const MOST_TILT: f64 = 2.5;
/// It also needs a peak that is not this far down its factors, or else is this clear of Δ = 0.
const MOST_DROP: f64 = 8.0;
const LEAST_CLEARANCE: f64 = 4.0;

pub struct FirstStep {
    pub step: f64,
    pub suffices: bool,
}

impl FirstStep {
    pub fn new(term: &Term, peak: &Peak, tilt: [f64; 4]) -> Self {
        let variances = peak.variances;
        let clearance =
            (peak.velocities[0] - peak.velocities[1]) / (variances[0] + variances[1]).sqrt();
        let skew =
            term.factors.iter().try_fold(0.0, |most: f64, factor| Some(most.max(factor.skew()?)));
        let crowding = 1.0 / (1.0 + (clearance / 3.0).powi(4));
        let spreads = GAUSSIAN_STEP / (1.0 + 2.0 * skew.unwrap_or(0.0) * crowding);
        let fineness = (0..4)
            .filter(|&j| variances[j] > 0.0)
            .map(|j| 1.0 / (spreads * spreads * variances[j]) + (tilt[j] / TILT_PER_STEP).powi(2));
        let suffices = skew.is_some_and(|skew| skew <= MOST_SKEW)
            && term.has_gaussian_priors()
            && term.restitution.is_flat()
            && variances.iter().all(|&variance| variance > 0.0)
            && (0..4).map(|j| tilt[j] * tilt[j] * variances[j]).sum::<f64>()
                < MOST_TILT * MOST_TILT
            && (peak.drop < MOST_DROP || clearance > LEAST_CLEARANCE);
        Self { step: fineness.fold(0.0, f64::max).sqrt().recip(), suffices }
    }
}
