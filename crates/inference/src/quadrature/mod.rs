//! The integrals of equation 4, by deterministic quadrature. `docs/model.md` has the derivations.
//!
//! Priors are mixtures, so the integral is a sum of terms, one per choice of components. Each term
//! goes to the fast [`lattice`] rule if its priors declare the structure which that needs and the
//! rule converges. Otherwise it goes to the [`nested`] rule, which assumes nothing.

mod lattice;
mod line;
mod nested;
mod peak;
mod term;

use noisy_newton_perception::{Component, Density, Interval, Noise};

use self::peak::Peak;
use self::term::{Factor, Term};
use crate::{Beliefs, InitialVelocities, Posterior, Seen};

/// An integral could not be computed to the promised accuracy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", Self::REASON)]
pub struct Unresolved;

impl Unresolved {
    pub(crate) const REASON: &str = "the display is so far from any expected collision that the integral cannot be made accurate";
}

/// A sum of two velocities: one side of equation 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VelocitySum {
    /// u_a + u_b.
    Initial,
    /// v_a + v_b.
    Final,
}

impl Beliefs {
    /// Infers which object is heavier, and how likely the observations are.
    ///
    /// The probability is within 1e-4, and the log evidence within 1e-3 (0.1% below −30).
    pub fn posterior(&self, seen: &Seen) -> Result<Posterior, Unresolved> {
        self.sum_terms(seen, |term, peak| match lattice::integrate(term, peak) {
            Some(posterior) => Ok(posterior),
            None => nested::integrate(term, peak, None),
        })
    }

    /// As [`posterior`](Self::posterior), but exploiting no structure: an independent check on it.
    pub fn posterior_by_nested_rule(&self, seen: &Seen) -> Result<Posterior, Unresolved> {
        self.sum_terms(seen, |term, peak| nested::integrate(term, peak, None))
    }

    /// The posterior density of `sum` at `value`, which is the prior's if nothing is seen.
    ///
    /// The initial velocities must have no atoms.
    pub fn density_of_sum(
        &self,
        seen: &Seen,
        sum: VelocitySum,
        value: f64,
    ) -> Result<f64, Unresolved> {
        let slice = Some((sum, value));
        let joint = self.sum_terms(seen, |term, peak| nested::integrate(term, peak, slice))?;
        Ok((joint.log_evidence() - self.posterior(seen)?.log_evidence()).exp())
    }

    fn sum_terms(
        &self,
        seen: &Seen,
        integrate: impl Fn(&Term, &Peak) -> Result<Posterior, Unresolved>,
    ) -> Result<Posterior, Unresolved> {
        if seen.iter().flatten().any(|observed| !observed.is_finite()) {
            return Err(Unresolved);
        }
        self.sum_terms_of(&self.initial, seen, &integrate)
    }

    fn sum_terms_of(
        &self,
        initial: &InitialVelocities,
        seen: &Seen,
        integrate: &impl Fn(&Term, &Peak) -> Result<Posterior, Unresolved>,
    ) -> Result<Posterior, Unresolved> {
        let known;
        let (parts_a, parts_b, p_contact) = match initial {
            InitialVelocities::Mixture(parts) => {
                let mut parts = parts.iter().filter(|(weight, _)| *weight > 0.0);
                return parts.try_fold(Posterior::IMPOSSIBLE, |total, (weight, part)| {
                    Ok(total.plus(weight.ln(), self.sum_terms_of(part, seen, integrate)?))
                });
            }
            InitialVelocities::Independent(prior) => {
                (prior.parts(), prior.parts(), (1.0 - prior.tie_probability()) / 2.0)
            }
            InitialVelocities::Known { u_a, u_b } => {
                known = [(1.0, Component::Atom(*u_a)), (1.0, Component::Atom(*u_b))];
                (&known[..1], &known[1..], 1.0)
            }
        };
        let mut total = Posterior::IMPOSSIBLE;
        for ((w_a, a), (w_b, b)) in pairs(parts_a, parts_b) {
            if matches!((a, b), (Component::Atom(u_a), Component::Atom(u_b)) if u_a <= u_b) {
                continue;
            }
            let priors = [Some(a), Some(b), None, None];
            let factors = std::array::from_fn(|j| Factor::new(&*self.noise, seen[j], priors[j]));
            for ((w_mu, mass_share), (w_e, restitution)) in
                pairs(self.mass_share.parts(), self.restitution.parts())
            {
                let term = Term { factors, mass_share, restitution };
                let weight = w_a * w_b * w_mu * w_e / p_contact;
                total = total.plus(weight.ln(), integrate(&term, &Peak::find(&term)?)?);
            }
        }
        Ok(total)
    }
}

/// ln p(`observed`), where all are noisy views of one value from `prior`.
pub(crate) fn log_evidence_of_one_value(
    noise: &dyn Noise,
    prior: &dyn Density,
    observed: &[Option<f64>],
) -> Result<f64, Unresolved> {
    let windows =
        observed.iter().flatten().map(|&x| noise.window(x, 20.0)).chain([prior.window(20.0)]);
    let hull = windows.fold(Interval::new(0.0, 0.0), |hull, window| {
        Interval::new(hull.lo.min(window.lo), hull.hi.max(window.hi))
    });
    line::integrate(hull, f64::NEG_INFINITY, |values| {
        let mut logs = values.map(|value| prior.log_density(value));
        observed.iter().flatten().for_each(|&x| noise.add_log_likelihoods(x, values, &mut logs));
        Ok(logs)
    })
}

fn pairs<'a, T>(left: &'a [T], right: &'a [T]) -> impl Iterator<Item = (&'a T, &'a T)> {
    left.iter().flat_map(move |l| right.iter().map(move |r| (l, r)))
}
