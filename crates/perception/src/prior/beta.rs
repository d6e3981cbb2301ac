//! The Beta density, for fractions such as restitution.

use rand::{Rng, RngExt};

use super::Density;
use crate::{Interval, InvalidValue};

/// A Beta density on 0 to 1, with both shapes at least 1 so that it is bounded.
#[derive(Clone, Copy, Debug)]
pub struct Beta {
    alpha: f64,
    beta: f64,
    log_normaliser: f64,
    sampler: rand_distr::Beta<f64>,
}

impl Beta {
    /// The density proportional to x^(`alpha` − 1) (1 − x)^(`beta` − 1).
    pub fn new(alpha: f64, beta: f64) -> Result<Self, InvalidValue> {
        let invalid = InvalidValue {
            name: "each shape of a Beta prior",
            requirement: "from 1 to 1000",
            value: alpha.min(beta),
        };
        let sampler = rand_distr::Beta::new(alpha, beta)
            .ok()
            .filter(|_| [alpha, beta].iter().all(|shape| (1.0..=1e3).contains(shape)));
        let log_normaliser = libm::lgamma(alpha + beta) - libm::lgamma(alpha) - libm::lgamma(beta);
        Ok(Self { alpha, beta, log_normaliser, sampler: sampler.ok_or(invalid)? })
    }
}

impl Density for Beta {
    fn log_density(&self, x: f64) -> f64 {
        let power =
            |shape: f64, base: f64| if shape == 1.0 { 0.0 } else { (shape - 1.0) * base.ln() };
        if (0.0..=1.0).contains(&x) {
            self.log_normaliser + power(self.alpha, x) + power(self.beta, 1.0 - x)
        } else {
            f64::NEG_INFINITY
        }
    }

    fn mode(&self) -> f64 {
        if self.alpha == self.beta {
            0.5
        } else {
            (self.alpha - 1.0) / (self.alpha + self.beta - 2.0)
        }
    }

    fn window(&self, _drop: f64) -> Interval {
        Interval::new(0.0, 1.0)
    }

    fn spread(&self) -> f64 {
        let total = self.alpha + self.beta;
        (self.alpha * self.beta / (total + 1.0)).sqrt() / total
    }

    fn sample(&self, rng: &mut dyn Rng) -> f64 {
        rng.sample(self.sampler)
    }
}
