//! Finds the collision that best explains a display, so that nodes can go where the integrand is.
//!
//! The search need not be exact. Any possible collision bounds the peak from below, and a loose
//! bound only widens the windows that are derived from it.

use noisy_newton_perception::Component;
use noisy_newton_physics::{Collision, Velocities};

use super::Unresolved;
use super::term::{Factor, Term, support};

/// Stands in for the infinite variance of an occluded final velocity.
const FLAT_VARIANCE: f64 = 1e14;
/// A gain in log density too small to be worth another step.
const NEGLIGIBLE_GAIN: f64 = 0.2;

/// A possible collision at or near the integrand's maximum.
pub struct Peak {
    pub velocities: [f64; 4],
    /// The variances of Gaussians that resemble the factors here.
    pub variances: [f64; 4],
    /// How far the log of the factors' product is below the sum of their ceilings here.
    pub drop: f64,
    /// The sum of the factors' logs here.
    pub log_value: f64,
    /// A vector whose dot product with the velocities is negative for no possible collision, and
    /// which about cancels the factors' log slopes here. It is zero unless the peak is at a limit.
    pub tilt: [f64; 4],
    /// The part of that which presses δ against its upper limit, per unit of δ.
    pub parting_tilt: f64,
    /// How far the log priors of μ and e are below their peaks here. The search ignores them, so
    /// windows must reach this much further.
    pub prior_drop: f64,
}

impl Peak {
    /// Gauss-Newton steps, each projected onto the collisions that the priors allow.
    pub fn find(term: &Term) -> Result<Self, Unresolved> {
        let centres = term.factors.map(|factor| factor.centre());
        let variances = std::array::from_fn(|j| term.factors[j].variance(centres[j]));
        let (start, mut multipliers) = project(term, centres, variances);
        let mut best = Local::at(term, start);
        for _ in 0..50 {
            if best.unconstrained_gain() < NEGLIGIBLE_GAIN {
                break;
            }
            let free =
                std::array::from_fn(|j| best.velocities[j] + best.slopes[j] * best.variances[j]);
            let target;
            (target, multipliers) = project(term, free, best.variances);
            let Some(better) = best.improved(term, target) else { break };
            let gain = better.log_value - best.log_value;
            best = better;
            if gain < NEGLIGIBLE_GAIN {
                break;
            }
        }
        let ceiling: f64 = term.factors.iter().map(|factor| factor.ceiling).sum();
        let Local { velocities, variances, log_value, .. } = best;
        let drop = (ceiling - log_value).max(0.0);
        let tilt = std::array::from_fn(|j| {
            limits(term).iter().zip(multipliers).map(|(n, m)| n[j] * m).sum()
        });
        let (parting_tilt, prior_drop) = (multipliers[2], prior_drop(term, velocities.into()));
        if (log_value + prior_drop).is_finite() {
            Ok(Self { velocities, variances, drop, log_value, tilt, parting_tilt, prior_drop })
        } else {
            Err(Unresolved)
        }
    }
}

/// A Gaussian approximation of the factors about one collision.
struct Local {
    velocities: [f64; 4],
    log_value: f64,
    slopes: [f64; 4],
    variances: [f64; 4],
}

impl Local {
    fn at(term: &Term, velocities: [f64; 4]) -> Self {
        let variances =
            std::array::from_fn(|j| term.factors[j].variance(velocities[j]).min(FLAT_VARIANCE));
        let probes: [_; 4] =
            std::array::from_fn(|j| probe(&term.factors[j], velocities[j], variances[j]));
        let log_value = probes.iter().map(|(log, _)| log).sum();
        Self { velocities, log_value, slopes: probes.map(|(_, slope)| slope), variances }
    }

    fn unconstrained_gain(&self) -> f64 {
        (0..4).map(|j| self.slopes[j].powi(2) * self.variances[j] / 2.0).sum()
    }

    /// Possible collisions form a convex set, so every shortened step is possible too.
    fn improved(&self, term: &Term, to: [f64; 4]) -> Option<Self> {
        let from = self.velocities;
        [1.0, 0.4, 0.1, 0.02]
            .into_iter()
            .map(|length| {
                Self::at(term, std::array::from_fn(|j| from[j] + length * (to[j] - from[j])))
            })
            .find(|step| step.log_value > self.log_value)
    }
}

/// A factor's log and its slope.
fn probe(factor: &Factor, velocity: f64, variance: f64) -> (f64, f64) {
    let step = 1e-3 * variance.sqrt();
    let mut logs = [0.0; 2];
    factor.add_logs(&[velocity, velocity + step], &mut logs);
    let slope = (logs[1] - logs[0]) / step;
    (logs[0], if slope.is_finite() { slope } else { 0.0 })
}

fn prior_drop(term: &Term, at: Velocities) -> f64 {
    let exchanged = at.closing_speed() + at.parting_speed();
    let fractions = [
        (term.restitution, at.parting_speed() / at.closing_speed()),
        (term.mass_share, (at.v_b - at.u_b) / exchanged),
    ];
    let drop = |(prior, value): (&Component, f64)| match prior {
        Component::Density(density) if !prior.is_flat() => {
            // A density may vanish at an end of its support, but the integrand is never that narrow.
            let inside = 0.03 * density.mode() + 0.97 * support(prior).nearest(value);
            density.log_density(density.mode()) - density.log_density(inside)
        }
        _ => 0.0,
    };
    fractions.into_iter().map(drop).sum()
}

/// Each normal n demands n · velocities ≥ 0: from Δ > 0, δ = eΔ and v_b − u_b = μ(Δ + δ).
fn limits(term: &Term) -> [[f64; 4]; 5] {
    let (e, mu) = (support(term.restitution), support(term.mass_share));
    [
        [1.0, -1.0, 0.0, 0.0],
        [-e.lo, e.lo, -1.0, 1.0],
        [e.hi, -e.hi, 1.0, -1.0],
        [-mu.lo, mu.lo - 1.0, mu.lo, 1.0 - mu.lo],
        [mu.hi, 1.0 - mu.hi, -mu.hi, mu.hi - 1.0],
    ]
}

/// The possible collision nearest to `point`, where each velocity's distance is scaled by its
/// variance, and the limits' Lagrange multipliers: Hildreth's (1957) method.
fn project(term: &Term, mut point: [f64; 4], variances: [f64; 4]) -> ([f64; 4], [f64; 5]) {
    let (e, mu, normals) = (support(term.restitution), support(term.mass_share), limits(term));
    let variances = variances.map(|variance| variance.min(FLAT_VARIANCE));
    let finest = variances.iter().filter(|&&v| v > 0.0).fold(f64::INFINITY, |a, &b| a.min(b));
    let mut multipliers = [0.0; 5];
    for _ in 0..500 {
        let mut moved: f64 = 0.0;
        for (normal, multiplier) in normals.iter().zip(&mut multipliers) {
            let room: f64 = (0..4).map(|j| normal[j] * point[j]).sum();
            let give: f64 = (0..4).map(|j| normal[j] * normal[j] * variances[j]).sum();
            if give > 0.0 && (room < 0.0 || *multiplier > 0.0) {
                let change = (-room / give).max(-*multiplier);
                *multiplier += change;
                (0..4).for_each(|j| point[j] += change * normal[j] * variances[j]);
                moved = moved.max(change.abs() * give);
            }
        }
        if moved * moved < 1e-3 * finest {
            break;
        }
    }
    // The sweeps only approach the limits; rebuilding the collision meets them exactly.
    let mut near = Velocities::from(point);
    match term.factors[0].atom() {
        Some(_) => near.u_b = near.u_b.min(near.u_a),
        None => near.u_a = near.u_a.max(near.u_b),
    }
    let restitution = e.nearest(near.parting_speed() / near.closing_speed());
    let exchanged = (1.0 + restitution) * near.closing_speed();
    let mass_share = mu.nearest(0.5 + near.heavier_margin() / (2.0 * exchanged));
    let collision = Collision { u_a: near.u_a, u_b: near.u_b, mass_share, restitution };
    (collision.velocities().into(), multipliers)
}
