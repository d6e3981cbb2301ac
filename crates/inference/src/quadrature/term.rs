//! The integrand for one choice of prior components: a product of one factor per velocity.

use noisy_newton_perception::{Component, Density, Interval, Noise, Shape};

/// One velocity's likelihood, if it is seen, times its prior, if it is an initial velocity.
#[derive(Clone, Copy)]
pub struct Factor<'a> {
    noise: &'a dyn Noise,
    observed: Option<f64>,
    prior: Option<&'a Component>,
    /// An upper bound on the factor's logarithm.
    pub ceiling: f64,
}

impl<'a> Factor<'a> {
    pub fn new(noise: &'a dyn Noise, observed: Option<f64>, prior: Option<&'a Component>) -> Self {
        let mut factor = Self { noise, observed, prior, ceiling: 0.0 };
        factor.ceiling = observed.map_or(0.0, |x| noise.log_likelihood(x, x))
            + factor.density().map_or(0.0, |density| density.log_density(density.mode()));
        factor
    }

    pub fn density(&self) -> Option<&'a dyn Density> {
        match self.prior? {
            Component::Density(density) => Some(&**density),
            Component::Atom(_) => None,
        }
    }

    /// The velocity's value, if the prior fixes it.
    pub fn atom(&self) -> Option<f64> {
        match self.prior? {
            Component::Atom(x) => Some(*x),
            Component::Density(_) => None,
        }
    }

    /// The skew that the noise law declares; `None` if it declares none or the velocity is hidden.
    pub fn skew(&self) -> Option<f64> {
        self.observed.and(self.noise.skew())
    }

    pub fn add_logs(&self, velocities: &[f64], sums: &mut [f64]) {
        if let Some(observed) = self.observed {
            self.noise.add_log_likelihoods(observed, velocities, sums);
        }
        if let Some(density) = self.density() {
            density.add_log_densities(velocities, sums);
        }
    }

    /// An interval outside which the factor's logarithm is more than `drop` below its ceiling.
    pub fn window(&self, drop: f64) -> Interval {
        let likely = self.observed.map_or(Interval::ALL, |x| self.noise.window(x, drop));
        self.prior.map_or(likely, |prior| likely.intersect(prior.window(drop)))
    }

    /// The precisions that the likelihood and the prior have near `velocity`.
    fn precisions(&self, velocity: f64) -> [f64; 2] {
        let spreads = [
            self.observed.map(|_| self.noise.spread(velocity)),
            self.density().map(Density::spread),
        ];
        spreads.map(|spread| spread.map_or(0.0, |spread| 1.0 / (spread * spread)))
    }

    /// The variance of a Gaussian that resembles the factor near `velocity`; infinite if it is flat.
    pub fn variance(&self, velocity: f64) -> f64 {
        if self.atom().is_some() {
            0.0
        } else {
            1.0 / self.precisions(velocity).iter().sum::<f64>()
        }
    }

    /// Roughly where the factor peaks.
    pub fn centre(&self) -> f64 {
        let observed = self.observed.unwrap_or(0.0);
        match self.prior {
            None => observed,
            Some(Component::Atom(x)) => *x,
            Some(Component::Density(density)) => {
                let [sense, belief] = self.precisions(observed);
                let compromise = (sense * observed + belief * density.mode()) / (sense + belief);
                density.window(f64::MAX.sqrt()).nearest(compromise)
            }
        }
    }
}

/// The factors of u_a, u_b, v_a and v_b, with one component of each remaining prior.
pub struct Term<'a> {
    pub factors: [Factor<'a>; 4],
    pub mass_share: &'a Component,
    pub restitution: &'a Component,
}

/// The support of a prior over a fraction, such as μ or e.
pub fn support(fraction: &Component) -> Interval {
    fraction.window(f64::MAX.sqrt()).intersect(Interval::new(0.0, 1.0))
}

impl Term<'_> {
    /// Whether every density over a velocity is Gaussian.
    pub fn has_gaussian_priors(&self) -> bool {
        self.factors.iter().flat_map(Factor::density).all(|prior| prior.shape() == Shape::Gaussian)
    }

    /// For each velocity, an interval outside which the product of the factors is more than `drop`
    /// below the product of their ceilings. Newton's laws bound the final velocities too, to within
    /// `margin`, which keeps the intervals finite under occlusion.
    pub fn windows(&self, drop: f64, margin: f64) -> [Interval; 4] {
        let [u_a, u_b, v_a, v_b] = self.factors.map(|factor| factor.window(drop));
        let rebound = support(self.restitution).hi * (u_a.hi - u_b.lo).max(0.0) + margin;
        [
            u_a,
            u_b,
            v_a.intersect(Interval::new(u_b.lo - rebound, u_a.hi + margin)),
            v_b.intersect(Interval::new(u_b.lo - margin, u_a.hi + rebound)),
        ]
    }
}
