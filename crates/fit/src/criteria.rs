//! Information criteria.

/// Akaike's (1973) information criterion.
pub fn aic(nll: f64, parameters: usize) -> f64 {
    2.0 * (nll + parameters as f64)
}

/// AIC with Hurvich and Tsai's (1989) correction for small samples, if there are enough trials.
pub fn aicc(nll: f64, parameters: usize, trials: f64) -> Option<f64> {
    let k = parameters as f64;
    (trials > k + 1.0).then(|| aic(nll, parameters) + 2.0 * k * (k + 1.0) / (trials - k - 1.0))
}

/// Schwarz's (1978) Bayesian information criterion.
pub fn bic(nll: f64, parameters: usize, trials: f64) -> f64 {
    2.0 * nll + parameters as f64 * trials.ln()
}

/// Each criterion's excess over the least.
pub fn differences(criteria: &[f64]) -> Vec<f64> {
    let least = criteria.iter().copied().fold(f64::INFINITY, f64::min);
    criteria.iter().map(|criterion| criterion - least).collect()
}

/// Akaike weights: exp(−Δ/2), scaled to sum to one (Burnham & Anderson, 2002).
pub fn weights(criteria: &[f64]) -> Vec<f64> {
    let support: Vec<f64> =
        differences(criteria).iter().map(|excess| (-excess / 2.0).exp()).collect();
    let total: f64 = support.iter().sum();
    support.iter().map(|share| share / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_other_criteria_against_closed_forms() {
        // AICc is also 2 nll + 2kn / (n − k − 1), and BIC is AIC where ln n = 2.
        assert_eq!(aicc(10.0, 3, 12.0), Some(20.0 + 72.0 / 8.0));
        assert_eq!(aicc(10.0, 3, 4.0), None);
        assert!((bic(10.0, 3, 2f64.exp()) - aic(10.0, 3)).abs() < 1e-12);
    }

    #[test]
    fn weights_depend_only_on_differences() {
        assert_eq!(weights(&[600_000.0, 630_000.0]), [1.0, 0.0]);
        assert!((weights(&[aic(10.0, 2), aic(10.0 + 3f64.ln(), 2)])[0] - 0.75).abs() < 1e-12);
    }
}
