//! Conversions between probabilities, log-odds and normal deviates that keep their tails.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

/// The probability with these log-odds.
pub fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The log-odds of `p`; infinite at 0 and 1.
pub fn logit(p: f64) -> f64 {
    (p / (1.0 - p)).ln()
}

/// The standard normal density φ(z).
pub fn normal_density(z: f64) -> f64 {
    (-0.5 * z * z).exp() / TAU.sqrt()
}

/// The standard normal distribution function Φ(z).
pub fn normal_cdf(z: f64) -> f64 {
    0.5 * libm::erfc(-z * FRAC_1_SQRT_2)
}

/// The log-odds of Φ(z), which stay finite where Φ(z) itself would underflow.
pub fn normal_log_odds(z: f64) -> f64 {
    let size = z.abs();
    let log_odds = if size < 35.0 {
        (normal_cdf(size) / normal_cdf(-size)).ln()
    } else {
        // The tail is φ(z) / z, times 1 − 1/z² to next order.
        0.5 * z * z + (size * TAU.sqrt()).ln() + 1.0 / (z * z)
    };
    log_odds.copysign(z)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normal_log_odds_match_tables_and_join_their_asymptote() {
        assert!((logistic(normal_log_odds(-1.959_963_984_540_054)) - 0.025).abs() < 1e-14);
        assert!((normal_log_odds(35.0 - 1e-9) - normal_log_odds(35.0)).abs() < 1e-5);
        assert_eq!([logit(0.0), logit(1.0)].map(logistic), [0.0, 1.0]);
    }
}
