//! Noise laws: how an observed value scatters about the true one.

mod additive;
mod weber;

pub use additive::Additive;
pub use weber::Weber;

use crate::Interval;

/// A law p(observed | truth).
///
/// As a function of the truth, the likelihood must peak at the observed value and have a
/// continuous slope.
pub trait Noise: std::fmt::Debug + Send + Sync {
    /// Adds ln p(observed | truth) to `sums` for each truth. The density is in the units of `observed`.
    fn add_log_likelihoods(&self, observed: f64, truths: &[f64], sums: &mut [f64]);

    /// The truths whose log-likelihood is within `drop` of its peak.
    fn window(&self, observed: f64, drop: f64) -> Interval;

    /// Roughly the standard deviation of observations of `truth`. It only guides quadrature.
    fn spread(&self, truth: f64) -> f64;

    /// The observation of `truth` at the quantile of the standard normal deviate `z`.
    fn observe(&self, truth: f64, z: f64) -> f64;

    /// If the noise is Gaussian on some scale, the most that the spread changes, as a share of
    /// itself, over one standard deviation. Declaring nothing is always right, only slower.
    fn skew(&self) -> Option<f64> {
        None
    }

    /// ln p(observed | truth).
    fn log_likelihood(&self, observed: f64, truth: f64) -> f64 {
        let mut sum = [0.0];
        self.add_log_likelihoods(observed, &[truth], &mut sum);
        sum[0]
    }
}
