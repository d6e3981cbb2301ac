//! A prior over a fraction, reweighted by the fraction itself. The evidence under it gives a posterior mean.

use std::sync::Arc;

use rand::{Rng, RngExt};

use super::{Component, Density, Prior};
use crate::Interval;

/// The points at which a density's mean and mode are sought.
const POINTS: u16 = 2000;

#[derive(Debug)]
struct Weighted {
    density: Arc<dyn Density>,
    mean: f64,
    mode: f64,
}

impl Weighted {
    fn new(density: Arc<dyn Density>) -> Self {
        let support = density.window(40.0);
        let step = support.width() / f64::from(POINTS);
        let heights = (0..POINTS)
            .map(|point| support.lo + step * (f64::from(point) + 0.5))
            .map(|x| (x, x * density.log_density(x).exp()));
        let mode =
            heights.clone().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(support.hi, |(x, _)| x);
        Self { mean: step * heights.map(|(_, height)| height).sum::<f64>(), mode, density }
    }
}

impl Density for Weighted {
    fn log_density(&self, x: f64) -> f64 {
        self.density.log_density(x) + (x.max(0.0) / self.mean).ln()
    }

    fn mode(&self) -> f64 {
        self.mode
    }

    fn window(&self, drop: f64) -> Interval {
        self.density.window(drop)
    }

    fn spread(&self) -> f64 {
        self.density.spread()
    }

    fn sample(&self, rng: &mut dyn Rng) -> f64 {
        loop {
            let x = self.density.sample(rng);
            if rng.random::<f64>() < x {
                return x;
            }
        }
    }
}

impl Prior {
    /// For a prior p within 0 to 1: its mean, and the prior proportional to x p(x), if there is one.
    pub fn weighted_by_value(&self) -> (f64, Option<Self>) {
        let weighted = |(weight, part): &(f64, Component)| match part {
            Component::Atom(x) => (weight * x, Self::atom(*x)),
            Component::Density(density) => {
                let weighted = Weighted::new(density.clone());
                (weight * weighted.mean, Self::density(weighted))
            }
        };
        let parts: Vec<(f64, Self)> = self.parts.iter().map(weighted).collect();
        (parts.iter().map(|(weight, _)| weight).sum(), Self::mixture(parts).ok())
    }
}
