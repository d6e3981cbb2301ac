//! The noise of Sanborn, Mansinghka & Griffiths (2013), Appendix A.

use super::Noise;
use crate::math::{self, LN_SQRT_TAU};
use crate::{Interval, InvalidValue, positive};

/// Gaussian noise of standard deviation `k` on the scale f(x) = sign(x) ln(w|x| + 1).
///
/// The scatter is k/w at zero and grows in proportion to |x| far from it, as Weber's law has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weber {
    k: f64,
    w: f64,
    /// ln of the density's peak when zero is observed.
    log_peak: f64,
}

impl Weber {
    /// The law with noise `k` and curvature `w`, both positive.
    pub fn new(k: f64, w: f64) -> Result<Self, InvalidValue> {
        let (k, w) = (positive("k", k)?, positive("w", w)?);
        Ok(Self { k, w, log_peak: (w / k).ln() - LN_SQRT_TAU })
    }

    /// f(x). The paper prints it without the absolute value, which negative velocities need.
    #[inline(always)]
    pub fn transform(&self, x: f64) -> f64 {
        math::ln(self.w * x.abs() + 1.0).copysign(x)
    }

    /// The noise on the transformed scale.
    pub fn k(&self) -> f64 {
        self.k
    }

    /// How many standard deviations `observed` lies above `truth`.
    pub fn deviate(&self, observed: f64, truth: f64) -> f64 {
        (self.transform(observed) - self.transform(truth)) / self.k
    }

    /// ln f′(x).
    pub fn log_slope(&self, x: f64) -> f64 {
        self.w.ln() - self.transform(x).abs()
    }

    /// f⁻¹(z).
    pub fn inverse(&self, z: f64) -> f64 {
        ((z.abs().exp() - 1.0) / self.w).copysign(z)
    }
}

impl Noise for Weber {
    fn add_log_likelihoods(&self, observed: f64, truths: &[f64], sums: &mut [f64]) {
        let centre = self.transform(observed);
        // The slope of f is w exp(−|f|); it turns a density over f(x) into one over x.
        let log_peak = self.log_peak - centre.abs();
        let (law, curvature) = (*self, 0.5 / (self.k * self.k));
        math::update(
            sums,
            truths,
            #[inline(always)]
            move |sum, truth| {
                let miss = law.transform(truth) - centre;
                sum + (log_peak - curvature * miss * miss)
            },
        );
    }

    fn window(&self, observed: f64, drop: f64) -> Interval {
        let scaled = Interval::around(self.transform(observed), self.k * (2.0 * drop).sqrt());
        Interval::new(self.inverse(scaled.lo), self.inverse(scaled.hi))
    }

    fn spread(&self, truth: f64) -> f64 {
        self.k * (1.0 / self.w + truth.abs())
    }

    fn skew(&self) -> Option<f64> {
        Some(self.k)
    }

    fn observe(&self, truth: f64, z: f64) -> f64 {
        self.inverse(self.transform(truth) + self.k * z)
    }
}
