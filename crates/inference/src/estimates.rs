//! "Additional Types of Judgment": posterior means, each from a ratio or a slope of the evidence.

use noisy_newton_perception::Noise;
use noisy_newton_perception::Prior;
use noisy_newton_perception::noise::Weber;

use crate::{Beliefs, Seen, Unresolved};

impl Beliefs {
    /// The posterior mean of the fraction whose prior `field` selects.
    fn mean_of(&self, seen: &Seen, field: fn(&mut Self) -> &mut Prior) -> Result<f64, Unresolved> {
        let mut weighted = self.clone();
        let (prior_mean, Some(prior)) = field(&mut weighted).weighted_by_value() else {
            return Ok(0.0);
        };
        *field(&mut weighted) = prior;
        Ok(prior_mean
            * (weighted.posterior(seen)?.log_evidence() - self.posterior(seen)?.log_evidence())
                .exp())
    }

    /// The posterior mean of the restitution: how bouncy the collision looks.
    pub fn restitution_estimate(&self, seen: &Seen) -> Result<f64, Unresolved> {
        self.mean_of(seen, |beliefs| &mut beliefs.restitution)
    }

    /// m_a / m_b at the posterior mean of μ. The ratio's own mean is infinite under the published prior.
    pub fn mass_ratio_estimate(&self, seen: &Seen) -> Result<f64, Unresolved> {
        self.mean_of(seen, |beliefs| &mut beliefs.mass_share).map(|share| share / (1.0 - share))
    }

    /// One velocity at its posterior mean on the scale of `law`, which must be these beliefs' noise.
    /// By Tweedie's formula that is the observation plus k² times the slope of the log evidence.
    /// `None` if the velocity is occluded.
    pub fn velocity_estimate(
        &self,
        seen: &Seen,
        velocity: usize,
        law: &Weber,
    ) -> Result<Option<f64>, Unresolved> {
        const STEP: f64 = 0.15;
        let Some(observed) = seen[velocity] else { return Ok(None) };
        let at = |z: f64| {
            let (mut moved, value) = (*seen, law.observe(observed, z));
            moved[velocity] = Some(value);
            Ok(self.posterior(&moved)?.log_evidence() - law.log_slope(value))
        };
        Ok(Some(law.observe(observed, (at(STEP)? - at(-STEP)?) / (2.0 * STEP))))
    }
}
