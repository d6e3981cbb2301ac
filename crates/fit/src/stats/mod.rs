//! Classical statistics.

mod anova;
mod intervals;

pub use anova::{AnovaError, Effect, FTest, Factor, Subject, anova};
pub use intervals::{
    Correlation, PairedT, critical_t, holm, interval_of_mean, two_sided_p, upper_tail_of_f,
};

/// The standard normal deviate that bounds the middle 95%.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// The arithmetic mean.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The sample covariance.
pub fn covariance(xs: &[f64], ys: &[f64]) -> f64 {
    let (x_mean, y_mean) = (mean(xs), mean(ys));
    xs.iter().zip(ys).map(|(x, y)| (x - x_mean) * (y - y_mean)).sum::<f64>()
        / (xs.len() as f64 - 1.0)
}

/// The standard error of the mean.
pub fn standard_error(values: &[f64]) -> f64 {
    (covariance(values, values) / values.len() as f64).sqrt()
}

/// The least-squares slope of `ys` on `xs`.
pub fn slope(xs: &[f64], ys: &[f64]) -> f64 {
    covariance(xs, ys) / covariance(xs, xs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn worked_examples() {
        assert!((slope(&[0.0, 1.0, 2.0, 3.0], &[1.0, 3.0, 2.0, 6.0]) - 1.4).abs() < 1e-12);
        assert!((standard_error(&[1.0, 3.0]) - 1.0).abs() < 1e-12);
    }
}
