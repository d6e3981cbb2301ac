//! Equation 6: was it a collision, or the chance movement of two objects?
//!
//! A collision has no gap and no delay, so their likelihoods factor out of the integral. The
//! alternative gives every display the density p_r, so P(causal) = E / (E + p_r) for evidence E.

use std::f64::consts::TAU;

use noisy_newton_observer::probability::normal_cdf;
use noisy_newton_observer::{Stimulus, Values, stream};
use noisy_newton_perception::noise::Weber;
use noisy_newton_perception::{InvalidValue, Noise};
use rand::RngExt;

use crate::{Beliefs, Unresolved};

/// The number of noisy views over which the maximising rule is averaged.
const VIEWS: u16 = 256;

/// The noise on gap and delay, and the threshold.
#[derive(Clone, Copy)]
pub struct Contact {
    /// `None` if the gap is ignored.
    pub gap: Option<Weber>,
    pub delay: Weber,
    pub log_threshold: f64,
    /// The true delay in a collision: zero in the paper, though real contacts last.
    pub duration: f64,
    /// Whether densities are over the Weber transforms of the observations, and not over those.
    transformed: bool,
}

impl Contact {
    /// `None` in the mass task, which has no threshold.
    pub fn new(values: Values, transformed: bool) -> Result<Option<Self>, InvalidValue> {
        let Some(threshold) = values.get("p_r") else { return Ok(None) };
        let gap = values.get("k_g").map(|&k| Weber::new(k, values["w"])).transpose()?;
        Ok(Some(Self {
            gap,
            delay: Weber::new(values["k_t"], values["w"])?,
            log_threshold: threshold.ln(),
            duration: values.get("contact_time").copied().unwrap_or(0.0),
            transformed,
        }))
    }

    /// What to add to the log of a density over the observations, to make it one of the chosen kind.
    pub fn log_jacobian(&self, stimulus: &Stimulus) -> f64 {
        let observed = stimulus
            .seen
            .into_iter()
            .flatten()
            .chain(self.gap.map(|_| stimulus.gap))
            .chain([stimulus.delay]);
        if self.transformed { -observed.map(|x| self.delay.log_slope(x)).sum::<f64>() } else { 0.0 }
    }

    /// What to add to the log evidence of the velocities: ln p(gap, delay | collision), and the Jacobian.
    pub fn log_likelihood(&self, stimulus: &Stimulus) -> f64 {
        let gap = self.gap.map_or(0.0, |noise| noise.log_likelihood(stimulus.gap, 0.0));
        gap + self.delay.log_likelihood(stimulus.delay, self.duration) + self.log_jacobian(stimulus)
    }

    /// The slope of the matching rule's log-odds in the log of a parameter that needs no integral.
    pub fn slope(&self, stimulus: &Stimulus, name: &str) -> Option<f64> {
        match name {
            "k_g" => Some(self.gap?.deviate(stimulus.gap, 0.0).powi(2) - 1.0),
            "k_t" => Some(self.delay.deviate(stimulus.delay, self.duration).powi(2) - 1.0),
            "p_r" => Some(-1.0),
            _ => None,
        }
    }

    /// The log-odds that noisy observations have evidence above the threshold (Appendix A).
    /// Velocities and gap are averaged over `views`, and the delay exactly.
    pub fn maximising_log_odds(
        &self,
        beliefs: &Beliefs,
        shown: &Stimulus,
        views: &[[f64; 6]],
    ) -> Result<f64, Unresolved> {
        let mut causal = 0.0;
        for noise in views {
            let seen =
                std::array::from_fn(|j| Some(beliefs.noise.observe(shown.seen[j]?, noise[j])));
            let gap = self.gap.map_or(0.0, |law| law.observe(shown.gap, noise[4]));
            let prompt = Stimulus { seen, gap, delay: self.duration, ..*shown };
            let surplus = beliefs.posterior(&seen)?.log_evidence() + self.log_likelihood(&prompt)
                - self.log_threshold;
            // A delay seen at z standard deviations from zero costs z²/2 of that surplus, and k|z| more
            // for the slope of the transform.
            let (k, offset) = (
                if self.transformed { 0.0 } else { self.delay.k() },
                self.delay.deviate(shown.delay, self.duration).abs(),
            );
            let reach = (k * k + 2.0 * surplus.max(0.0)).sqrt() - k;
            causal += normal_cdf(reach - offset) - normal_cdf(-reach - offset);
        }
        Ok((causal.max(0.0) / (views.len() as f64 - causal).max(0.0)).ln())
    }
}

/// Standard normal deviates that cover six dimensions more evenly than random ones would: a randomly
/// shifted Kronecker sequence, through the Box-Muller transform.
pub fn views(seed: u64) -> Vec<[f64; 6]> {
    let shifts: [f64; 6] = stream(seed, "maximising views").random();
    let steps = [2.0, 3.0, 5.0, 7.0, 11.0, 13.0].map(f64::sqrt);
    let view = |index: u16| {
        let uniform = |j: usize| (shifts[j] + f64::from(index) * steps[j]).fract();
        let deviate = |j: usize| {
            (-2.0 * (1.0 - uniform(j & !1)).ln()).sqrt()
                * (TAU * (uniform(j | 1) + (j % 2) as f64 / 4.0)).cos()
        };
        let deviates: [f64; 6] = std::array::from_fn(deviate);
        [deviates, deviates.map(|z| -z)]
    };
    (0..VIEWS / 2).flat_map(view).collect()
}
