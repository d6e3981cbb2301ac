//! Inference by plain sampling from the prior: slow and noisy, but evidently right.
//!
//! It is the reference that the tests hold quadrature to.

use noisy_newton_physics::Collision;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::{Beliefs, InitialVelocities, Seen};

/// A Monte Carlo estimate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// P(m_a > m_b | observations).
    pub p_heavier: f64,
    /// ln p(observations | collision).
    pub log_evidence: f64,
    /// Kish's effective sample size. Both errors are about one over its square root.
    pub effective_samples: f64,
}

/// One collision from the prior, or `None` if the prior hardly ever lets the objects meet.
pub fn draw(beliefs: &Beliefs, rng: &mut dyn Rng) -> Option<Collision> {
    let (u_a, u_b) = draw_initial(&beliefs.initial, rng)?;
    Some(Collision {
        u_a,
        u_b,
        mass_share: beliefs.mass_share.sample(rng),
        restitution: beliefs.restitution.sample(rng),
    })
}

fn draw_initial(initial: &InitialVelocities, rng: &mut dyn Rng) -> Option<(f64, f64)> {
    match initial {
        InitialVelocities::Independent(prior) => {
            (0..1000).map(|_| (prior.sample(rng), prior.sample(rng))).find(|(u_a, u_b)| u_a > u_b)
        }
        InitialVelocities::Known { u_a, u_b } => Some((*u_a, *u_b)),
        InitialVelocities::Mixture(parts) => {
            draw_initial(&parts.choose_weighted(rng, |(weight, _)| *weight).ok()?.1, rng)
        }
    }
}

/// Equation 4, with each collision among `draws` from the prior weighted by its likelihood.
pub fn estimate(beliefs: &Beliefs, seen: &Seen, draws: usize, rng: &mut dyn Rng) -> Estimate {
    let (mut count, mut total, mut squares, mut heavier) = (0.0, 0.0, 0.0, 0.0);
    for collision in (0..draws).filter_map(|_| draw(beliefs, rng)) {
        let truths: [f64; 4] = collision.velocities().into();
        let log_likelihood: f64 = (seen.iter().zip(truths))
            .filter_map(|(&observed, truth)| Some(beliefs.noise.log_likelihood(observed?, truth)))
            .sum();
        let weight = log_likelihood.exp();
        count += 1.0;
        total += weight;
        squares += weight * weight;
        if collision.mass_share > 0.5 {
            heavier += weight;
        } else if collision.mass_share == 0.5 {
            heavier += weight / 2.0;
        }
    }
    Estimate {
        p_heavier: heavier / total,
        log_evidence: (total / count).ln(),
        effective_samples: total * total / squares,
    }
}
