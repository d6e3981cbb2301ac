//! The uniform density.

use rand::{Rng, RngExt};

use super::{Density, Shape};
use crate::{Interval, InvalidValue, positive};

/// A density that is constant on an interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uniform {
    support: Interval,
}

impl Uniform {
    /// Uniform from 0 to 1.
    pub const UNIT: Self = Self { support: Interval::new(0.0, 1.0) };

    /// Uniform from `lo` to `hi`.
    pub fn new(lo: f64, hi: f64) -> Result<Self, InvalidValue> {
        positive("the width of a uniform prior", hi - lo)?;
        Ok(Self { support: Interval::new(lo, hi) })
    }
}

impl Density for Uniform {
    fn log_density(&self, x: f64) -> f64 {
        if self.support.contains(x) { -self.support.width().ln() } else { f64::NEG_INFINITY }
    }

    fn mode(&self) -> f64 {
        self.support.lo + self.support.width() / 2.0
    }

    fn window(&self, _drop: f64) -> Interval {
        self.support
    }

    fn spread(&self) -> f64 {
        self.support.width() / 12f64.sqrt()
    }

    fn sample(&self, rng: &mut dyn Rng) -> f64 {
        self.support.lo + self.support.width() * rng.random::<f64>()
    }

    fn shape(&self) -> Shape {
        Shape::Flat
    }
}
