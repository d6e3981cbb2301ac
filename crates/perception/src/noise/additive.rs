//! Noise that does not grow with the value.

use super::Noise;
use crate::prior::Gaussian;
use crate::{Density, Interval, InvalidValue};

/// Gaussian noise with the same standard deviation everywhere: the limit of small `w` in
/// [`Weber`](super::Weber).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Additive {
    error: Gaussian,
}

impl Additive {
    /// The law with standard deviation `sd`.
    pub fn new(sd: f64) -> Result<Self, InvalidValue> {
        Ok(Self { error: Gaussian::new(0.0, sd)? })
    }
}

impl Noise for Additive {
    fn add_log_likelihoods(&self, observed: f64, truths: &[f64], sums: &mut [f64]) {
        for (sum, truth) in sums.iter_mut().zip(truths) {
            *sum += self.error.log_density(observed - truth);
        }
    }

    fn window(&self, observed: f64, drop: f64) -> Interval {
        self.error.window(drop) + observed
    }

    fn spread(&self, _truth: f64) -> f64 {
        self.error.spread()
    }

    fn skew(&self) -> Option<f64> {
        Some(0.0)
    }

    fn observe(&self, truth: f64, z: f64) -> f64 {
        truth + z * self.error.spread()
    }
}
