//! The Gaussian density: with mean zero, the belief that slow motion is likelier than fast.

use rand::{Rng, RngExt};
use rand_distr::StandardNormal;

use super::{Density, Shape};
use crate::math::LN_SQRT_TAU;
use crate::{Interval, InvalidValue, positive};

/// A Gaussian density.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gaussian {
    mean: f64,
    sd: f64,
    log_peak: f64,
}

impl Gaussian {
    /// The density with this mean and standard deviation.
    pub fn new(mean: f64, sd: f64) -> Result<Self, InvalidValue> {
        Ok(Self {
            mean,
            sd: positive("the standard deviation", sd)?,
            log_peak: -sd.ln() - LN_SQRT_TAU,
        })
    }
}

impl Density for Gaussian {
    fn log_density(&self, x: f64) -> f64 {
        self.log_peak - 0.5 / self.sd.powi(2) * (x - self.mean).powi(2)
    }

    fn mode(&self) -> f64 {
        self.mean
    }

    fn window(&self, drop: f64) -> Interval {
        Interval::around(self.mean, self.sd * (2.0 * drop).sqrt())
    }

    fn spread(&self) -> f64 {
        self.sd
    }

    fn sample(&self, rng: &mut dyn Rng) -> f64 {
        self.mean + self.sd * rng.sample::<f64, _>(StandardNormal)
    }

    fn shape(&self) -> Shape {
        Shape::Gaussian
    }
}
