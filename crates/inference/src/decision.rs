//! The maximising rule of Appendix A: see noisy values, then give the likelier answer.
//!
//! The chance of answering "a" is the probability of the noise falling on one side of a gently
//! curved boundary. Across the boundary that is exact: Φ of the distance to it. Along the boundary
//! the distance varies little, so a small Gauss-Hermite rule averages it.

use nalgebra::{Matrix4, Vector4};
use noisy_newton_observer::probability::normal_cdf;

use crate::{Beliefs, Seen, Unresolved};

/// Noise further than this many standard deviations does not happen.
const REACH: f64 = 7.0;
/// The three-point Gauss-Hermite rule for a standard normal: nodes and weights.
const HERMITE: [(f64, f64); 3] =
    [(0.0, 2.0 / 3.0), (-1.732_050_807_568_877_2, 1.0 / 6.0), (1.732_050_807_568_877_2, 1.0 / 6.0)];

/// The log-odds that an observer who maximises calls a heavier.
pub fn maximising_log_odds(beliefs: &Beliefs, shown: &Seen) -> Result<f64, Unresolved> {
    // The preference for a, given each velocity's noise in standard deviations.
    let preference = |noise: Vector4<f64>| {
        let seen = std::array::from_fn(|j| Some(beliefs.noise.observe(shown[j]?, noise[j])));
        Ok(beliefs.posterior(&seen)?.log_odds().clamp(-10.0, 10.0))
    };
    if shown[2..].iter().all(Option::is_none) {
        // Noise in the initial velocities says nothing about mass, so the prior decides.
        let prior = preference(Vector4::zeros())?;
        return Ok(if prior.abs() < 1e-3 { 0.0 } else { prior * f64::INFINITY });
    }
    // Equation 5 gives a first guess at the boundary's normal, and the gradient there a better one.
    let spread = |j: usize| shown[j].map_or(0.0, |velocity| beliefs.noise.spread(velocity));
    let guess = Vector4::new(-spread(0), -spread(1), spread(2), spread(3)).normalize();
    let crossing = guess * zero_of(|distance| preference(guess * distance), 0.0, 1.0)?;
    let mut gradient = Vector4::zeros();
    let level = preference(crossing)?;
    for j in (0..4).filter(|&j| shown[j].is_some()) {
        gradient[j] = (preference(crossing + Vector4::ith(j, 0.1))? - level) / 0.1;
    }
    let normal = gradient.try_normalize(1e-6).unwrap_or(guess);
    // A reflection that swaps the normal with the first axis takes the other axes to tangents.
    let mirror = (normal + Vector4::x() * 1f64.copysign(normal.x)).normalize();
    let tangents = Matrix4::identity() - 2.0 * mirror * mirror.transpose();

    let (mut chooses_a, mut chooses_b) = (0.0, 0.0);
    for node in 0..27 {
        let [(x, w_x), (y, w_y), (z, w_z)] = [1, 3, 9].map(|stride| HERMITE[node / stride % 3]);
        let along = tangents * Vector4::new(0.0, x, y, z);
        let across = |distance| preference(along + normal * distance);
        let distance = zero_of(across, crossing.dot(&normal), gradient.norm().max(0.1))?;
        chooses_a += w_x * w_y * w_z * normal_cdf(-distance);
        chooses_b += w_x * w_y * w_z * normal_cdf(distance);
    }
    Ok((chooses_a / chooses_b).ln())
}

/// Where a rising function crosses zero within [`REACH`], or the end beyond which it does:
/// secant steps, with bisection whenever one would leave the bracket.
fn zero_of(
    f: impl Fn(f64) -> Result<f64, Unresolved>,
    start: f64,
    mut slope: f64,
) -> Result<f64, Unresolved> {
    let (mut lo, mut hi) = (-REACH, REACH);
    let (mut x, mut value) = (start, f(start)?);
    for _ in 0..40 {
        *(if value < 0.0 { &mut lo } else { &mut hi }) = x;
        let secant = x - value / slope;
        let next = if (lo..=hi).contains(&secant) { secant } else { (lo + hi) / 2.0 };
        if (next - x).abs() < 3e-4 {
            return Ok(next);
        }
        let next_value = f(next)?;
        (slope, x, value) = ((next_value - value) / (next - x), next, next_value);
    }
    Ok(x)
}
