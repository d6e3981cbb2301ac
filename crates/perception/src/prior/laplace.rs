//! The Laplace density: a slow-motion prior with a sharper peak and heavier tails than a Gaussian.

use std::f64::consts::SQRT_2;

use rand::{Rng, RngExt};
use rand_distr::Exp1;

use super::{Density, Shape};
use crate::{Interval, InvalidValue, positive};

/// A Laplace density about zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Laplace {
    scale: f64,
    log_peak: f64,
}

impl Laplace {
    /// The density with standard deviation `sd`.
    pub fn new(sd: f64) -> Result<Self, InvalidValue> {
        let scale = positive("the standard deviation", sd)? / SQRT_2;
        Ok(Self { scale, log_peak: -(2.0 * scale).ln() })
    }
}

impl Density for Laplace {
    fn log_density(&self, x: f64) -> f64 {
        self.log_peak - x.abs() / self.scale
    }

    fn mode(&self) -> f64 {
        0.0
    }

    fn window(&self, drop: f64) -> Interval {
        Interval::around(0.0, self.scale * drop)
    }

    fn spread(&self) -> f64 {
        self.scale * SQRT_2
    }

    fn shape(&self) -> Shape {
        Shape::Smooth
    }

    fn sample(&self, rng: &mut dyn Rng) -> f64 {
        self.scale * (rng.sample::<f64, _>(Exp1) - rng.sample::<f64, _>(Exp1))
    }
}
