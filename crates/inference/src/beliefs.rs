//! What the observer believes about collisions, and what follows from seeing one.

use std::sync::Arc;

use noisy_newton_perception::math::log_add;
use noisy_newton_perception::noise::Weber;
use noisy_newton_perception::prior::{Gaussian, Uniform};
use noisy_newton_perception::{InvalidValue, Noise, Prior};

/// The observed u_a, u_b, v_a and v_b; `None` where a velocity is occluded.
pub type Seen = [Option<f64>; 4];

/// The prior over (u_a, u_b).
#[derive(Clone, Debug)]
pub enum InitialVelocities {
    /// Independent draws from one prior, given that the objects meet: u_a > u_b.
    Independent(Prior),
    /// Certainty about both, as after training on velocities that cannot be confused.
    Known {
        /// The velocity of a.
        u_a: f64,
        /// The velocity of b, less than `u_a`.
        u_b: f64,
    },
    /// Several such priors, with weights that sum to one.
    Mixture(Vec<(f64, InitialVelocities)>),
}

/// A generative model of a collision and of seeing it (Figure 2 of the 2013 paper).
#[derive(Clone, Debug)]
pub struct Beliefs {
    /// The prior over the velocities before contact.
    pub initial: InitialVelocities,
    /// The prior over μ = m_a / (m_a + m_b), within 0 to 1.
    pub mass_share: Prior,
    /// The prior over the coefficient of restitution, within 0 to 1.
    pub restitution: Prior,
    /// The noise on each velocity.
    pub noise: Arc<dyn Noise>,
}

impl Beliefs {
    /// The model of Appendix A, with restitution uniform up to `e_max`.
    ///
    /// Its masses are independent Exponential(1) draws, which makes μ uniform.
    pub fn appendix_a(sigma: f64, k_v: f64, w: f64, e_max: f64) -> Result<Self, InvalidValue> {
        Ok(Self {
            initial: InitialVelocities::Independent(Prior::density(Gaussian::new(0.0, sigma)?)),
            mass_share: Prior::density(Uniform::UNIT),
            restitution: Prior::density(Uniform::new(0.0, e_max)?),
            noise: Arc::new(Weber::new(k_v, w)?),
        })
    }

    /// The same beliefs, but certain that the masses are equal.
    pub fn with_equal_masses(self) -> Self {
        Self { mass_share: Prior::atom(0.5), ..self }
    }
}

/// The joint probability of the observations and each answer: the numerators of equation 4.
///
/// Equal masses count half toward each answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Posterior {
    /// ln p(observations, m_a > m_b).
    pub log_heavier: f64,
    /// ln p(observations, m_a < m_b).
    pub log_lighter: f64,
}

impl Posterior {
    pub(crate) const IMPOSSIBLE: Self =
        Self { log_heavier: f64::NEG_INFINITY, log_lighter: f64::NEG_INFINITY };

    /// ln p(observations | collision), a density in the units of the observations.
    pub fn log_evidence(&self) -> f64 {
        log_add(self.log_heavier, self.log_lighter)
    }

    /// The log-odds that a is heavier.
    pub fn log_odds(&self) -> f64 {
        self.log_heavier - self.log_lighter
    }

    /// P(m_a > m_b | observations).
    pub fn p_heavier(&self) -> f64 {
        (self.log_heavier - self.log_evidence()).exp()
    }

    /// This, plus `other` with the weight exp(`log_weight`).
    pub(crate) fn plus(self, log_weight: f64, other: Self) -> Self {
        Self {
            log_heavier: log_add(self.log_heavier, log_weight + other.log_heavier),
            log_lighter: log_add(self.log_lighter, log_weight + other.log_lighter),
        }
    }
}
