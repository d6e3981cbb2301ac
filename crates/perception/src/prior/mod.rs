//! Priors over one variable: mixtures of atoms and densities.

mod beta;
mod gaussian;
mod laplace;
mod tabulated;
mod uniform;
mod weighted;

pub use beta::Beta;
pub use gaussian::Gaussian;
pub use laplace::Laplace;
pub use uniform::Uniform;

use std::sync::Arc;

use rand::{Rng, RngExt};

use crate::{Interval, InvalidValue, positive};

/// Structure that a density declares, so that an integrator may exploit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Constant over its whole support.
    Flat,
    /// A Gaussian.
    Gaussian,
    /// Positive on the whole line, and smooth except perhaps for a corner at zero.
    Smooth,
    /// Nothing is promised.
    Undeclared,
}

/// A bounded probability density with one peak. Mix several in a [`Prior`] for more peaks.
pub trait Density: std::fmt::Debug + Send + Sync {
    /// ln p(x); −∞ outside the support.
    fn log_density(&self, x: f64) -> f64;

    /// A value at which the density is highest.
    fn mode(&self) -> f64;

    /// A finite interval that holds every value whose log density is within `drop` of the highest.
    fn window(&self, drop: f64) -> Interval;

    /// Roughly the standard deviation. It only guides quadrature.
    fn spread(&self) -> f64;

    /// One random draw.
    fn sample(&self, rng: &mut dyn Rng) -> f64;

    /// What an integrator may assume. Declaring nothing is always right, only slower.
    fn shape(&self) -> Shape {
        Shape::Undeclared
    }

    /// Adds ln p(x) to `sums` for each x.
    fn add_log_densities(&self, xs: &[f64], sums: &mut [f64]) {
        for (sum, &x) in sums.iter_mut().zip(xs) {
            *sum += self.log_density(x);
        }
    }
}

/// One part of a mixture.
#[derive(Clone, Debug)]
pub enum Component {
    /// All of the part's probability at one value.
    Atom(f64),
    /// The part's probability spread by a density.
    Density(Arc<dyn Density>),
}

impl Component {
    /// Whether all values that are possible are equally likely.
    pub fn is_flat(&self) -> bool {
        match self {
            Self::Atom(_) => true,
            Self::Density(density) => density.shape() == Shape::Flat,
        }
    }

    /// The values whose log density is within `drop` of the highest.
    pub fn window(&self, drop: f64) -> Interval {
        match self {
            Self::Atom(x) => Interval::new(*x, *x),
            Self::Density(density) => density.window(drop),
        }
    }
}

/// A mixture of atoms and densities, with weights that sum to one.
#[derive(Clone, Debug)]
pub struct Prior {
    parts: Vec<(f64, Component)>,
}

impl Prior {
    /// Certainty that the value is `x`.
    pub fn atom(x: f64) -> Self {
        Self { parts: vec![(1.0, Component::Atom(x))] }
    }

    /// A prior that is one density.
    pub fn density(density: impl Density + 'static) -> Self {
        Self { parts: vec![(1.0, Component::Density(Arc::new(density)))] }
    }

    /// A mixture in the given proportions. Parts of weight zero are left out.
    pub fn mixture(priors: impl IntoIterator<Item = (f64, Self)>) -> Result<Self, InvalidValue> {
        let mut parts = Vec::new();
        for (weight, prior) in priors.into_iter().filter(|(weight, _)| *weight != 0.0) {
            let weight = positive("a mixture weight", weight)?;
            parts.extend(prior.parts.into_iter().map(|(inner, part)| (weight * inner, part)));
        }
        let total = positive("the total weight", parts.iter().map(|(weight, _)| weight).sum())?;
        parts.iter_mut().for_each(|(weight, _)| *weight /= total);
        Ok(Self { parts })
    }

    /// This prior with a mode at `x` (Jepson, Richards & Knill, 1996): an atom of probability `weight`.
    pub fn with_mode(self, x: f64, weight: f64) -> Result<Self, InvalidValue> {
        Self::mixture([(weight, Self::atom(x)), (1.0 - weight, self)])
    }

    /// Each weight with its component.
    pub fn parts(&self) -> &[(f64, Component)] {
        &self.parts
    }

    /// The chance that two independent draws are equal, which only atoms allow.
    pub fn tie_probability(&self) -> f64 {
        let atoms = || {
            self.parts.iter().filter_map(|(weight, part)| match part {
                Component::Atom(x) => Some((weight, x)),
                Component::Density(_) => None,
            })
        };
        atoms()
            .flat_map(|(p, x)| atoms().filter(move |(_, y)| x == *y).map(move |(q, _)| p * q))
            .sum()
    }

    /// One random draw.
    pub fn sample(&self, rng: &mut dyn Rng) -> f64 {
        let mut left: f64 = rng.random();
        let chosen = self.parts.iter().position(|(weight, _)| {
            left -= weight;
            left < 0.0
        });
        match &self.parts[chosen.unwrap_or(0)].1 {
            Component::Atom(x) => *x,
            Component::Density(density) => density.sample(rng),
        }
    }
}
